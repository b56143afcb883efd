"""A player's own row of the score sheet, filled in by taps, from the books or from a photo."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.language import N_, _
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.events import BondsHeld, Counted, CountState, Event, PhoneCount
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.notes import has_phone
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.screens.phone.panels import Control, ControlKind, Form, Panel
from table_assistant.screens.screen import Tone
from table_assistant.screens.sheet.cells import CASH, Cell, cells_of, item_name
from table_assistant.screens.sheet.figure import sheet_doubts
from table_assistant.tracking import count
from table_assistant.tracking.count import Part, may_be_split
from table_assistant.tracking.story import Story

ALL_PARTS = tuple(part.value for part in Part)
TITLES = {
    Part.SHARES: N_("Ordinary shares"),
    Part.SPLIT: N_("Split cards"),
    Part.GOODS: N_("Commodities and taxes"),
    Part.MONEY: N_("Money"),
}


def count_panels(form: Form, story: Story, seat: int, *, reads_cards: bool) -> Iterator[Panel]:
    game, is_done = story.game, count.is_entered(story, seat)
    own = cells_of(game, seat)
    doubts = [one.notice.text for one in sheet_doubts(story) if any(cell.seat == seat for cell in one.cells)]
    parts = tuple(part.value for part in Part)
    from_books = []
    if game.keeps_books and has_phone(game, seat):
        books = replace(books_of(game).accounts[seat].holding, bonds=0, investors=())
        from_books = [
            form.button("count/books", _("Fill it in from my books"), Counted(seat, books, True, parts))
        ]
    line = _("Your count is on the table's sheet.") if is_done else _("Count what lies in front of you.")
    yield Panel(
        "count",
        _("The count"),
        (line, *doubts),
        tuple(from_books),
        Tone.WARN if doubts or not is_done else Tone.GOOD,
    )

    def control(cell: Cell) -> Control:
        art = (
            f"company/{cell.item}"
            if cell.item in COMPANIES
            else f"card/commodity/{cell.item}"
            if cell.item in COMMODITIES
            else ""
        )
        return form.count(
            cell.key,
            item_name(cell.item),
            cell.value(game),
            cell.most(game),
            lambda new: [cell.written(game, new)],
            art,
            is_typed=cell.item == CASH,
        )

    for part, title in TITLES.items():
        cells = [cell for cell in own if cell.part is part or (cell.part, part) == (Part.BONDS, Part.MONEY)]
        photo = (
            [Control(ControlKind.PHOTO, f"photo/{part}", _("Count from a photo"), part)]
            if reads_cards
            else []
        )
        is_rare = part is Part.SPLIT and game.has_price_record and not may_be_split(story)
        if cells:
            is_folded = is_rare and not any(cell.value(game) for cell in cells)
            yield Panel(
                f"count/{part}", _(title), controls=(*map(control, cells), *photo), is_folded=is_folded
            )
    if not is_done:
        done = form.button(
            "count/done", _("That is my count"), Counted(seat, game.holdings[seat], True, parts)
        )
        yield Panel("count/done", "", controls=(done,))


def photographed(game: Game, seat: int, part: Part, names: Sequence[Card]) -> list[Event]:
    """What a photo of these cards says of one part of the count; nothing if it shows none of that part."""
    cards = Counter(name for name in names if name.kind in count.KINDS[part])
    if not cards:
        return []
    held, bonds = game.holdings[seat], count.bonds_among(cards, game)
    said: list[Event] = []
    if part is Part.MONEY and bonds and game.setup.bonds:
        said = [BondsHeld(seat, bonds)] if game.setup.has_rounds else []
        held = held if said else replace(held, bonds=bonds)
    if part is not Part.MONEY or not all(name.kind in count.KINDS[Part.BONDS] for name in cards):
        held = count.with_cards(held, part, cards, game)
    return [*said, Counted(seat, held, True, (part.value,))]


def _from_books(game: Game, seat: int) -> Holding:
    return replace(books_of(game).accounts[seat].holding, bonds=0, investors=())


def following_the_books(before: Game, after: Game) -> Iterator[Event]:
    """Brings each count that equalled its books into step with them, for its owner to confirm again."""
    is_open = after.keeps_books and after.phase is Phase.COUNT and before.notes != after.notes
    for seat in after.seats if is_open else ():
        old, new = _from_books(before, seat), _from_books(after, seat)
        if old != new and after.holdings[seat] == old and count.is_on_phone(after, seat):
            yield from (Counted(seat, new, True, ALL_PARTS), PhoneCount(seat, CountState.BEGUN))
