"""Names what an undo took back, from the game as it was and as it is."""

from collections.abc import Iterator

from table_assistant.core.language import _
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import PileSeen
from table_assistant.rules.phases import Phase
from table_assistant.screens.wording import company_name, move_made, name_of, phase_name
from table_assistant.tracking.explain import Explanation


def undone(before: Explanation, after: Explanation) -> str:
    was, now = before.game, after.game
    if was.round_number > now.round_number:
        return _("the start of round {round}").format(round=was.round_number)
    going_on = _("going on to {phase}").format(phase=phase_name(was.phase))
    if was.phase is not now.phase and before.told != after.told:
        return going_on
    if entry := next(_of_round(was, now), "") or next(_of_game(was, now), ""):
        return entry
    if was.phase is not now.phase:
        return going_on
    if before.story.step != after.story.step:
        return _("a step of {phase}").format(phase=phase_name(was.phase))
    return _("the last answer")


def _of_round(was: Game, now: Game) -> Iterator[str]:
    old, new = was.round, now.round
    lost = [made for made in old.moves if old.moves.count(made) > new.moves.count(made)]
    for made in reversed(lost):
        yield _("{move} on {company}").format(
            move=move_made(made, was.rules), company=company_name(made.company)
        )
    if old.moves != new.moves:
        yield _("the change to the Booms and Busts")
    for company, _forecast in sorted(old.pairs.items() ^ new.pairs.items()):
        yield _("the pair of {company}").format(company=company_name(company))
    for company in sorted({*old.closing, *new.closing}):
        if old.closing.get(company) != new.closing.get(company):
            yield _("the price of {company}").format(company=company_name(company))
    for bid in (*(bid for bid in old.bids if bid not in new.bids), *new.bids) if old.bids != new.bids else ():
        yield _("the bid of {player}").format(player=name_of(was, bid.player))
    if old.dice != new.dice:
        yield _("a die")
    if old.first != new.first:
        yield _("the change of first player")
    for _phase, entry in (one for one in reversed(old.entries) if one not in new.entries):
        if isinstance(entry, PileSeen):
            yield _("the cards of pile {pile}").format(pile=entry.pile)
        elif was.phase is now.phase is not Phase.COUNT:
            yield _("an entry in the books")


def _of_game(was: Game, now: Game) -> Iterator[str]:
    if was.setup.players != now.setup.players:
        yield _("the change of name or colour")
    if was.rules != now.rules:
        yield _("the figures from the box")
    for seat in was.setup.seats:
        texts = {
            _("the change of seats for {player}"): (seat in was.retired) != (seat in now.retired),
            _("the investor of {player}"): was.investors_of(seat) != now.investors_of(seat),
            _("the bonds of {player}"): was.bonds(seat) != now.bonds(seat),
            _("the count of {player}"): was.holdings[seat] != now.holdings[seat],
            _("the adjustment for {player}"): was.holding(seat).adjustment != now.holding(seat).adjustment,
        }
        yield from (text.format(player=name_of(was, seat)) for text, differs in texts.items() if differs)
