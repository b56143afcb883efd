"""The player who sits by the assistant: reads its screen, and presses its four buttons."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from table_assistant.core.errors import AssistantError
from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.rules.events import PairRevealed
from table_assistant.rules.market import Journey, Payout, move
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import Track
from table_assistant.screens.menus.new_game import WORDS
from table_assistant.screens.screen import Entry, Paths, Row, Screen, Standings
from table_assistant.screens.wording import yes_or_no
from table_assistant.simulator.evening.stage import DemoStep, Stage

DemoSteps = Iterator[DemoStep]
MOST_PAGES = 40
MOST_TURNS = 8  # of a row whose values follow one another


class Mismatch(AssistantError):
    """The assistant and the simulated table disagree."""


class Host:
    """Each method yields its presses one by one, and looks at the screen again after each."""

    def __init__(self, stage: Stage, look: Callable[[], Screen]) -> None:
        self._stage, self._look = stage, look

    @property
    def screen(self) -> Screen:
        return self._look()

    def surprise(self, expected: str) -> Mismatch:
        screen = self.screen
        where = f"{screen.header.round} {screen.header.phase}".strip() if screen.header else "before the game"
        notice = f" ({screen.notice.text})" if screen.notice else ""
        return Mismatch(
            f'demo: {where}: expected {expected}, but the screen is {screen.name}: "{screen.title}"{notice}'
        )

    def expect(self, *names: str) -> None:
        if self.screen.name not in names:
            raise self.surprise(f"the {' or '.join(names)} screen")

    def press(self, press: Press, caption: str, *, counts: bool = True) -> DemoSteps:
        yield DemoStep(self._stage.scene, caption, press=press, counts=counts)

    def go_on(self, name: str, caption: str) -> DemoSteps:
        """NEXT, on the screen of this name."""
        self.expect(name)
        yield from self.press(Press.NEXT, caption)

    def row(self, key: str) -> Row:
        for row in self.screen.rows:
            if row.key == key:
                return row
        raise self.surprise(f"a row for {key}")

    def point_at(self, key: str, caption: str, *, counts: bool = True) -> DemoSteps:
        screen = self.screen
        target, count = screen.rows.index(self.row(key)), len(screen.rows)
        down, up = (target - screen.cursor) % count, (screen.cursor - target) % count
        # DOWN wraps round on every list, but UP from the top row may mean help.
        may_go_up = target < screen.cursor or (screen.cursor == 0 and screen.buttons.up == _("Up"))
        for press in [Press.UP] * up if may_go_up and up < down else [Press.DOWN] * down:
            yield from self.press(press, caption, counts=counts)

    def choose(self, key: str, caption: str) -> DemoSteps:
        yield from self.point_at(key, caption)
        yield from self.press(Press.NEXT, caption)

    def turn_to(self, key: str, value: str, caption: str) -> DemoSteps:
        for _turn in range(MOST_TURNS):
            if self.row(key).value == value:
                return
            yield from self.choose(key, caption)
        raise self.surprise(f"{value} among the choices for {key}")

    def type_number(self, number: int, caption: str) -> DemoSteps:
        """On a keypad, whose first key accepts."""
        for digit in (*str(number), None):
            pad = self.screen.figure
            if not isinstance(pad, Entry):
                raise self.surprise("a keypad")
            ahead = ((pad.keys.index(digit) if digit else 0) - pad.cursor) % len(pad.keys)
            behind = len(pad.keys) - ahead
            for _step in range(min(ahead, behind)):
                yield from self.press(Press.DOWN if ahead <= behind else Press.UP, caption)
            yield from self.press(Press.NEXT, caption)

    def start_game(self, setup: Setup) -> DemoSteps:
        caption = _("The host starts a game for {count} players.").format(count=len(setup.players))
        yield from self.choose("new", caption)
        yield from self.choose(str(len(setup.players)), caption)
        choices = {
            "first": setup.players[setup.first].name,
            "bonds": yes_or_no(setup.bonds),
            "side": _(WORDS[setup.side]),
            "forecasts": _(WORDS[setup.forecasts]),
            "commodities": yes_or_no(setup.commodities),
            "investors": _(WORDS[setup.investors]),
            "ledger": _(WORDS["open" if setup.open_books else "ledger" if setup.ledger else "guide"]),
        }
        for key, value in choices.items():
            yield from self.turn_to(key, value, caption)
        yield from self.choose("start", caption)

    def check_prices(self, prices: Mapping[str, int]) -> None:
        shown = {quote.company: quote.price for quote in self.screen.ticker}
        if shown != prices:
            raise self.surprise(f"the table's prices {dict(prices)}, not {shown}")

    def check_totals(self, totals: Mapping[str, int]) -> None:
        figure = self.screen.figure
        shown = (
            {one.player.name: one.total for one in figure.standings} if isinstance(figure, Standings) else {}
        )
        if shown != totals:
            raise self.surprise(f"the table's totals {dict(totals)}, not {shown}")

    def page_on(self, is_last: Callable[[Screen], bool], caption: str) -> DemoSteps:
        for _page in range(MOST_PAGES):
            if is_last(self.screen):
                return
            yield from self.press(Press.NEXT, caption)
        raise self.surprise("the finale to end")

    def asked_about(self) -> str | None:
        """The company whose marker the assistant cannot explain, if it is asking."""
        screen = self.screen
        if screen.name == "difference" and isinstance(screen.figure, Paths):
            return screen.figure.paths[0].company
        return None

    def tell_story(self, track: Track, start: int, moves: Sequence[int]) -> DemoSteps:
        """Picks the cards that were played, or others that holders could not tell from them."""

        def payouts(played: Iterable[int]) -> tuple[Payout, ...]:
            journey = Journey(start)
            for steps in played:
                journey = journey.then(move(track, journey.end, steps))
            return journey.payouts

        for row in self.screen.rows:
            kind, _colon, told = row.key.partition(":")
            if kind == "story" and payouts(map(int, told.split(","))) == payouts(moves):
                yield from self.choose(
                    row.key, _("The assistant will not guess, so the host says what was played.")
                )
                return
        raise self.surprise(f"to be offered the moves {list(moves)}")

    def enter_pair(self, pair: PairRevealed) -> DemoSteps:
        """Unless the assistant has worked it out."""
        screen, caption = self.screen, _("The host enters the pair with the buttons.")
        paths = screen.figure.paths if screen.name == "movement" and isinstance(screen.figure, Paths) else ()
        if any(path.company == pair.company and not path.forecast for path in paths):
            yield from self.press(Press.NEXT, caption)
            yield from self.choose(pair.company, caption)
            yield from self.choose(pair.forecast, caption)

    def leave_movement(self) -> DemoSteps:
        """It ends by itself once the camera has seen every marker arrive."""
        if self.screen.name == "movement":
            yield from self.press(Press.NEXT, _("Every marker has been moved."))
