"""Corrections that can be kept, so that the camera reads better next time."""

from table_assistant.core.language import _
from table_assistant.core.names import MARKER, price_space
from table_assistant.core.reading import SeenCard
from table_assistant.screens.pages import confirm, pick
from table_assistant.screens.requests import KeepCard, KeepPieces
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import card_name


def _offer(session: GameSession, what: str, request: KeepCard | KeepPieces) -> None:
    reading, cards = session.camera.reading, session.camera.cards

    def keep() -> None:
        # The example is cut from the latest frame, which must still be the one that was corrected.
        now = session.camera
        if (now.reading.pieces, len(now.cards)) == (reading.pieces, len(cards)) and (
            isinstance(request, KeepPieces) or any(_same_place(c, request) for c in now.cards)
        ):
            session.stack.ask_for(request)
        else:
            session.stack.tell(_("The table has changed, so no example was kept."))

    confirm(
        session.stack,
        Screen("keep_example", _("Keep this as an example?"), (what,)),
        _("Yes, learn from it"),
        keep,
    )


def _same_place(card: SeenCard, request: KeepCard) -> bool:
    slack = 4  # pixels
    return len(card.corners) == len(request.corners) and all(
        abs(x - u) + abs(y - v) <= slack for (x, y), (u, v) in zip(card.corners, request.corners, strict=True)
    )


def offer_card(session: GameSession, card: SeenCard, name: str) -> None:
    if card.name != name and card.corners:
        what = _("The camera will learn this card as: {card}").format(card=card_name(name))
        _offer(session, what, KeepCard(name, card.corners))


def offer_marker(session: GameSession, company: str, space: int) -> None:
    reading = session.camera.reading
    track = price_space(company, space).removesuffix(str(space))
    # An example must list every piece on the board, so nothing else may be in doubt.
    if reading.board and all(doubted.startswith(track) for doubted in reading.unsure):
        on = {name: piece for name, piece in reading.pieces.items() if not name.startswith(track)}
        what = _("The camera will learn how the pieces look in this light.")
        _offer(session, what, KeepPieces({**on, price_space(company, space): MARKER}))


def lone_unclear_card(session: GameSession) -> SeenCard | None:
    """The unclear card, if there is just one: with several, players could not tell which is meant."""
    unclear = [card for card in session.camera.cards if card.name is None and card.corners]
    return unclear[0] if len(unclear) == 1 else None


def name_card(session: GameSession, card: SeenCard) -> None:
    taught = sorted(session.camera.taught.cards) if session.camera.taught else []
    names = dict.fromkeys([*(name for name, _score in card.candidates), *taught])
    options = [(Row(name, card_name(name)), name) for name in names]
    screen = Screen("name_card", _("Which card is the unclear one?"))
    pick(session.stack, screen, options, lambda name: offer_card(session, card, name))
