"""What people do at a real table that a tidy one would not, and the rounds in which these players do it."""

import random
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import pairwise

from table_assistant.core.language import N_
from table_assistant.rules.events import Moved
from table_assistant.rules.game import Game, Round


class Habit(Enum):
    PEEK = N_("a secret pair is lifted and looked at")
    OUT_OF_VIEW = N_("a pair is revealed out of view")
    LATE_PAIR = N_("a pair is revealed after its marker has moved")
    MARKER_WAITS = N_("a marker waits off its track")
    TAKEN_BACK = N_("a card is taken back")
    TWO_AT_ONCE = N_("two markers move at once")
    TWICE_UNDER_A_HAND = N_("a marker moves twice under one hand")
    EARLY_MARKER = N_("a marker is moved before Movement")
    WRONG_SPACE = N_("a marker lands on the wrong space")
    CARD_MISCOUNTED = N_("a Boom or Bust is miscounted")
    MEEPLES_LEFT = N_("the meeples are left lying")
    CARDS_LEFT = N_("last round's cards are still lying there")
    ROUND_MARKER_FORGOTTEN = N_("the round marker is forgotten")
    BONDS_NOT_ENTERED = N_("nobody enters the bonds")
    DICE_NOT_ENTERED = N_("nobody enters the dice")
    BUMP = N_("the board is bumped")
    LAMP = N_("a lamp goes on")
    MUG = N_("a mug is left on the board")
    RESTING_ARM = N_("an arm rests on the board")
    PAUSE = N_("the game stops for pizza")


HabitPlan = set[tuple[Habit, int]]  # each with a round in which it shows

MISCOUNTS = (Habit.WRONG_SPACE, Habit.CARD_MISCOUNTED)
IN_MOVEMENT = (Habit.WRONG_SPACE, Habit.OUT_OF_VIEW, Habit.LATE_PAIR, Habit.TWO_AT_ONCE)
IN_ANY_ROUND = (Habit.PEEK, Habit.BUMP, Habit.LAMP, Habit.MUG, Habit.RESTING_ARM, Habit.PAUSE)
BETWEEN_ROUNDS = (Habit.MEEPLES_LEFT, Habit.CARDS_LEFT, Habit.ROUND_MARKER_FORGOTTEN)


def quiet_neighbours(game: Game, played: Round, *, same_marker: bool) -> list[int]:
    """The moves of Action that the next could follow at once, as nobody has to stop and show cards."""
    return [
        index
        for index, ((one, way), (other, next_way)) in enumerate(pairwise(game.action(played)))
        if (one.company == other.company) == same_marker and not (way.payouts or next_way.payouts)
        if not (same_marker and way.start == next_way.end)
    ]


def plan_habits(game: Game, rng: random.Random) -> HabitPlan:
    """Gives each habit a round of a game that was played ahead, if one suits it."""
    rounds = range(1, game.round_number + 1)

    def rounds_with(suits: Callable[[Round], object]) -> list[int]:
        return [number for number in rounds if suits(game.rounds[number - 1])]

    def can_move_early(played: Round) -> bool:
        move = game.movement(played).get(played.public or "")
        return bool(move and move.visited and not move.payouts)

    def has_boom(played: Round) -> bool:
        return any(made == Moved(made.company, game.rules.action_steps) for made in played.moves)

    suitable: dict[Habit, Sequence[int]] = {
        **dict.fromkeys(IN_ANY_ROUND, rounds),
        **dict.fromkeys(BETWEEN_ROUNDS, rounds[:-1]),
        Habit.TAKEN_BACK: rounds_with(has_boom),
        Habit.TWICE_UNDER_A_HAND: rounds_with(
            lambda played: quiet_neighbours(game, played, same_marker=True)
        ),
        Habit.EARLY_MARKER: rounds_with(can_move_early),
    }
    # These are different ways to play one Movement, so each has a round of its own.
    plan = set(zip(IN_MOVEMENT, rng.sample(rounds, len(rounds)), strict=False))
    with_moves = rounds_with(lambda played: played.moves)
    suitable[Habit.CARD_MISCOUNTED] = [n for n in with_moves if (Habit.WRONG_SPACE, n) not in plan]
    plan |= {(habit, rng.choice(numbers)) for habit, numbers in suitable.items() if numbers}
    if not game.keeps_books:  # books that lack a purchase cannot be checked against the table
        for habit in (Habit.BONDS_NOT_ENTERED, Habit.DICE_NOT_ENTERED):
            plan |= {(habit, number) for number in rounds} if rng.random() < 0.5 else set()
    return plan
