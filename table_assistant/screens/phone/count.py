"""A player's own row of the score sheet, filled in by taps, from the books or from a photo."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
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
ART = {c: f"company/{c}" for c in COMPANIES} | {kind: f"card/commodity/{kind}" for kind in COMMODITIES}
TITLES = {
    Part.SHARES: N_("Ordinary shares"),
    Part.SPLIT: N_("Split cards"),
    Part.GOODS: N_("Commodities and taxes"),
    Part.MONEY: N_("Money"),
}


def count_panels(form: Form, story: Story, seat: int, taught: Collection[Card]) -> Iterator[Panel]:
    game, own = story.game, cells_of(story.game, seat)
    is_done = game.phone_counts.get(seat) is CountState.FINISHED
    doubts = [one.notice.text for one in sheet_doubts(story) if any(cell.seat == seat for cell in one.cells)]
    begun, finished = PhoneCount(seat, CountState.BEGUN), PhoneCount(seat, CountState.FINISHED)
    whole = Counted(seat, game.holdings[seat], True, ALL_PARTS)
    done = form.button("count/done", _("That is my count"), whole, finished, is_pressed=is_done)
    from_books = []
    if game.keeps_books and has_phone(game, seat):
        books = Counted(seat, _from_books(game, seat), True, ALL_PARTS)
        from_books = [form.button("count/books", _("Fill it in from my books"), books, begun)]
    line = (
        _("Your count is on the table's sheet.") if is_done else _("Count your cards and cash, then confirm.")
    )
    tone = Tone.WARN if doubts or not is_done else Tone.GOOD
    yield Panel("count", _("The count"), (line, *doubts), tuple(from_books), tone)

    def control(cell: Cell) -> Control:
        def write(new: int) -> list[Event]:
            return [cell.written(game, new), begun]

        shown = cell.key, item_name(cell.item), cell.value(game), cell.most(game)
        if cell.item == CASH:
            return form.money(*shown, write)
        return form.count(*shown, write, ART.get(cell.item, ""))

    for part, title in TITLES.items():
        cells = [cell for cell in own if cell.part is part or (cell.part, part) == (Part.BONDS, Part.MONEY)]
        photo = Control(ControlKind.PHOTO, f"photo/{part}", _("Count from a photo"), part)
        controls = (*map(control, cells), *([photo] if can_count(taught, part) else []))
        is_rare = part is Part.SPLIT and game.has_price_record and not may_be_split(story)
        if cells:
            is_folded = is_rare and not any(cell.value(game) for cell in cells)
            yield Panel(f"count/{part}", _(title), controls=controls, is_folded=is_folded)
    yield Panel("count/done", "", controls=(done,), tone=Tone.GOOD if is_done else Tone.WARN)


def can_count(taught: Collection[Card], part: Part) -> bool:
    """Whether the cards of this part were taught, so that a photo of them can be counted."""
    return any(card.kind is count.KINDS[part][0] for card in taught)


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
    return [*said, Counted(seat, held, True, (part.value,)), PhoneCount(seat, CountState.BEGUN)]


def _from_books(game: Game, seat: int) -> Holding:
    return replace(books_of(game).accounts[seat].holding, bonds=0, investors=())


def following_the_books(before: Game, after: Game) -> Iterator[Event]:
    """Brings each count that equalled its books into step with them, for its owner to confirm again."""
    is_open = after.keeps_books and after.phase is Phase.COUNT and before.notes != after.notes
    for seat in after.seats if is_open else ():
        old, new = _from_books(before, seat), _from_books(after, seat)
        if old != new and after.holdings[seat] == old and count.is_on_phone(after, seat):
            yield from (Counted(seat, new, True, ALL_PARTS), PhoneCount(seat, CountState.BEGUN))
