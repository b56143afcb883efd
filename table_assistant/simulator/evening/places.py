"""Where the players keep their cards: piles by the bid tracks, then the pairs, then all else at the edge."""

from table_assistant.core.cards import COMPANY_BACK, FORECAST_BACK, Card, Kind
from table_assistant.rules.events import PairRevealed
from table_assistant.simulator.view.scene import Hand, LaidCard

PILE_COLUMNS, LEDGER_PILE_COLUMNS = 3.0, 4.4  # how far a pile may reach before the pairs
PAIRS_X, EDGE_X, PAIR_GAP = 936.0, 1108.0, 68.0
TOP_ROW, ROW_PITCH = 58.0, 106.5
# Rows of the edge.
DISCARDS, MONEY, PORTFOLIOS = 0, (2, 3), (1, 4, 5)


def _row(x: float, row: int, *names: Card) -> list[LaidCard]:
    return [LaidCard(name, (x + PAIR_GAP * at, TOP_ROW + ROW_PITCH * row)) for at, name in enumerate(names)]


def face_down(row: int) -> list[LaidCard]:
    return _row(PAIRS_X, row, COMPANY_BACK, FORECAST_BACK)


def face_up(row: int, pair: PairRevealed, *, at_edge: bool = False) -> list[LaidCard]:
    names = Card.of(Kind.COMPANY, pair.company), Card.of(Kind.FORECAST, pair.forecast)
    return _row(EDGE_X - PAIR_GAP if at_edge else PAIRS_X, row, *names)


def holding_hand(row: int, colour: str) -> Hand:
    """A hand from the right, with its fingertips on the pair in that row and both faces plain to see."""
    return Hand((PAIRS_X + PAIR_GAP + 112, TOP_ROW + ROW_PITCH * row), -90, colour)


def at_edge(row: int, name: Card) -> list[LaidCard]:
    return _row(EDGE_X, row, name)
