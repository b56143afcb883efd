"""Past games: a game's result, the game step by step, correcting it and leaving it out."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from table_assistant.core.archive import StoredGame
from table_assistant.core.inputs import Press
from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.rules.engine import apply
from table_assistant.rules.events import PlayersChanged
from table_assistant.rules.phases import Phase
from table_assistant.rules.view import view
from table_assistant.screens.ledger.results import result_screens
from table_assistant.screens.menus.new_game import rematch
from table_assistant.screens.menus.phones import open_phones
from table_assistant.screens.pages import Action, Choice, Item, ListPage, Page, pick
from table_assistant.screens.phases import results
from table_assistant.screens.phases.page import Prompt
from table_assistant.screens.records import Records
from table_assistant.screens.requests import SaveResult
from table_assistant.screens.screen import Notice, QrCode, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.entry import correct_sheet
from table_assistant.screens.status import with_game
from table_assistant.screens.table_question import change_records
from table_assistant.story.moment import Known
from table_assistant.tracking.log import GameLog
from table_assistant.tracking.statements import Stepped

GAMES_A_PAGE = 10


def offer_to_save(session: GameSession, game_id: int, known: Known) -> None:
    stored, stack = _stored_game(session, game_id), session.stack
    if not (result := results.result_of(known.game)):
        return

    def show_link() -> None:
        link = Records(session.archive).bg_stats_link(stored)
        stack.open(Choice(Screen("bg_stats", _("Scan to log it in BG Stats"), figure=QrCode.of(link)), []))

    kinds = {"png": _("As a picture"), "csv": _("As a CSV table"), "json": _("As JSON")}
    page = results.front_page(known, result, stored.started[:10])
    options: list[tuple[Row, Callable[[], None]]] = [
        (Row(kind, label), partial(stack.ask_for, SaveResult(kind, result.to_json(), page)))
        for kind, label in kinds.items()
    ]
    options.append((Row("phones", _("To a phone")), partial(open_phones, session)))
    options.append((Row("bg_stats", _("Log in BG Stats")), show_link))
    pick(stack, Screen("save", _("Save the result")), options, lambda act: act())


def _stored_game(session: GameSession, game_id: int) -> StoredGame:
    game = Records(session.archive).game(game_id)
    assert game, "only a listed game can be chosen"
    return game


def open_stored(session: GameSession, game_id: int) -> GameLog | None:
    """Opens a game's log. A result that has outlived it is shown alone, since playing on would lose it."""
    log, result = session.stored(game_id), _stored_game(session, game_id).result
    if result and not (log and log.game.phase is Phase.FINALE):
        ranked = sorted(result["players"], key=lambda player: -player["total"])
        items = [Item(Row(f"name:{one['name']}", one["name"], money(one["total"]))) for one in ranked]
        items.append(_removal(session, game_id))
        session.stack.open(Choice(Screen("past_totals", _("Only this game's result could be read")), items))
        return None
    if log is None:
        session.stack.tell(_("That game is damaged, or was stored by a later release."), Tone.BAD)
    elif log.unplaced:
        text = _("Corrections that no longer fit this game: {count}. Please check its rounds.")
        session.stack.tell(text.format(count=len(log.unplaced)), Tone.WARN)
    return log


def _renaming(session: GameSession, game_id: int, log: GameLog) -> list[PlayersChanged]:
    """The event that gives the players the names that the records have given them since."""
    players = log.game.setup.players
    renamed = Records(session.archive).players_in(_stored_game(session, game_id), players)
    return [PlayersChanged(renamed)] if renamed != players else []


def resume(session: GameSession, game_id: int) -> None:
    if log := open_stored(session, game_id):
        renaming = _renaming(session, game_id, log)
        session.resume(game_id, log)
        # A migration can add a page to the reveal, which must not take the result back.
        if session.draft and (step := results.winner_step(log.game)) > session.story.step:
            session.do(Stepped(step), quietly=True)
        is_renamed = renaming and session.do(*renaming)
        if session.draft:
            session.draft.start_from(log.game)
        elif is_renamed:
            Records(session.archive).note_players(game_id, log.game.setup.players)


def _reopen(session: GameSession, game_id: int) -> None:
    """Opens a finished game for correction. It changes only once the table has confirmed a change."""
    resume(session, game_id)
    if session.log:
        correct_sheet(session)


def _removal(session: GameSession, game_id: int) -> Item:
    records = Records(session.archive)
    is_out = records.is_removed(_stored_game(session, game_id))

    def turn() -> None:
        records.set_removed(_stored_game(session, game_id), not is_out)
        session.stack.close(session.stack.opened[-1])
        text = (
            _("The game is back in the records.")
            if is_out
            else _("The game is left out of the records. It stays at the end of this list.")
        )
        session.stack.tell(text, Tone.GOOD)

    row = (
        Row("restore", _("Put it back in the records"), tone=Tone.GOOD)
        if is_out
        else Row("remove", _("Leave it out of the records"), tone=Tone.WARN)
    )
    return _change_item(session, _stored_game(session, game_id), row, turn)


def _change_item(session: GameSession, game: StoredGame, row: Row, change: Callable[[], None]) -> Item:
    return Item(row, partial(change_records, session.stack, joined(": ", (_title(game), row.label)), change))


