"""How the ledger's screens name cards."""

from collections.abc import Mapping
from functools import cache

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _, joined
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import FACE_DOWN, UNREAD
from table_assistant.screens.screen import Row, Tone
from table_assistant.screens.wording import card_name, company_name


@cache
def short_name(card: Card) -> str:
    if card.company:
        texts = {Kind.SPLIT: _("{company} split"), Kind.HALF: _("{company} half sale")}
        return texts.get(card.kind, "{company}").format(company=company_name(card.company))
    return {FACE_DOWN: _("Face down"), UNREAD: _("Not read")}.get(card) or card_name(card)


def listed(cards: Mapping[Card, int]) -> str:
    named = ((short_name(name), count) for name, count in cards.items() if count)
    return joined(", ", (name if count == 1 else joined(" ×", (name, str(count))) for name, count in named))


def card_row(card: Card, value: str = "") -> Row:
    return Row(card, short_name(card), value, company=card.company)


def player_row(game: Game, seat: int, detail: str = "", value: str = "", tone: Tone = Tone.PLAIN) -> Row:
    player = game.setup.players[seat]
    label = joined(": ", (player.name, detail)) if detail else player.name
    return Row(f"player:{seat}", label, value, colour=player.colour, tone=tone)
