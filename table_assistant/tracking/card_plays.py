"""Which Booms and Busts can take a marker where."""

from dataclasses import dataclass
from functools import cache
from itertools import product

from table_assistant.rules.events import Moved
from table_assistant.rules.game import Game
from table_assistant.rules.market import MarkerMove, move
from table_assistant.rules.tables import Track

MOST_CARDS = 3  # on one marker, between two sightings of it


@dataclass(frozen=True)
class Play:
    moves: tuple[int, ...]  # the steps of each card played
    move: MarkerMove


def plays(game: Game, company: str, start: int) -> tuple[Play, ...]:
    """A marker's possible plays: shortest first, one for each outcome that holders could tell apart."""
    nudged = any(
        isinstance(made, Moved) and abs(made.steps) == 1 and not made.note for made in game.round.moves
    )
    nudge = not nudged and bool(game.able("nudges_price") or game.lacks_investors)
    return _plays(game.setup.tracks[company], start, game.rules.action_steps, nudge)


def cards_played(game: Game, steps: int) -> int:
    """How many Booms, or Busts, the game has had."""
    return sum(made == Moved(made.company, steps) for played in game.rounds for made in played.moves)


@cache
def _plays(track: Track, start: int, steps: int, nudge: bool) -> tuple[Play, ...]:
    """Every short run of cards on a marker. With `nudge`, one move may be an investor's single step."""
    cards = [steps, -steps, *([1, -1] if nudge else [])]
    found: dict[object, Play] = {}
    for length in range(1, MOST_CARDS + 1):
        for moves in product(cards, repeat=length):
            if sum(abs(step) != steps for step in moves) > 1:
                continue
            way = MarkerMove(start)
            for step in moves:
                way = way.then(move(track, way.end, step))
            if way.end != start or way.payouts:
                found.setdefault((way.end, way.payouts), Play(moves, way))
    return tuple(found.values())
