"""The final count, begun from the books and checked against them."""

from dataclasses import replace

from table_assistant.core.language import _, joined, ngettext
from table_assistant.core.money import money
from table_assistant.rules.ledger.account import Account
from table_assistant.rules.ledger.books import books_before
from table_assistant.rules.scoring import Holding
from table_assistant.screens.corrections.count import CountStep
from table_assistant.screens.phases.count import (
    accept,
    by_hand,
    enter_cash,
    enter_count,
    is_watched,
    uncounted,
)
from table_assistant.screens.phases.page import Prompt
from table_assistant.screens.screen import Notice, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.cells import item_name
from table_assistant.tracking import count
from table_assistant.tracking.count import Part
from table_assistant.tracking.story import Story


def checked_count(session: GameSession, prompt: Prompt) -> Prompt:
    story = session.story
    if not count.current(story):
        return prompt
    accounts = books_before(session.game).accounts
    if not is_watched(session):
        missing = [seat for seat in uncounted(story) if _has_gaps(story, accounts[seat])]
        whole = by_hand(session, missing).with_values(prompt.values)
        lacking = _("The books lack cards that were never shown, or payments. Please add them.")
        return whole.with_lines(lacking if missing else _("The count starts from the books."))
    step, screen = CountStep(session), prompt.screen
    account = accounts[step.seat]
    hidden, is_laid = account.portfolio.hidden, bool(story.cards.counted.get(story.step))
    lines = [_in_the_books(step, account.holding)]
    if step.part is Part.SHARES and hidden:
        text = ngettext("{count} card was never shown.", "{count} cards were never shown.", hidden)
        lines.append(text.format(count=hidden))
    check = _("Spread out the cards to check it.") if step.by_camera else _("Check it, please.")
    prompt = prompt.with_lines(joined(" ", (*lines, *(screen.lines if step.by_hand else [check]))))

    is_certain = account.cash_certain and not story.bonds_passed
    # This says only that the figures differ. What that may mean waits until the scores are out.
    doubt = (
        ""
        if _agrees(step, account)
        else _("The count differs from the books. What lies on the table counts.")
    )
    if step.part is Part.MONEY and not (is_certain or step.by_hand or is_laid):
        doubt = _("The books may have missed a payment. Please count this money.")
        prompt = replace(prompt, onward=enter_cash(step))
    elif step.part is Part.SHARES:
        # Where the record is in question, so is the number of cards that it has never seen.
        lacking_cards = hidden and not (account.portfolio.findings or _unexplained(step, account))
        if lacking_cards and not (step.by_hand or is_laid):
            prompt = replace(prompt, onward=enter_count(step))
    elif step.is_untouched and is_certain and not doubt:
        prompt = replace(prompt, onward=accept(session))
    is_alarm = screen.notice and screen.notice.tone is Tone.BAD
    return prompt.saying(Notice(doubt)) if doubt and not is_alarm else prompt


def _has_gaps(story: Story, account: Account) -> bool:
    return bool(account.portfolio.hidden or story.bonds_passed or not account.cash_certain)


def _unexplained(step: CountStep, account: Account) -> int:
    """How many more ordinary cards are counted than the books know by name."""
    return sum(step.holding.shares.values()) - account.portfolio.ordinary.total()


def _in_the_books(step: CountStep, books: Holding) -> str:
    shown = money if step.part is Part.MONEY else str
    known = [joined(" ", (item_name(c.item), shown(c.of(books)))) for c in step.cells if c.of(books)]
    return (
        _("The books have: {items}.").format(items=joined(", ", known))
        if known
        else _("The books have none.")
    )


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
