"""The player who sits by the assistant: reads its screen, and presses its four buttons."""

from collections.abc import Callable, Mapping

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import PairRevealed
from table_assistant.rules.game import Game
from table_assistant.rules.setup import Setup
from table_assistant.screens.menus.new_game import WORDS
from table_assistant.screens.screen import PairGrid, Paths, Row, ScoreSheet, Screen
from table_assistant.screens.wording import company_name, yes_or_no
from table_assistant.simulator.evening.checks import Mismatch, is_asking, mismatch
from table_assistant.simulator.evening.stage import DemoStep, DemoSteps, Stage
from table_assistant.tracking.doubts import company_rounds

BEFORE_LISTS = ("setup", "round_end", "bonds", "dice", "information")
MOST_PAGES = 40
MOST_TURNS = 8  # of a row whose values follow one another


class Host:
    """Works the assistant. Each method yields its presses one by one, and looks at the screen after each."""

    def __init__(self, stage: Stage, look: Callable[[], Screen]) -> None:
        self._stage, self._look = stage, look

    @property
    def screen(self) -> Screen:
        return self._look()

    def surprise(self, expected: str) -> Mismatch:
        return mismatch(self.screen, expected)

    def expect(self, *names: str) -> None:
        if self.screen.name not in names:
            raise self.surprise(f"the {' or '.join(names)} screen")

    def press(self, press: Press, caption: str, *, counts: bool = True) -> DemoSteps:
        yield DemoStep(self._stage.scene, caption, press=press, counts=counts)

    def go_on(self, name: str, caption: str) -> DemoSteps:
        """Presses NEXT on the screen of this name."""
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

    def choose(self, key: str, caption: str, *, counts: bool = True) -> DemoSteps:
        yield from self.point_at(key, caption, counts=counts)
        yield from self.press(Press.NEXT, caption, counts=counts)

    def nudge(self, by: int, caption: str, *, counts: bool = True) -> DemoSteps:
        for _step in range(abs(by)):
            yield from self.press(Press.UP if by > 0 else Press.DOWN, caption, counts=counts)

    def turn_to(self, key: str, value: str, caption: str) -> DemoSteps:
        for _turn in range(MOST_TURNS):
            if self.row(key).value == value:
                return
            yield from self.choose(key, caption)
        raise self.surprise(f"{value} among the choices for {key}")

    def cell(self, key: str) -> int:
        sheet = self.screen.figure
        for cell in (
            (cell for row in sheet.rows for cell in row.cells) if isinstance(sheet, ScoreSheet) else ()
        ):
            if cell.key == key:
                return int(cell.text.lstrip("$"))
        raise self.surprise(f"a cell for {key}")

    def fill_sheet(self, figures: Mapping[str, int], caption: str, *, counts: bool = True) -> DemoSteps:
        """Fills each cell that NEXT leads to, until the entry is done. Cash goes by tens first."""
        last = ""
        while self.screen.name == "count_entry" and isinstance(sheet := self.screen.figure, ScoreSheet):
            missing = figures.get(sheet.cursor, 0) - self.cell(sheet.cursor)
            if sheet.cursor.endswith("/cash") and sheet.cursor != last:
                missing = round(missing / 10)
            yield from self.nudge(missing, caption, counts=counts)
            yield from self.press(Press.NEXT, caption, counts=counts)
            last = sheet.cursor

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
            "kind": _(WORDS[setup.kind]),
        }
        for key, value in choices.items():
            yield from self.turn_to(key, value, caption)
        yield from self.choose("start", caption)

    def page_on(self, is_last: Callable[[Screen], bool], caption: str) -> DemoSteps:
        for _page in range(MOST_PAGES):
            if is_last(self.screen):
                return
            yield from self.press(Press.NEXT, caption)
        raise self.surprise("NEXT to lead on")

    def press_on_to(self, name: str) -> DemoSteps:
        """Presses past the prompts before a list, where the table has not yet shown that they are done."""
        while self.screen.name != name:
            if self.screen.name not in BEFORE_LISTS:
                raise self.surprise(f"the {name} screen")
            yield from self.press(Press.NEXT, _("The host presses on."))

    def answer_questions(self, truth: Game) -> DemoSteps:
        """Answers for the round that `truth` is in. A question that lacks the true answer is left open."""
        caption, told = (
            _("The assistant will not guess, so the host says what was played."),
            company_rounds(truth, truth.round_number),
        )
        while is_asking(self.screen):
            yield from self.press(Press.DOWN, caption)
            course = next(told[c] for c in COMPANIES if company_name(c) in self.screen.title)
            moves = ",".join(f"{steps:+}" for steps in course.moves)
            true = [
                row.key
                for row in self.screen.rows
                if row.key in (f"story:{moves}/", f"story:{moves}/{course.forecast}")
            ]
            if not true:
                yield from self.press(Press.BACK, caption)
                return
            yield from self.choose(true[0], caption)

    def enter_pair(self, pair: PairRevealed) -> DemoSteps:
        """Enters a pair, unless the assistant has worked it out."""
        screen, caption = self.screen, _("The host enters the pair with the buttons.")
        paths = screen.figure.paths if screen.name == "movement" and isinstance(screen.figure, Paths) else ()
        if any(path.company == pair.company and path.forecast != pair.forecast for path in paths):
            if is_asking(screen):  # the question has the button, and is answered when Movement is over
                return
            yield from self.press(Press.DOWN, caption)
            yield from self.set_pair(pair.company, pair.forecast, caption)

    def set_pair(self, company: str, forecast: str, caption: str) -> DemoSteps:
        """Sets a pair on the grid: to the company's row, along it to the forecast, and NEXT."""
        while (
            isinstance(grid := self.screen.figure, PairGrid) and grid.cursor != f"pair/{company}/{forecast}"
        ):
            rows = COMPANIES.index(company) - COMPANIES.index(grid.cursor.split("/")[1])
            if forecast not in grid.forecasts:
                raise self.surprise(f"a column for {forecast}")
            yield from self.press(Press.NEXT if rows > 0 else Press.BACK if rows else Press.DOWN, caption)
        yield from self.press(Press.NEXT, caption)
