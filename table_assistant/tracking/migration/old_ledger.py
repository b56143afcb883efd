"""Works out, once, the books of a game that was played with the ledger of laid-out cards.

Today's tracker explains the rounds as a guide game's. The ledger is then taken through the same log, and
stops for the steps that only it had.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from table_assistant.core.archive import Json
from table_assistant.core.codec import decode
from table_assistant.rules.events import BookEntry, Event, Jumped, LedgerClosed
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_at
from table_assistant.rules.ledger.events import CountMended
from table_assistant.rules.phases import Phase, evening_phases, round_phases
from table_assistant.tracking.explain import Explanation, Undone, explain
from table_assistant.tracking.migration.old_books import CardsGiven, LaidBookkeeper, Settled, due_in
from table_assistant.tracking.migration.old_laying import Laying
from table_assistant.tracking.migration.repair import as_settled, honoured
from table_assistant.tracking.observations import LyingCard
from table_assistant.tracking.statements import Reached, Stepped
from table_assistant.tracking.story import Place

Happened = Event | Undone


def with_books(start: Game, lines: Iterable[Iterable[Happened]], stored: Sequence[Json]) -> Game:
    """The game at its outset, with the books as the log left them. Unless the count had begun, they close."""
    trail = [event for line in lines for event in line]
    explained = list(_explained(start, trail))
    final = explained[-1] if explained else Explanation.opening(start)
    record = replace(final.game, rounds=tuple(replace(played, entries=()) for played in final.game.rounds))
    laying = Laying(replace(record, phase=start.phase, rounds=record.rounds[:1]), _angles(stored))
    place, closed = Place.of(start.setup, 1, start.phase), None
    for event, now, goal in zip(trail, explained, _places(trail, explained), strict=True):
        if isinstance(event, LedgerClosed):
            closed = place.round, place.phase
            break
        if isinstance(event, CardsGiven):
            laying.give(event.player)
        elif _is_the_ledgers(event) and isinstance(event, BookEntry):
            laying.enter(event)
        elif isinstance(event, Undone) and place.phase is Phase.SELLING:
            laying.spend(event.seen.cards)
        laying.view = now.view
        laying.read()
        place = _go_to(laying, place, goal, record)
    game = replace(laying.game, ledger_closed=closed)
    books = books_at(game, place.round, place.phase, True, LaidBookkeeper)
    if final.story.bonds_passed:
        books = replace(books, accounts=tuple(replace(one, income_known=False) for one in books.accounts))
    if closed or not final.story.has_reached(Phase.COUNT):
        return replace(start, stored_books=books, ledger_closed=closed or (place.round, place.phase))
    # The count began from the books. Bonds and investors reach the score from the game's own record.
    holdings = tuple(replace(account.holding, bonds=0, investors=()) for account in books.accounts)
    return replace(start, stored_books=books, holdings=holdings)


def _is_the_ledgers(event: Happened) -> bool:
    return isinstance(event, BookEntry | CardsGiven | LedgerClosed) and not isinstance(event, CountMended)


def _explained(start: Game, trail: Sequence[Happened]) -> Iterator[Explanation]:
    now = Explanation.opening(start)
    for at, event in enumerate(trail):
        if isinstance(event, Undone):
            now = explain(now, [event])
        elif isinstance(event, Settled) or not _is_the_ledgers(event):
            now = honoured(as_settled(now, trail[at : at + 2]), [event])[0]
        yield now


def _angles(stored: Sequence[Json]) -> dict[LyingCard, str]:
    cards = (dict(card) for entry in stored for card in entry.get("seen", {}).get("cards", ()))
    return {decode(LyingCard, card): lie for card in cards if (lie := card.pop("lie", None))}


def _places(trail: Sequence[Happened], explained: Sequence[Explanation]) -> list[Place]:
    """Where the ledger's screen was after each event, less any guess that the tracker later took back."""
    places = list(map(_ledger_place, explained))
    for at in reversed(range(len(places) - 1)):
        match trail[at + 1 : at + 3]:
            case [Settled(), Reached(number, phase, step)]:  # one press, which ends a step of the ledger's
                setup, order = explained[at].game.setup, evening_phases(explained[at].game.setup)
                ended = (phase, 0) if step else (order[order.index(phase) - 1], 1)
                places[at] = places[at + 1] = Place.of(setup, number, *ended)
            case [Jumped() | Stepped(), *_]:
                pass
            case _:
                places[at] = min(places[at], places[at + 1])
    return places


def _ledger_place(now: Explanation) -> Place:
    """The tracker's place, unless the ledger was still waiting for cards to be laid at an earlier one."""
    story, game, told = now.story, now.game, now.told
    if story.place <= told:
        return story.place
    if game.phase is Phase.ACTION and not game.round.moves:
        return max(told, story.at(Phase.DEMAND, 1))
    is_between = game.round_number > 1 and not (story.has_reached(Phase.SUPPLY) or game.round.public)
    if not (is_between or (story.has_reached(Phase.ROUND_END) and not now.view.counting)):
        return story.place
    number = game.round_number - is_between
    if due_in(game, number, Phase.MOVEMENT):
        waiting = Place.of(game.setup, number, Phase.MOVEMENT, 1)
        if told <= waiting:
            return waiting
    is_paying = game.able("declares_dividend") or game.able("earns_variety")
    return max(told, Place.of(game.setup, number, Phase.ROUND_END)) if is_paying else story.place


def _go_to(laying: Laying, place: Place, goal: Place, final: Game) -> Place:
    """Takes the ledger to a place, closing each step on the way."""
    order, first = evening_phases(final.setup), round_phases(final.setup)[0]
    while place != goal and goal.round <= final.round_number:
        if place[:2] != goal[:2] or place.phase in (Phase.DEMAND, Phase.ROUND_END):
            laying.close()
        if place > goal or place[:2] == goal[:2]:
            place = goal
        elif place.phase is Phase.ROUND_END and place.round < goal.round:
            laying.new_round()
            place = Place.of(final.setup, place.round + 1, first)
        else:
            place = Place.of(final.setup, place.round, order[place.order + 1])
        game = laying.game
        rounds = (*game.rounds, *final.rounds[game.round_number :])[: place.round]
        laying.game, laying.step = replace(game, phase=place.phase, rounds=rounds), place.step
    laying.read()
    return place
