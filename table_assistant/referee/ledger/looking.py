"""The cards in view that no step has booked yet."""

from collections.abc import Collection

from table_assistant.reading import SeenCard
from table_assistant.referee.desk import Desk
from table_assistant.referee.ledger.lanes import Lanes, find_lanes
from table_assistant.referee.lying import among
from table_assistant.rules.events import Stepped


def next_step(desk: Desk) -> None:
    """As going on to the next phase does, this ends the camera's pause after an undo."""
    if desk.do(Stepped(desk.game.step + 1)):
        desk.sight.release()


def can_look(desk: Desk) -> bool:
    return desk.sight.reads("share/") and desk.sight.sees_cards


def lanes_in_view(desk: Desk) -> Lanes | None:
    return find_lanes(desk.sight.reading.centers, desk.game.setup.piles) if can_look(desk) else None


def fresh_cards(desk: Desk, names: Collection[str]) -> list[SeenCard]:
    """Those with these names, and those that could not be named."""
    cards = desk.sight.cards if can_look(desk) else ()
    wanted = [card for card in cards if card.name is None or card.name in names]
    return [card for card in wanted if not among(card, desk.sight.spent_cards)]


def left_lying(desk: Desk, names: Collection[str]) -> bool:
    return any(card.name in names for card in desk.sight.spent_cards)


def spend_cards(desk: Desk, names: Collection[str]) -> None:
    """Those of these that lie there now count for no later step, unless they are laid again."""
    desk.sight.spent_cards += [card for card in fresh_cards(desk, names) if card.name]
