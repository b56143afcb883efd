"""Reports cards that were taught under wrong names, and has them renamed in the profile."""

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _, joined
from table_assistant.screens.pages import Action
from table_assistant.screens.requests import RenameCards
from table_assistant.screens.screen import Notice
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name
from table_assistant.tracking.statements import CardsRenamed


def offer(session: GameSession) -> tuple[Notice, Action] | None:
    names, taught = session.now.history.true_names, session.camera.taught
    if not (names and taught and taught.cards.issuperset(names)):
        return None

    def rename() -> None:
        session.do(CardsRenamed())
        session.stack.ask_for(RenameCards(dict(names)))

    def face(card: Card) -> str:
        return company_name(card.value) if card.kind is Kind.COMPANY else card.value

    text = _("By the markers, these cards were taught in the wrong order: {cards}.")
    return Notice(text.format(cards=joined(", ", map(face, names)))), Action(_("Mend them"), rename)
