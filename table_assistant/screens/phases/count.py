"""The count: each player lays out ordinary shares, split shares, commodities and money."""

from functools import partial

from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.tables import CARDS_A_COMMODITY, SHARES_A_COMPANY, TAX_CARDS
from table_assistant.screens import wording
from table_assistant.screens.corrections.count import CountStep
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.bonds import bonds_held
from table_assistant.screens.phases.movement import interest_by_the_bond, unsettled
from table_assistant.screens.phases.page import Prompt, next_step, onward
from table_assistant.screens.screen import Grid, GridRow, Notice, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name
from table_assistant.tracking import count
from table_assistant.tracking.card_plays import lacks_investors
from table_assistant.tracking.count import Part


def count_prompt(session: GameSession) -> Prompt:
    if not count.current(session.story):
        return bonds_held(session)
    step = CountStep(session)
    if step.by_hand:
        line = _("Counted by hand.")
    elif not step.by_camera:
        line = _("Count the cards, and enter them.")
    elif step.part is Part.MONEY:
        line = _("Spread out your money and unpaid fees, or type the amount.")
    else:
        line = _("Spread out the cards in view. If you have none, go on.")

    def typed(text: str, _cursor: int) -> None:
        if step.part is Part.MONEY and text.isascii() and text.isdecimal():
            step.type_cash().type(text)

    screen = Screen(f"count_{step.part}", step.title, (line,), _figure(step), notice=_notice(step))
    go_on = accept(session)
    # Nobody should be scored with no money merely because nothing was laid out.
    if step.part is Part.MONEY and not (step.by_hand or step.holding.cash):
        go_on = Action(_("Type the cash"), step.type_cash)
    elif step.is_untouched and not step.by_camera:
        go_on = enter_count(step)
    return Prompt(screen, go_on, Action(_("Correct"), step.offer_corrections), typed=typed)


def accept(session: GameSession) -> Action:
    story = session.story
    is_last = story.step + 1 == len(count.steps(story.game)) and not story.bonds_passed
    return onward(session) if is_last else next_step(session, _("That is right"))


def enter_count(step: CountStep) -> Action:
    return Action(_("Enter the count"), partial(step.open_tally, accept(step.session).run))


def _figure(step: CountStep) -> Grid:
    game, holding = step.session.game, step.holding
    if step.part is Part.MONEY:
        rows = [
            GridRow((_("Cash"), money(holding.cash))),
            GridRow((_("Fees owed"), money(holding.fees_owed))),
        ]
        bonds = [GridRow((_("Bonds"), str(game.sheet.players[step.seat].bonds)))] if game.setup.bonds else []
        return Grid((), (*rows, *bonds))
    tiles = (
        GridRow(
            (one.row.label, str(one.value)),
            company=one.row.company,
            tone=Tone.PLAIN if one.value else Tone.QUIET,
        )
        for one in step.counts()
    )
    return Grid((), tuple(tiles))


def _notice(step: CountStep) -> Notice | None:
    session = step.session
    if doubt := _beyond_the_box(session.game) or _money_doubt(step):
        return Notice(doubt, Tone.BAD)
    if step.by_camera and not step.by_hand:
        if unclear := sum(card.name is None for card in step.cards):
            text = ngettext(
                "{count} card is unclear and not counted. Move it, or correct the count.",
                "{count} cards are unclear and not counted. Spread them, or correct the count.",
                unclear,
            )
            return Notice(text.format(count=unclear), Tone.BAD)
        if count.is_being_gathered(session.story, session.view):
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
    due = [*unsettled(session), *([interest_by_the_bond(session)] if has_bonds else [])]
    return (
        [_("Some investors were never entered. The menu can correct that.")] if lacks_investors(game) else due
    )


def _money_doubt(step: CountStep) -> str:
    if step.part is not Part.MONEY:
        return ""
    game = step.session.game
    fees, bonds = count.holding_of(step.session.story, step.cards).fees_owed, count.bonds_in(step.cards, game)
    if fees and fees != step.holding.fees_owed:
        return _("The camera sees {fees} in fees.").format(fees=money(fees))
    if bonds and bonds != game.sheet.players[step.seat].bonds:
        return _("Bonds in view: {count}. If the record is wrong, the menu can correct it.").format(
            count=bonds
        )
    return ""


def _beyond_the_box(game: Game) -> str:
    """Names a kind of card of which more have been counted than exist."""
    held = game.holdings
    shares = {c: sum(h.shares.get(c, 0) + h.split.get(c, 0) for h in held) for c in COMPANIES}
    goods = {kind: sum(h.commodities.get(kind, 0) for h in held) for kind in COMMODITIES}
    kinds = [
        *((company_name(company), cards, SHARES_A_COMPANY) for company, cards in shares.items()),
        *((_(wording.COMMODITIES[kind]), cards, CARDS_A_COMMODITY) for kind, cards in goods.items()),
        (_("Tax"), sum(h.tax_cards for h in held), TAX_CARDS),
    ]
    text = _("That makes {count} {company} cards in all; the box has {most}.")
    return next(
        (text.format(count=cards, company=name, most=most) for name, cards, most in kinds if cards > most), ""
    )
