"""The finale: the reveal step by step, the winner, and what to do afterwards."""

from functools import partial

from table_assistant.core.archive import Json
from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.errors import MissingTable
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Result, score
from table_assistant.screens.ledger.results import question_screens, result_items, result_screens
from table_assistant.screens.menus.history import offer_to_save
from table_assistant.screens.menus.league import open_league
from table_assistant.screens.menus.new_game import rematch
from table_assistant.screens.pages import Action, Choice, Item
from table_assistant.screens.phases import results
from table_assistant.screens.phases.page import Prompt, next_step
from table_assistant.screens.records import Records
from table_assistant.screens.screen import Picture, Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.box_tables import MissingFigures
from table_assistant.screens.sheet.entry import correct_sheet
from table_assistant.screens.table_question import TableQuestion
from table_assistant.tracking.story import Story

MOST_CHANGES_SHOWN = 3


def announced_result(story: Story) -> Result | None:
    """The result, once the winner has been shown."""
    result = results.result_of(story.game) if story.game.phase is Phase.FINALE else None
    return result if result and story.step >= len(results.reveal(story.game, result)) else None


def change_question(session: GameSession) -> TableQuestion:
    """Asks whether a changed game is to replace the one whose result is stored."""

    def new_result() -> Result | None:
        return results.result_of(session.game) if session.game.phase is Phase.FINALE else None

    def screen() -> Screen:
        if not (result := new_result()):
            line = _("It leaves the records until it has been scored again.")
            return Screen("reopen_sure", _("Take the result back?"), (line,))
        old = session.draft and results.result_of(session.draft.game)
        pairs = zip(old.to_json()["players"] if old else (), result.to_json()["players"], strict=False)
        changes = [
            _("{before} becomes {after}").format(before=_total(before), after=_total(after))
            for before, after in pairs
            if _total(before) != _total(after)
        ]
        lines = (
            results.winner_screen(session.game, result).title,
            *changes[:MOST_CHANGES_SHOWN],
            *(["…"] if changes[MOST_CHANGES_SHOWN:] else []),
        )
        return Screen("correct_sure", _("Change the result?"), lines)

    def keep() -> None:
        players, result = session.game.setup.players, new_result()
        is_renamed = session.draft and session.draft.players != players
        session.store_result(result.to_json() if result else None)
        if is_renamed:
            Records(session.archive).note_players(session.game_id, players)

    return TableQuestion(screen, _("Yes, change it"), keep)


def _total(player: Json) -> str:
    return f"{player['name']} {money(player['total'])}"


def finale(session: GameSession) -> Prompt:
    game, step = session.game, session.story.step
    try:
        result = score(game.sheet, game.rules)
    except MissingTable:
        return _missing_figures(session)
    reveal = results.reveal(game, result)
    correct = dict.fromkeys(("figure", "sheet"), partial(correct_sheet, session))
    if step < len(reveal):
        winner = Action(_("The winner"), partial(session.reach, session.story.at(Phase.FINALE, len(reveal))))
        if step + 1 == len(reveal):
            return Prompt(reveal[step], winner, values=correct)
        return Prompt(reveal[step], next_step(session, _("Next")), winner, values=correct)
    news = Records(session.archive).news(session.game_id, result.to_json())
    audit = [*question_screens(game), *result_screens(game)] if game.has_books else []
    known = session.known
    screens = [*reveal, *results.summary(known, result, audit, news)]
    is_last = step + 1 >= len(screens)
    return Prompt(
        screens[-1 if is_last else step],
        Action(_("What next?"), partial(_afterwards, session)) if is_last else next_step(session, _("Next")),
        Action(_("Save"), partial(offer_to_save, session, session.game_id, known)),
        up=Action(_("Rematch"), partial(rematch, session, game.setup)),
        values={"sheet": correct["sheet"]},
    )


def _missing_figures(session: GameSession) -> Prompt:
    missing = MissingFigures(session)
    if missing.wanted:
        line = _("No rules at hand? Choose Later: the game waits on the start screen.")
        go_on = Action(_("Enter them"), missing.enter)
    else:
        line, go_on = (
            _("These were entered after this game began."),
            Action(_("That is right"), missing.accept),
        )
    return Prompt(
        Screen("missing_table", _("I need figures from the box"), (line,), missing.figure),
        go_on,
        Action(_("Later"), session.leave),
        typed=lambda text, _cursor: missing.enter().type(text),
        values=missing.values,
    )


def _afterwards(session: GameSession) -> None:
    def items() -> list[Item]:
        game = session.game
        return [
            *(result_items(session) if game.has_books else []),
            Item(Row("start", _("Back to the start")), session.leave),
            Item(Row("rematch", _("Rematch")), partial(rematch, session, game.setup)),
            Item(
                Row("save", _("Save the result")),
                partial(offer_to_save, session, session.game_id, session.known),
            ),
            Item(Row("correct", _("Correct the result")), partial(correct_sheet, session)),
            Item(Row("league", _("The league")), partial(open_league, session)),
        ]

    session.stack.open(Choice(Screen("afterwards", _("Thanks for playing!"), figure=Picture("title")), items))
