"""Supply: what lies on each pile."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from table_assistant.core.cards import Card
from table_assistant.core.language import _, joined
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import FACE_DOWN, UNREAD, PileSeen
from table_assistant.rules.ledger.piles import cards_in_piles, pile_names
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import SHARES_A_COMPANY
from table_assistant.screens.ledger.words import card_row, listed
from table_assistant.screens.pages import Action, Choice, Item
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.tracking.piles import are_known, recorded, total, with_noted_backs


def with_pile_entry(session: GameSession, prompt: Prompt) -> Prompt:
    game = session.game
    if total(with_noted_backs(game)):
        prompt = with_piles(game, prompt.with_lines(_count_line(game)))
        prompt = prompt.with_values(
            {f"pile:{p.pile}": partial(_edit, session, p.pile) for p in with_noted_backs(game)}
        )
    elif session.camera.sees_lanes(game):
        prompt = prompt.with_lines(*prompt.screen.lines, _("Spread each pile in a row from its bid track."))
    return (
        replace(prompt, extra=enter_piles(session))
        if are_known(game)
        else replace(prompt, onward=enter_piles(session))
    )


def with_piles(game: Game, prompt: Prompt) -> Prompt:
    rows = tuple(
        GridRow(
            (joined(": ", (str(p.pile), _face_up(p))), str(p.cards.get(FACE_DOWN, 0))),
            tone=_tone(p),
            key=f"pile:{p.pile}",
        )
        for p in with_noted_backs(game)
    )
    # Several lines would stand beside the table and squeeze it.
    screen = replace(prompt.screen, lines=prompt.screen.lines[:1], figure=Grid(("", _("Face down")), rows))
    return replace(prompt, screen=screen).saying(screen.notice or _notice(game))


def enter_piles(session: GameSession) -> Action:
    """Opens the list of piles. It stays open through Demand, which the last card dealt may begin."""

    def finish() -> None:
        session.stack.clear()
        if session.game.phase is Phase.SUPPLY:
            onward(session).run()

    def screen() -> Screen:
        return Screen("ledger_piles", _("What lies on the piles?"), notice=_notice(session.game))

    def items() -> list[Item]:
        game, known = session.game, are_known(session.game)
        label = _("Done") if known else _("Go on without the rest")
        done = Row("done", label, _count_line(game), tone=Tone.GOOD if known else Tone.WARN)
        return [
            Item(done, finish, verb=_("Done")),
            *(_item(session, pile) for pile in with_noted_backs(game)),
        ]

    page = Choice(screen, items, stands=lambda: session.game.phase in (Phase.SUPPLY, Phase.DEMAND))
    return Action(_("Enter piles"), partial(session.stack.open, page))


def _face_up(pile: PileSeen) -> str:
    return listed({name: count for name, count in pile.cards.items() if name != FACE_DOWN})


def _tone(pile: PileSeen) -> Tone:
    return Tone.WARN if pile.unsure or pile.cards.get(UNREAD) else Tone.PLAIN


def _count_line(game: Game) -> str:
    return _("{seen} of {dealt} cards are on record.").format(
        seen=total(with_noted_backs(game)), dealt=cards_in_piles(game)
    )


def _notice(game: Game) -> Notice | None:
    if any(pile.unsure for pile in with_noted_backs(game)):
        return Notice(_("A card lies between two piles. Straighten them."))
    if total(with_noted_backs(game)) > cards_in_piles(game):
        return Notice(_("That is more cards than were dealt. Clear the others away."))
    return None


def _item(session: GameSession, pile: PileSeen) -> Item:
    label = _("Pile {pile}: {cards}") if _face_up(pile) else _("Pile {pile}")
    value = _("{count} face down").format(count=pile.cards.get(FACE_DOWN, 0))
    row = Row(
        f"pile:{pile.pile}", label.format(pile=pile.pile, cards=_face_up(pile)), value, tone=_tone(pile)
    )
    return Item(row, partial(_edit, session, pile.pile), verb=_("Change"))


def _edit(session: GameSession, pile: int) -> None:
    def cards() -> Mapping[Card, int]:
        return recorded(session.game)[pile - 1].cards

    def store(new: dict[Card, int]) -> None:
        # A card that is entered takes the place of one that the camera could not name.
        added = sum(new.values()) - sum(cards().values())
        new[UNREAD] = max(0, new.get(UNREAD, 0) - max(0, added))
        session.do(PileSeen(pile, dict(+Counter(new)), by_hand=bool(sum(new.values()))))

    names = [FACE_DOWN, *(name for name in pile_names(session.game) if name not in (FACE_DOWN, UNREAD))]
    screen = Screen("ledger_pile", _("What lies on pile {pile}?").format(pile=pile))
    session.stack.open(CardsEditor(screen, names, cards, store))


class CardsEditor(Choice):
    """A count for each kind of card. NEXT adds one, since most rows stay at none, one or two."""

    def __init__(
        self,
        screen: Screen | Callable[[], Screen],
        names: Sequence[Card],
        cards: Callable[[], Mapping[Card, int]],
        store: Callable[[dict[Card, int]], object],
    ) -> None:
        super().__init__(screen, self._rows)
        self._names, self._cards, self._store = names, cards, store

    def type(self, text: str) -> None:
        if 1 <= self.cursor <= len(self._names) and len(text) == 1 and text in "0123456789":
            self._set(self._names[self.cursor - 1], int(text))

    def _set(self, name: Card, count: int) -> None:
        if 0 <= count <= SHARES_A_COMPANY and count != self._cards().get(name, 0):
            self._store(dict(+Counter({**self._cards(), name: count})))

    def _rows(self) -> list[Item]:
        cards = self._cards()

        def item(name: Card) -> Item:
            def change(step: int = 1) -> None:
                self._set(name, cards.get(name, 0) + step)

            return Item(card_row(name, str(cards.get(name, 0))), change, change, _("Add one"))

        done = Item(Row("done", _("Done"), tone=Tone.GOOD), self.close, verb=_("Done"))
        again = Item(Row("clear", _("Start again")), lambda: self._store({}), verb=_("Clear"))
        return [done, *map(item, self._names), again]
