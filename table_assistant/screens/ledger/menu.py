"""The books' part of the menu: adjust the books, or close them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from table_assistant.core.cards import Card
from table_assistant.core.language import Text, _, joined
from table_assistant.core.money import money
from table_assistant.rules.events import LedgerClosed
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import (
    ADJUSTABLE,
    GOODS,
    BooksAdjusted,
)
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.menu import ask_note, pick_player
from table_assistant.screens.keypads import NumberPad
from table_assistant.screens.ledger.piles import enter_piles
from table_assistant.screens.ledger.words import card_row, player_row
from table_assistant.screens.pages import Choice, Item, confirm, pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of

MOST_CARDS_AT_ONCE = 5
IN_DOLLARS = ("cash", "fees_owed")


def _item_row(item: str) -> Row:
    return (
        Row(item, _("Cash") if item == "cash" else _("Fees owed"))
        if item in IN_DOLLARS
        else card_row(Card(item))
    )


def adjustment_rows(game: Game) -> list[Row]:
    def row(number: int, made: BooksAdjusted) -> Row:
        what = _item_row(made.item).label
        change = ("+" if made.change > 0 else "-") + (money if made.item in IN_DOLLARS else str)(
            abs(made.change)
        )
        detail = _("round {round}, {what}").format(round=number, what=what)
        return player_row(
            game,
            made.player,
            Text.of("{detail} ({note})").format(detail=detail, note=made.note) if made.note else detail,
            change,
        )

    rows = [row(number, made) for number, made in books_of(game).adjustments]
    return [replace(one, key=f"adjustment:{index}") for index, one in enumerate(rows)]


def adjustments_item(session: GameSession) -> list[Item]:
    rows = adjustment_rows(session.game)
    page = Choice(Screen("ledger_adjustments", _("Adjustments to the books")), list(map(Item, rows)))
    row = Row("adjustments", _("Adjustments to the books"), str(len(rows)))
    return [Item(row, partial(session.stack.open, page))] if rows else []


def _adjust(session: GameSession, seat: int, item: str) -> None:
    """Asks for a change to the books. It is no total, so that the screen need not say what they have."""

    def noted(change: int, note: str) -> None:
        session.stack.clear()
        if change and session.do(BooksAdjusted(seat, item, change, note)):
            session.stack.tell(_("The books are adjusted."), Tone.GOOD)

    def dollars(sign: int) -> None:
        screen = Screen("ledger_adjust_amount", _("How much?"))
        session.stack.open(
            NumberPad(session.stack, screen, lambda amount: ask_note(session, partial(noted, sign * amount)))
        )

    title = joined(": ", (name_of(session.game, seat), _item_row(item).label))
    if item in IN_DOLLARS:
        signs = [
            (Row("more", _("More than the books have")), 1),
            (Row("less", _("Less than the books have")), -1),
        ]
        pick(session.stack, Screen("ledger_adjust_sign", title), signs, dollars)
        return
    changes = [change for change in range(MOST_CARDS_AT_ONCE, -MOST_CARDS_AT_ONCE - 1, -1) if change]
    screen = Screen("ledger_adjust_cards", title, (_("How many cards more, or fewer, than the books have?"),))
    options = [(Row(f"{change:+}", f"{change:+}"), change) for change in changes]
    pick(session.stack, screen, options, lambda change: ask_note(session, partial(noted, change)), "+1")


def _pick_item(session: GameSession, seat: int) -> None:
    items = [item for item in ADJUSTABLE if session.game.setup.commodities or item not in GOODS]
    screen = Screen(
        "ledger_adjust", _("What differs for {player}?").format(player=name_of(session.game, seat))
    )
    pick(session.stack, screen, [(_item_row(item), item) for item in items], partial(_adjust, session, seat))


def _close_ledger(session: GameSession) -> None:
    lines = (_("The game goes on. What the books hold so far is kept for the end."),)
    screen = Screen("ledger_close", _("Stop keeping the books?"), lines)
    confirm(session.stack, screen, _("Yes, go on with the guide"), lambda: session.do(LedgerClosed()))


def menu_items(session: GameSession) -> list[Item]:
    game = session.game
    if not game.keeps_books or game.phase is Phase.FINALE:
        return []

    def item(key: str, label: str, run: Callable[[], object]) -> Item:
        def choose() -> None:
            session.stack.clear()
            run()

        return Item(Row(key, label), choose)

    close = [item("close_ledger", _("Stop keeping the books"), partial(_close_ledger, session))]
    piles = enter_piles(session)
    return [
        *([item("piles", piles.label, piles.run)] if game.phase in (Phase.SUPPLY, Phase.DEMAND) else []),
        item(
            "adjust_books", _("Adjust the books"), lambda: pick_player(session, partial(_pick_item, session))
        ),
        *adjustments_item(session),
        *(close if game.phase is not Phase.COUNT else []),
    ]
