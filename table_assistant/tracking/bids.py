"""The standing bids, as the meeples show them."""

from dataclasses import replace

from table_assistant.rules import auction
from table_assistant.rules.auction import Refusal
from table_assistant.rules.events import Bid, BidsStand
from table_assistant.rules.game import Game
from table_assistant.tracking.observations import CameraView
from table_assistant.tracking.story import Story


def is_complete(game: Game) -> bool:
    return game.is_auction_complete(game.round)


def bidding(story: Story, view: CameraView) -> frozenset[Bid]:
    """The meeples that take part in this auction."""
    return view.bids(story.game) - story.evidence.idle


def follow_meeples(story: Story, view: CameraView) -> tuple[Story, list[tuple[Bid, Refusal]]]:
    """Enters the bids that stand, and returns too the meeples that are on a space that they may not take.

    A bid whose meeple has merely gone still stands: meeples are lifted as the piles are taken.
    """
    game, seen = story.game, bidding(story, view)
    standing, stood, refused = game.round.bids, set(story.evidence.stood), []
    for bid in sorted(seen - set(standing), key=lambda bid: (bid.amount, bid.pile)):
        if bid in stood and any(other.pile == bid.pile and other.amount > bid.amount for other in standing):
            continue
        # The meeple has left whichever of its owner's bids is not in view, or was outbid unseen.
        own = [other for other in standing if other.player == bid.player]
        beaten = {
            other for other in own if any(m.pile == other.pile and m.amount > other.amount for m in seen)
        }
        own.sort(key=lambda other: (other in seen, other not in beaten, other.pile != bid.pile))
        left = own[:1] if len(own) >= game.setup.meeples else []
        left += [other for other in own if other.pile == bid.pile and other not in seen]
        rest = [other for other in standing if other not in left]
        if refusal := auction.refusal(game, rest, bid):
            refused.append((bid, refusal))
        else:
            standing = auction.with_bid(rest, bid)
            stood.add(bid)
    if standing != game.round.bids:
        story = replace(
            story.applying(BidsStand(standing)), evidence=replace(story.evidence, stood=frozenset(stood))
        )
    return story, refused


def completed(story: Story, view: CameraView) -> Story:
    """Adds the last bid as the auction ends, where its bidder let a meeple stay where it was left."""
    game, waiting = story.game, auction.still_to_bid(story.game)
    taken = {bid.pile for bid in game.round.bids}
    left = [bid for bid in story.evidence.idle if [bid.player] == waiting and bid.pile not in taken]
    if len(taken) == game.piles - 1 and len(left) == 1 and left[0] in view.bids(game):
        return story.applying(BidsStand(auction.with_bid(game.round.bids, left[0])))
    return story


def overruled(story: Story, view: CameraView) -> Story:
    """Ignores the meeples that stand on the board now, until they are moved."""
    idle = view.bids(story.game).difference(story.game.round.bids)
    return replace(story, evidence=replace(story.evidence, idle=idle))