class Slideshow(Page):
    """Screens to leaf through, which change nothing."""

    def __init__(self, count: int, screen_at: Callable[[int], Screen], marks: list[int]) -> None:
        self.count, self.screen_at, self.marks, self.at = count, screen_at, marks, 0

    def describe(self) -> Screen:
        return self.screen_at(self.at)

    def actions(self) -> dict[Press, Action]:
        def to(label: str, at: int) -> Action:
            return Action(label, lambda: setattr(self, "at", at))

        close = Action(_("Close"), self.close)
        actions = {
            Press.NEXT: to(_("Next"), self.at + 1) if self.at + 1 < self.count else close,
            Press.BACK: to(_("Previous"), self.at - 1) if self.at else close,
            Press.UP: close,
        }
        if later := [mark for mark in self.marks if mark > self.at]:
            actions[Press.DOWN] = to(_("Next round"), later[0])
        return actions


def _step_through(session: GameSession, log: GameLog, prompt_for: Callable[[GameSession], Prompt]) -> None:
    steps = list(log.steps())
    without_camera = GameSession(session.archive, session.given_rules, None)
    without_camera.log = log

    def screen_at(at: int) -> Screen:
        then = without_camera.looking_at(lambda: steps[at])
        prompt = prompt_for(then)
        rows = tuple(item.row for item in prompt.items if item.row.key != "done")
        step = _("Looking back: step {step} of {steps}").format(step=at + 1, steps=len(steps))
        return with_game(replace(prompt.screen, rows=rows, cursor=-1, notice=Notice(step, Tone.PLAIN)), then)

    rounds = [
        at for at in range(1, len(steps)) if steps[at].game.round_number > steps[at - 1].game.round_number
    ]
    session.stack.open(Slideshow(len(steps), screen_at, rounds))


def _outcome(stored: StoredGame) -> str:
    if stored.result:
        best = max(player["total"] for player in stored.result["players"])
        winners = stored.result["winners"]
        return joined(" ", (winners[0] if len(winners) == 1 else _("A shared win!"), money(best)))
    return _("Given up") if stored.finished else _("Unfinished")


def _title(stored: StoredGame) -> str:
    return _("Game {number}, {date}").format(number=stored.id, date=stored.started[:10])


class PastGamesPage(ListPage):
    """The games a page at a time: the last one played here, the others by date, and those left out."""

    def __init__(self, session: GameSession, show: Callable[[StoredGame], None]) -> None:
        super().__init__()
        self.session, self.show, self.page = session, show, 0
        self._listed: tuple[int, list[StoredGame]] = (-1, [])  # at this revision of the store

    @property
    def games(self) -> list[StoredGame]:
        archive = self.session.archive
        if self._listed[0] != archive.revision:
            records = Records(archive)
            latest = list(islice(records.latest_first(), 1))
            others = [game for game in reversed(records.games()) if game.id != latest[0].id]
            self._listed = archive.revision, [*latest, *others, *reversed(records.games(removed=True))]
        return self._listed[1]

    @property
    def pages(self) -> int:
        return math.ceil(len(self.games) / GAMES_A_PAGE)

    def describe(self) -> Screen:
        line = _("Page {page} of {pages}").format(page=self.page + 1, pages=self.pages)
        return Screen("past_games", _("Past games"), (line,) if self.pages > 1 else ())

    def items(self) -> list[Item]:
        records, first = Records(self.session.archive), self.page * GAMES_A_PAGE

        def item(game: StoredGame) -> Item:
            value, tone = (
                (_("Left out"), Tone.QUIET) if records.is_removed(game) else (_outcome(game), Tone.PLAIN)
            )
            return Item(Row(f"game:{game.id}", _title(game), value, tone=tone), partial(self.show, game))

        turns = [
            Item(Row("older", _("Older games")), partial(self._turn, 1)),
            Item(Row("newer", _("Newer games")), partial(self._turn, -1)),
        ]
        return [*map(item, self.games[first : first + GAMES_A_PAGE]), *(turns if self.pages > 1 else ())]

    def _turn(self, way: int) -> None:
        """The cursor stays on the row that was chosen, so that each further press turns a page."""
        self.page = (self.page + way) % self.pages
        self.point(len(self.items()) - (2 if way > 0 else 1))


def past_games(session: GameSession, prompt_for: Callable[[GameSession], Prompt]) -> None:
    def show(stored: StoredGame) -> None:
        depth = len(session.stack.opened)
        if not (log := open_stored(session, stored.id)):
            if len(session.stack.opened) == depth:  # even a game that cannot be read can be left out
                session.stack.open(
                    Choice(Screen("past_game", _title(stored)), [_removal(session, stored.id)])
                )
            return
        game = view(apply(log.game, *_renaming(session, stored.id, log)), None)
        items = [
            Item(Row("steps", _("Step through the game")), lambda: _step_through(session, log, prompt_for)),
            Item(Row("rematch", _("Rematch")), lambda: rematch(session, game.setup)),
        ]
        if stored.result and (result := results.result_of(game)):
            known = Known.of(log.explanation, game)
            screens = results.summary(known, result, result_screens(game) if game.has_books else [])
            album = Item(
                Row("result", _("See the result")),
                lambda: session.stack.open(Slideshow(len(screens), screens.__getitem__, [])),
            )
            items = [
                album,
                *items,
                Item(Row("save", _("Save the result")), lambda: offer_to_save(session, stored.id, known)),
                Item(Row("reopen", _("Correct the result")), lambda: _reopen(session, stored.id)),
            ]
        else:
            row, go_on = Row("resume", _("Carry on with it")), partial(resume, session, stored.id)
            items.insert(
                0, _change_item(session, stored, row, go_on) if stored.finished else Item(row, go_on)
            )
        players = ", ".join(player.name for player in game.setup.players)
        session.stack.open(
            Choice(Screen("past_game", _title(stored), (players,)), [*items, _removal(session, stored.id)])
        )

    session.stack.open(PastGamesPage(session, show))
