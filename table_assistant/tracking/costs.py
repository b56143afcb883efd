"""How unlikely each thing is that a story may have to assume. The cheapest story is believed.

Only their order matters, and that of a few sums, which the comments give.
"""

CARD = 1.0  # a Boom or Bust
CARD_UNDER_A_HAND = 1.0  # on top, for each card whose own move was not seen
PAYOUT_UNDER_A_HAND = 1.5  # a miscount looks much like several cards that end in a split or bankruptcy
CARD_BEYOND_THE_BOX = 1.5
CARD_TOO_LATE = 1.9  # after the players said that Action was over; with CARD, just under a miscount
CARD_NOT_PLAYED = 1.2  # a Boom or Bust turned up in a round that has no such move
UNKNOWN_INVESTOR = 1.9  # a single step, by an investor whom nobody entered
TAKEN_BACK = -0.4  # the card was never played, so some of its cost is returned
PAYOUT_TAKEN_BACK = 2.5  # on top, once holders have split or discarded their cards
PAYOUT = 0.01  # of two equal stories, the one in which nobody has to act is shown

UNSEEN_PAIR = 1.15  # above CARD, or a Boom and a Bust would pass for two forecasts
UNSEEN_START = 1.6  # of Movement; with UNSEEN_PAIR, under a miscount and under two Booms at once
PUBLIC_PAIR_LATE = 0.9  # first seen in Action, as its marker moves; with CARD, under a miscount
UNSETTLED = 0.7  # on top with the ledger, whose table presses on from Selling
PAIR_LIFTED = 0.9  # in Action, each face-down pair that has left its place; two outweigh UNSEEN_START
CARD_WHILE_LIFTED = 1.2
MOVED_EARLY = 2.2  # for the public forecast; above UNSEEN_START

MISCOUNT = 2.0  # as a marker goes astray
FAR_ASTRAY = 1.0  # on top in Action, for a space that is not even next to where a card would lead
ASTRAY = 1.0  # on top while it stays so, times the number of markers that do
PLAYED_PAST = 0.7  # for each other marker that moves meanwhile
NOT_MENDED = 2.5  # a marker is still astray as Movement begins
LEFT_ASTRAY = 1.5  # on top again, once Movement is over
PUT_BACK = 3.5  # in Movement, a marker returns to where it began
PLAYED_ON = 2.0  # the table carried on from a wrong space
LIFTED = 3.2  # a marker is off its track, and no payout is due
PAIR_CONFLICT = 3.0
PAIR_UNEXPLAINED = 4.0  # Movement is over, and a marker fits no forecast that is left
DIVIDEND_UNSEEN = 0.6  # the same where any forecast may turn up

PHASE_UNSEEN = 1.5  # a deal or an auction that the camera should have seen
ROUND_UNDER_A_HAND = 2.5  # a marker made its last move of a round and its first of the next at once
FALSE_SIGN = 3.0  # of a round's end
ROUND_ABANDONED = 4.5  # the most that it costs to leave a round for a new deal, so that two signs are enough

DOUBT = 0.7  # a story within this of the cheapest is as good
MARGIN = 6.0  # a story beyond this is dropped
