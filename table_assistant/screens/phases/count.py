"""The count: the score sheet, which the camera fills in part by part, or the players by hand."""

from dataclasses import replace
from functools import partial

from table_assistant.core.cards import Kind
from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.count import CountStep
from table_assistant.screens.pages import Action, pick
from table_assistant.screens.phases.movement import interest_by_the_bond, unsettled
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.cells import all_cells, usual_cells
from table_assistant.screens.sheet.entry import SheetEntry, correct_sheet, enter_cells, sheet_values
from table_assistant.screens.sheet.figure import score_sheet, sheet_doubts
from table_assistant.screens.wording import names_of, phase_name
from table_assistant.tracking import count
from table_assistant.tracking.count import Part
from table_assistant.tracking.story import Place, Story


def is_watched(session: GameSession) -> bool:
    return session.camera.reads(Kind.SHARE)


def count_prompt(session: GameSession) -> Prompt:
    story = session.story
    if not count.current(story):
        prompt = _check(session)
    elif is_watched(session) and not all(count.is_on_phone(story.game, seat) for seat in story.game.seats):
        prompt = _laying_out(CountStep(session))
    else:
        prompt = by_hand(session, uncounted(story))
    return prompt.with_values(sheet_values(session))


def uncounted(story: Story) -> list[int]:
    """The seats whose count is left to the table, and is not entered yet."""
    left = (seat for seat in story.game.seats if not count.is_on_phone(story.game, seat))
    return [seat for seat in left if not count.is_by_hand(story, seat, Part.MONEY)]


def to_the_score(session: GameSession) -> Action:
    """The action that ends the count. It asks first if that would take the form from somebody's phone."""
    go_on = onward(session)
    if not count.still_counting(session.game):
        return go_on
    screen = Screen("count_unfinished", _still_counting(session.game), (_("Score their rows as they are?"),))
    options = [(Row("no", _("No, wait")), False), (Row("yes", _("Yes, go on")), True)]

    def ask() -> None:
        pick(
            session.stack,
            screen,
            options,
            lambda is_sure: is_sure and go_on.run(),
            stands=lambda: bool(count.still_counting(session.game)),
        )

    return Action(go_on.label, ask)


def _still_counting(game: Game) -> str:
    return _("Still counting: {players}").format(players=names_of(game, count.still_counting(game)))


def enter_whole_sheet(session: GameSession, seat: int | None = None) -> SheetEntry:
    cells = usual_cells(session.story)
    return enter_cells(session, cells, next(cell for cell in cells if seat in (None, cell.seat)))


def by_hand(session: GameSession, missing: list[int]) -> Prompt:
    """The whole sheet at once, of which the rows of the `missing` seats have yet to be entered."""
    story, step = session.story, count.current(session.story)
    due = [] if story.cards.by_hand else _left_over(session)
    title = _still_counting(story.game) if count.still_counting(story.game) else _("Is the sheet right?")
    screen = Screen(
        f"count_{step[1]}" if step else "count_check",
        _("Fill in the score sheet") if missing else title,
        (_("Touch any cell or price to change it."),),
        score_sheet(story, [cell for cell in usual_cells(story) if cell.seat in missing[:1]]),
        notice=_doubt(story) or (Notice(joined(" ", due), Tone.PLAIN) if due else None),
    )
    enter = partial(enter_whole_sheet, session, *missing[:1])
    return Prompt(
        screen,
        Action(_("Enter the count"), enter) if missing else to_the_score(session),
        Action(_("Correct"), partial(correct_sheet, session)),
        typed=(lambda text, _cursor: enter().type(text)) if missing else None,
    )


def _check(session: GameSession) -> Prompt:
    """The check after the camera's count, for a doubt on the sheet or bonds that were never entered."""
    story, prompt = session.story, by_hand(session, [])
    if not story.bonds_passed:
        return prompt
    cells = [cell for cell in all_cells(story.game) if cell.part is Part.BONDS]
    screen = Screen(
        "count_bonds_held",
        _("How many bonds does each hold?"),
        (_("Not every purchase was entered."),),
        score_sheet(story, cells),
        notice=prompt.screen.notice,
    )
    enter = partial(enter_cells, session, cells)
    return Prompt(
        screen, prompt.onward, Action(_("Enter bonds"), enter), typed=lambda text, _cursor: enter().type(text)
    )


