"""How the ledger's screens name cards."""

from collections.abc import Mapping

from table_assistant.core.language import _, joined
from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import FACE_DOWN, UNREAD
from table_assistant.screens.screen import Row, Tone
from table_assistant.screens.wording import card_name, company_name


def short_name(name: str) -> str:
    kind, _slash, company = name.partition("/")
    if company in COMPANIES:
        texts = {"split": _("{company} split"), "half": _("{company} half sale")}
        return texts.get(kind, "{company}").format(company=company_name(company))
    return {FACE_DOWN: _("Face down"), UNREAD: _("Not read")}.get(name) or card_name(name)


def listed(cards: Mapping[str, int]) -> str:
    named = ((short_name(name), count) for name, count in cards.items() if count)
    return joined(", ", (name if count == 1 else joined(" ×", (name, str(count))) for name, count in named))


def card_row(name: str, value: str = "") -> Row:
    company = name.partition("/")[2]
    return Row(name, short_name(name), value, company=company if company in COMPANIES else "")


def player_row(game: Game, seat: int, detail: str = "", value: str = "", tone: Tone = Tone.PLAIN) -> Row:
    player = game.setup.players[seat]
    label = joined(": ", (player.name, detail)) if detail else player.name
    return Row(f"player:{seat}", label, value, colour=player.colour, tone=tone)
