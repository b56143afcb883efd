"""The cards in view that no step has booked yet."""

from collections.abc import Collection

from table_assistant.core.reading import SeenCard
from table_assistant.rules.events import Stepped
from table_assistant.screens.session import GameSession
from table_assistant.tracking.card_tracking import among
from table_assistant.tracking.lanes import Lanes, find_lanes


def next_step(session: GameSession) -> None:
    """As going on to the next phase does, this ends the camera's pause after an undo."""
    if session.do(Stepped(session.game.step + 1)):
        session.sight.release()


def can_look(session: GameSession) -> bool:
    return session.sight.reads("share/") and session.sight.sees_cards


def lanes_in_view(session: GameSession) -> Lanes | None:
    return find_lanes(session.sight.reading.centers, session.game.setup.piles) if can_look(session) else None


def fresh_cards(session: GameSession, names: Collection[str]) -> list[SeenCard]:
    """Those with these names, and those that could not be named."""
    cards = session.sight.cards if can_look(session) else ()
    wanted = [card for card in cards if card.name is None or card.name in names]
    return [card for card in wanted if not among(card, session.sight.spent_cards)]


def left_lying(session: GameSession, names: Collection[str]) -> bool:
    return any(card.name in names for card in session.sight.spent_cards)


def spend_cards(session: GameSession, names: Collection[str]) -> None:
    """Those of these that lie there now count for no later step, unless they are laid again."""
    session.sight.spent_cards += [card for card in fresh_cards(session, names) if card.name]
