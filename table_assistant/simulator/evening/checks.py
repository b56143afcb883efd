"""What the host holds the assistant to."""

from collections.abc import Callable, Mapping

from table_assistant.core.errors import AssistantError
from table_assistant.core.language import _
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import counted_books
from table_assistant.screens.screen import Mark, Screen, Standings, Tone
from table_assistant.screens.wording import company_name
from table_assistant.simulator.game.table import Table


class Mismatch(AssistantError):
    """The host cannot go on, or the result differs from the simulated table."""


def mismatch(screen: Screen, expected: str) -> Mismatch:
    return Mismatch(f"demo: {_instead(screen, expected)}")


def _instead(screen: Screen, expected: str) -> str:
    where = f"{screen.header.round} {screen.header.phase}".strip() if screen.header else "outside the game"
    notice = f" ({screen.notice.text})" if screen.notice else ""
    return f'{where}: expected {expected}, but the screen is {screen.name}: "{screen.title}"{notice}'


def has_alarm(screen: Screen) -> bool:
    return screen.notice is not None and screen.notice.tone is Tone.BAD


def is_asking(screen: Screen) -> bool:
    return screen.buttons.down == _("Answer")


class Expectations:
    """What the screen should show in play. Careless play may mislead it for a while, so lapses are noted."""

    def __init__(self, look: Callable[[], Screen]) -> None:
        self.lapses: list[str] = []
        self._look = look

    def calm(self, after: str) -> None:
        self._hold(not has_alarm(self._look()), f'no alarm after "{after}"')

    def flagged(self, company: str) -> None:
        screen = self._look()
        wrong = [quote.company for quote in screen.ticker if quote.mark is Mark.WRONG]
        self._hold(has_alarm(screen) and wrong == [company], f"an alarm about the marker of {company}")

    def announced(self, company: str) -> None:
        """Checks that a payout is announced, unless a question has the one notice."""
        screen = self._look()
        said = (*screen.lines, screen.notice.text if screen.notice else "")
        is_said = is_asking(screen) or any(company_name(company) in text for text in said)
        self._hold(is_said, f"word of the split or bankruptcy of {company}")

    def in_step(self, game: Game, *names: str) -> None:
        """Checks that the screen has one of these names, and is in this game's round."""
        screen = self._look()
        number = _("Round {round} of {rounds}").format(round=game.round_number, rounds=game.setup.rounds)
        is_there = screen.name in names and screen.header is not None and screen.header.round in (number, "")
        self._hold(is_there, f"the {' or '.join(names)} screen of round {game.round_number}")

    def prices(self, prices: Mapping[str, int]) -> None:
        shown = {quote.company: quote.price for quote in self._look().ticker}
        self._hold(shown == prices, f"the table's prices {dict(prices)}, not {shown}")

    def _hold(self, holds: bool, expected: str) -> None:
        if not holds:
            self.lapses.append(_instead(self._look(), expected))


def check_totals(screen: Screen, totals: Mapping[str, int]) -> None:
    figure = screen.figure
    shown = {one.player.name: one.total for one in figure.standings} if isinstance(figure, Standings) else {}
    if shown != totals:
        raise mismatch(screen, f"the table's totals {dict(totals)}, not {shown}")


def check_books(game: Game, table: Table) -> None:
    """Checks that each honest player's books end as what lies before them."""
    cheats = {cheat.player for cheat in table.cheats}
    for seat, account in enumerate(counted_books(game).accounts):
        lying = table.seats[seat].holding
        if seat not in cheats and (account.holding != lying or account.portfolio.hidden):
            raise Mismatch(f"demo: the books have {account.holding}, but on the table lies {lying}")
