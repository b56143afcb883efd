"""How unlikely each thing is that a story may have to assume. The cheapest story is believed.

A cost is the negative logarithm of a chance, so costs add as chances multiply. Each group says where its
chances come from; docs/following.md has the method.
"""

from functools import cache
from math import log, perm

from table_assistant.core.names import COMPANIES


def _of(chance: float) -> float:
    return -log(chance)


# From the rules. A round's piles hold about 1.2 Booms and Busts, so a further one is played 55 times in 100.
CARD = _of(0.55 / 2 / len(COMPANIES))  # that card, on that marker
ACTION_ENDS = _of(0.45)
FIRST_MOVER = _of(1 / len(COMPANIES))
DRAWN_DIVIDEND = _of(3 / 11)  # a marker stays, where any forecast may turn up
UNKNOWN_INVESTOR = _of(0.01)  # a single step, by an investor whom nobody entered


@cache
def unseen_pairs(count: int, unseen: int, kinds: int | None) -> float:
    """The cost of assuming that `count` of the `unseen` markers moved in this order, by these forecasts.

    `kinds` is how many forecasts there are to draw from; None where each of six is dealt once.
    """
    orders = log(perm(unseen, count))
    return orders + (orders if kinds is None else count * log(kinds))


# How people handle markers: the chance at each opportunity.
MISCOUNT = _of(0.03)  # a forecast is followed one step too far, or one too few
KNOCKED = _of(0.0007)  # onto the next space, for no reason
CARD_MISCOUNTED = CARD + _of(0.004)
FAR_ASTRAY = _of(0.00002)
PLAYED_PAST = _of(0.75)  # another marker moves while one is astray
NOT_MENDED = _of(0.01)  # a marker is still astray as Movement begins
LEFT_ASTRAY = _of(0.03)  # or as it ends
PLAYED_ON = _of(0.02)  # the table carries on from a wrong space
PUT_BACK = _of(0.0001)  # in Movement, a marker returns to where it began
LIFTED = _of(0.000005)  # a marker is off its track, and no payout is due
HELD_UP = _of(0.05)  # one marker stays behind when all the others have moved
NEVER_MOVED = _of(0.0001)  # Movement is over, and a marker fits no forecast that is left
MOVED_EARLY = FIRST_MOVER + _of(0.03)  # for its forecast, before Movement
ROUND_UNDER_A_HAND = _of(0.001)  # a marker made its last move of a round and its first of the next at once

# How people handle Booms and Busts.
CARD_UNDER_A_HAND = _of(0.08)  # for each card whose own move was not seen
PAYOUT_UNDER_A_HAND = _of(0.02)  # nobody stopped for a split or bankruptcy on the way
CARD_BEYOND_THE_BOX = _of(0.15)  # the record so far may have one too many
CARD_TOO_LATE = _of(0.02)  # after the players said that Action was over
CARD_NOT_PLAYED = _of(0.03)  # a Boom or Bust turned up in a round that has no such move
CARD_NOT_SEEN = _of(0.5)  # one more is played than turned up, where some did
CARD_WHILE_LIFTED = _of(0.05)  # while a face-down pair is out of its place
TAKEN_BACK = _of(0.2)
TAKEN_BACK_LATER = _of(0.6)  # for each card that was played meanwhile
PAYOUT_TAKEN_BACK = _of(0.001)  # once holders have split or discarded their cards

# How people handle pairs.
PAIR_LOOKED_AT = _of(0.15)  # in Action, a face-down pair leaves its place
PAIR_OUT_OF_VIEW = _of(0.3)  # it is revealed where the camera does not see it
PAIR_AFTER_ITS_MOVE = _of(0.05)  # the first marker moves while every pair still lies face down
PAIR_SHOWN_LATE = _of(0.12)  # such a pair turns up after all, once its marker has moved
PUBLIC_PAIR_LATE = _of(0.1)  # first seen in Action, as its marker moves
DIVIDEND_UNSEEN = _of(0.165)  # a drawn one never turns up, at a camera that was taught it
PAIR_MISREAD = _of(0.0002)  # the round cannot take it

# What the camera sees of a phase, or misses.
PHASE_MISSED = _of(0.03)  # though the camera has seen such a phase in this game
PHASE_OUT_OF_VIEW = _of(0.5)  # where it has yet to
PAIRS_LEFT = _of(0.1)  # they still lie face up as the next round's piles are built
PILES_LEFT = _of(0.08)  # they still lie there after the auction
COMMON_STRAY = _of(0.4)  # something comes or goes out of its phase, as it often does
STRAY = _of(0.06)  # or as it seldom does
FALSE_END = _of(0.0002)  # the pairs are gathered up, or the round marker moves, before the round is over
ROUND_ABANDONED = _of(0.000002)  # the most that it costs to leave a round, so that two such signs are enough

PAYOUT = 0.03  # no chance: of two equal stories, the one in which nobody has to act is shown
# How much dearer than the cheapest a story may be.
DOUBT = _of(1 / 7)  # and be as good
PAYOUT_DOUBT = _of(1 / 150)  # and keep a split or bankruptcy from being announced
MARGIN = _of(2e-6)  # and be kept at all
