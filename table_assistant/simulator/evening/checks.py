"""What the host holds the assistant to. Each check raises Mismatch."""

from collections.abc import Mapping

from table_assistant.core.errors import AssistantError
from table_assistant.core.language import _
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import counted_books
from table_assistant.screens.screen import Mark, Screen, Standings, Tone
from table_assistant.screens.wording import company_name
from table_assistant.simulator.game.table import Table


class Mismatch(AssistantError):
    """The assistant and the simulated table disagree."""


def mismatch(screen: Screen, expected: str) -> Mismatch:
    where = f"{screen.header.round} {screen.header.phase}".strip() if screen.header else "outside the game"
    notice = f" ({screen.notice.text})" if screen.notice else ""
    return Mismatch(
        f'demo: {where}: expected {expected}, but the screen is {screen.name}: "{screen.title}"{notice}'
    )


def has_alarm(screen: Screen) -> bool:
    return screen.notice is not None and screen.notice.tone is Tone.BAD


def is_asking(screen: Screen) -> bool:
    return screen.buttons.down == _("Answer")


def check_calm(screen: Screen, after: str) -> None:
    if has_alarm(screen):
        raise mismatch(screen, f'no alarm after "{after}"')


def check_flagged(screen: Screen, company: str) -> None:
    if not has_alarm(screen) or [q.company for q in screen.ticker if q.mark is Mark.WRONG] != [company]:
        raise mismatch(screen, f"an alarm about the marker of {company}")


def check_announced(screen: Screen, company: str) -> None:
    """There is room for one notice, and a question may have it."""
    if not is_asking(screen) and not (screen.notice and company_name(company) in screen.notice.text):
        raise mismatch(screen, f"word of the split or bankruptcy of {company}")


def check_in_step(screen: Screen, game: Game, *names: str) -> None:
    """The screen has one of these names, and is in this game's round."""
    number = _("Round {round} of {rounds}").format(round=game.round_number, rounds=game.setup.rounds)
    if screen.name not in names or not screen.header or screen.header.round not in (number, ""):
        raise mismatch(screen, f"the {' or '.join(names)} screen of round {game.round_number}")


def check_prices(screen: Screen, prices: Mapping[str, int]) -> None:
    shown = {quote.company: quote.price for quote in screen.ticker}
    if shown != prices:
        raise mismatch(screen, f"the table's prices {dict(prices)}, not {shown}")


def check_totals(screen: Screen, totals: Mapping[str, int]) -> None:
    figure = screen.figure
    shown = {one.player.name: one.total for one in figure.standings} if isinstance(figure, Standings) else {}
    if shown != totals:
        raise mismatch(screen, f"the table's totals {dict(totals)}, not {shown}")


def check_books(game: Game, table: Table) -> None:
    """An honest player's books must end as what lies before them."""
    cheats = {cheat.player for cheat in table.cheats}
    for seat, account in enumerate(counted_books(game).accounts):
        lying = table.seats[seat].holding
        if seat not in cheats and (account.holding != lying or account.portfolio.hidden):
            raise Mismatch(f"demo: the books have {account.holding}, but on the table lies {lying}")