def _laying_out(step: CountStep) -> Prompt:
    session = step.session
    if step.by_hand:
        line = _("Counted by hand.")
    elif not step.by_camera:
        line = _("Count the cards, and enter them.")
    elif step.part is Part.MONEY:
        line = _("Spread out your money and unpaid fees, or type the amount.")
    else:
        line = _("Spread out the cards in view. If you have none, go on.")
    figure = score_sheet(session.story, step.cells)
    screen = Screen(f"count_{step.part}", step.title, (line,), figure, notice=_notice(step))
    go_on = accept(session)
    # Nobody should be scored with no money merely because nothing was laid out.
    if count.is_on_phone(session.game, step.seat):
        screen = replace(screen, lines=(_("Counted on their phone."),))
    elif step.part is Part.MONEY and not (step.by_hand or step.holding.cash):
        go_on = enter_cash(step)
    elif step.is_untouched and not step.by_camera:
        go_on = enter_count(step)

    def typed(text: str, _cursor: int) -> None:
        enter_cells(session, step.cells[:1] if step.part is Part.MONEY else step.cells).type(text)

    return Prompt(screen, go_on, Action(_("Correct"), step.offer_corrections), typed=typed)


def accept(session: GameSession) -> Action:
    """The action that goes on to the next part that is still to be laid out."""

    def place() -> Place:
        story = session.story
        steps = list(enumerate(count.steps(story.game)))
        left = (at for at, (seat, _part) in steps[story.step + 1 :] if not count.is_entered(story, seat))
        is_checked = story.bonds_passed or sheet_doubts(story) or count.still_counting(story.game)
        step = next(left, len(steps) if is_checked else None)
        return story.at(Phase.FINALE) if step is None else story.at(Phase.COUNT, step)

    label = _("That is right") if place().phase is Phase.COUNT else phase_name(Phase.FINALE)
    return Action(label, lambda: session.reach(place()))


def enter_count(step: CountStep) -> Action:
    return Action(_("Enter the count"), partial(step.enter, accept(step.session).run))


def enter_cash(step: CountStep) -> Action:
    return Action(_("Type the cash"), partial(enter_cells, step.session, step.cells[:1]))


def _doubt(story: Story) -> Notice | None:
    return next((doubt.notice for doubt in sheet_doubts(story)), None)


def _notice(step: CountStep) -> Notice | None:
    session = step.session
    # A question about an earlier player's cards waits for the check at the end.
    for doubt in sheet_doubts(session.story):
        if any(cell in step.cells for cell in doubt.cells):
            return doubt.notice
    if differs := _money_doubt(step):
        return Notice(differs, Tone.BAD)
    if step.by_camera and not step.by_hand:
        if unclear := sum(card.name is None for card in step.cards):
            text = ngettext(
                "{count} card is unclear and not counted. Move it, or correct the count.",
                "{count} cards are unclear and not counted. Spread them, or correct the count.",
                unclear,
            )
            return Notice(text.format(count=unclear), Tone.BAD)
        if count.is_being_gathered(session.story, session.camera_view):
            return Notice(_("Cards were taken away, and still count. If they should not, correct it."))
    if not session.story.step and step.is_untouched and (due := _left_over(session)):
        return Notice(joined(" ", due), Tone.PLAIN)
    if step.by_camera and not step.by_hand and step.earlier:
        text = ngettext(
            "{count} card from before is still there, and is not counted again.",
            "{count} cards from before are still there, and are not counted again.",
            step.earlier,
        )
        return Notice(text.format(count=step.earlier))
    return None


def _left_over(session: GameSession) -> list[str]:
    """What a table that came to the count with no press may have missed."""
    game = session.game
    if session.now.told >= session.story.place:
        return []
    has_bonds = session.story.bonds_passed or any(map(game.bonds, game.setup.seats))
    due = [*_unsettled(session), *([interest_by_the_bond(session)] if has_bonds else [])]
    return (
        [_("Some investors were never entered. The menu can correct that.")] if game.lacks_investors else due
    )


def _unsettled(session: GameSession) -> list[str]:
    due = joined(" ", (duty for _company, duty in unsettled(session)))
    return [_("Only if not settled yet: {duties}").format(duties=due)] if due else []


def _money_doubt(step: CountStep) -> str:
    if step.part is not Part.MONEY:
        return ""
    game = step.session.game
    fees, bonds = count.holding_of(step.session.story, step.cards).fees_owed, count.bonds_in(step.cards, game)
    if fees and fees != step.holding.fees_owed:
        return _("The camera sees {fees} in fees.").format(fees=money(fees))
    if bonds and bonds != game.holding(step.seat).bonds:
        return _("Bonds in view: {count}. If the sheet is wrong, correct its cell.").format(count=bonds)
    return ""
