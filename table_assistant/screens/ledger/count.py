"""The final count, begun from the books and checked against them."""

from dataclasses import replace

from table_assistant.core.language import _, ngettext
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.account import Account
from table_assistant.rules.ledger.books import books_before
from table_assistant.rules.scoring import Holding
from table_assistant.screens.corrections.count import CountStep
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.count import accept, enter_count
from table_assistant.screens.phases.page import Prompt
from table_assistant.screens.screen import Grid, GridRow, Notice, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name
from table_assistant.tracking import count
from table_assistant.tracking.count import Part


def checked_count(session: GameSession, prompt: Prompt) -> Prompt:
    story = session.story
    if not count.current(story):
        return prompt
    step, screen = CountStep(session), prompt.screen
    account = books_before(session.game).accounts[step.seat]
    hidden, is_laid = account.portfolio.hidden, bool(story.cards.counted.get(story.step))
    lines = [_("The count starts from the books.")]
    if step.part is Part.SHARES and hidden:
        lines.append(
            ngettext("{count} card was never shown.", "{count} cards were never shown.", hidden).format(
                count=hidden
            )
        )
    check = _("Spread out the cards to check it.") if step.by_camera else _("Check it, please.")
    lines += screen.lines if step.by_hand else [check]
    figure = screen.figure if step.part is Part.GOODS else _beside_the_books(step, account.holding)
    prompt = replace(prompt, screen=replace(screen, lines=tuple(lines), figure=figure))

    is_certain = account.cash_certain and not story.bonds_passed
    # This says only that the figures differ. What that may mean waits until the scores are out.
    doubt = (
        ""
        if _agrees(step, account)
        else _("The count differs from the books. What lies on the table counts.")
    )
    if step.part is Part.MONEY and not (is_certain or step.by_hand or is_laid):
        doubt = _("The books may have missed a payment. Please count this money.")
        prompt = replace(prompt, onward=Action(_("Type the cash"), step.type_cash))
    elif step.part is Part.SHARES:
        # Where the record is in question, so is the number of cards that it has never seen.
        lacking = hidden and not (account.portfolio.findings or _unexplained(step, account))
        prompt = (
            replace(prompt, onward=enter_count(step)) if lacking and not (step.by_hand or is_laid) else prompt
        )
    elif step.is_untouched and is_certain and not doubt:
        prompt = replace(prompt, onward=accept(session))
    is_alarm = screen.notice and screen.notice.tone is Tone.BAD
    return prompt.saying(Notice(doubt)) if doubt and not is_alarm else prompt


def _unexplained(step: CountStep, account: Account) -> int:
    """How many more ordinary cards are counted than the books know by name."""
    return sum(step.holding.shares.values()) - account.portfolio.ordinary.total()


def _beside_the_books(step: CountStep, books: Holding) -> Grid:
    counted = step.holding
    if step.part is Part.MONEY:
        figures = [
            (_("Cash"), "", money(counted.cash), money(books.cash)),
            (_("Fees owed"), "", money(counted.fees_owed), money(books.fees_owed)),
        ]
    else:
        known, seen = getattr(books, step.part), getattr(counted, step.part)
        figures = [(company_name(c), c, str(seen.get(c, 0)), str(known.get(c, 0))) for c in COMPANIES]
    rows = tuple(
        GridRow((label, *both), company=company, tone=Tone.QUIET if both == ["0", "0"] else Tone.PLAIN)
        for label, company, *both in figures
    )
    return Grid(("", _("Counted"), _("Books")), rows)


def _agrees(step: CountStep, account: Account) -> bool:
    books, counted, portfolio = account.holding, step.holding, account.portfolio
    if step.part is Part.MONEY:
        return (books.cash, books.fees_owed) == (counted.cash, counted.fees_owed)
    if step.part is Part.GOODS:
        return (books.commodities, books.tax_cards) == (counted.commodities, counted.tax_cards)
    if step.part is Part.SPLIT:
        return books.split == counted.split
    is_short = any(counted.shares.get(company, 0) < cards for company, cards in books.shares.items())
    more = _unexplained(step, account)
    # With no more than the books know, nothing has been laid out yet.
    return not is_short and (not more or portfolio.hidden <= more <= len(portfolio.unknown))
