"""Supply: what lies on each pile."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from table_assistant.core.language import _
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import FACE_DOWN, GOODS, PILE_CARDS, UNREAD, PileSeen, piles_of
from table_assistant.rules.ledger.piles import cards_in_piles
from table_assistant.screens.ledger.editor import CardsEditor
from table_assistant.screens.ledger.looking import fresh_cards, lanes_in_view, next_step
from table_assistant.screens.ledger.words import listed
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.phases.information import SupplyPage
from table_assistant.screens.phases.page import PhaseList
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession


def pile_names(game: Game) -> list[str]:
    return [name for name in PILE_CARDS if game.setup.commodities or name not in GOODS]


def recorded(game: Game) -> list[PileSeen]:
    seen = piles_of(game.round)
    return [seen.get(pile, PileSeen(pile)) for pile in range(1, game.setup.piles + 1)]


def _total(piles: Sequence[PileSeen]) -> int:
    return sum(sum(pile.cards.values()) for pile in piles)


def _whole(game: Game, piles: Sequence[PileSeen]) -> bool:
    return _total(piles) == cards_in_piles(game.setup) and not any(pile.unsure for pile in piles)


def piles_are_known(game: Game) -> bool:
    piles = recorded(game)
    return _whole(game, piles) and not any(pile.cards.get(UNREAD) for pile in piles)


def watch_piles(session: GameSession, *, only_whole: bool = False) -> None:
    """Once every card dealt is on record, a reading with some missing is a hand, or a pile being taken."""
    game, lanes = session.game, lanes_in_view(session)
    if lanes is None:
        return
    names, old = pile_names(game), recorded(game)
    found = lanes.sort(fresh_cards(session, names))

    def read(pile: PileSeen) -> PileSeen:
        cards = Counter(card.name or UNREAD for card in found.lanes[pile.pile])
        if pile.by_hand or not cards:
            return pile
        return PileSeen(pile.pile, {n: cards[n] for n in names if cards[n]}, pile.pile in found.doubtful)

    new = [read(pile) for pile in old]
    if _total(new) > cards_in_piles(game.setup):
        # A pile's only card may have been moved to another.
        new = [pile if pile.by_hand or found.lanes[pile.pile] else PileSeen(pile.pile) for pile in new]
    if (only_whole or _whole(game, old)) and not _whole(game, new):
        return
    unread = [sum(pile.cards.get(UNREAD, 0) for pile in piles) for piles in (old, new)]
    if _whole(game, old) and unread[1] > unread[0]:
        return
    if changed := [pile for pile, before in zip(new, old, strict=True) if pile != before]:
        session.do(*changed, quietly=True)


def face_up(pile: PileSeen) -> str:
    return listed({name: count for name, count in pile.cards.items() if name != FACE_DOWN})


def _tone(pile: PileSeen) -> Tone:
    return Tone.WARN if pile.unsure or pile.cards.get(UNREAD) else Tone.PLAIN


class PileEditor(CardsEditor):
    def __init__(self, session: GameSession, pile: int) -> None:
        super().__init__()
        self.session = session
        self.pile = pile

    def describe(self) -> Screen:
        return Screen("ledger_pile", _("What lies on pile {pile}?").format(pile=self.pile))

    def names(self) -> list[str]:
        names = pile_names(self.session.game)
        shown = [name for name in names if name not in (FACE_DOWN, UNREAD)]
        return [FACE_DOWN, *shown]

    def cards(self) -> Mapping[str, int]:
        return recorded(self.session.game)[self.pile - 1].cards

    def store(self, cards: dict[str, int]) -> None:
        # A card that is entered takes the place of one that the camera could not name.
        added = sum(cards.values()) - sum(self.cards().values())
        cards[UNREAD] = max(0, cards.get(UNREAD, 0) - max(0, added))
        self.session.do(PileSeen(self.pile, dict(+Counter(cards)), by_hand=bool(sum(cards.values()))))


def pile_items(session: GameSession) -> list[Item]:
    def item(pile: PileSeen) -> Item:
        label = _("Pile {pile}: {cards}") if face_up(pile) else _("Pile {pile}")
        value = _("{count} face down").format(count=pile.cards.get(FACE_DOWN, 0))
        row = Row(
            f"pile:{pile.pile}", label.format(pile=pile.pile, cards=face_up(pile)), value, tone=_tone(pile)
        )
        return Item(row, partial(session.stack.open, PileEditor(session, pile.pile)), verb=_("Change"))

    return [item(pile) for pile in recorded(session.game)]


def count_line(game: Game) -> str:
    text = _("{seen} of {dealt} cards are on record.")
    return text.format(seen=_total(recorded(game)), dealt=cards_in_piles(game.setup))


class LedgerSupplyPage(SupplyPage):
    def watch_table(self) -> None:
        watch_piles(self.session)
        super().watch_table()

    def describe(self) -> Screen:
        screen, piles = super().describe(), recorded(self.game)
        if not _total(piles):
            if lanes_in_view(self.session):
                spread = _("Spread each pile in a row from its bid track.")
                return replace(screen, lines=(*screen.lines, spread))
            return screen
        rows = tuple(
            GridRow((f"{pile.pile}: {face_up(pile)}", str(pile.cards.get(FACE_DOWN, 0))), tone=_tone(pile))
            for pile in piles
        )
        return Screen("supply", screen.title, (count_line(self.game),), Grid(("", _("Face down")), rows))

    def notice(self) -> Notice | None:
        piles = recorded(self.game)
        if any(pile.unsure for pile in piles):
            return Notice(_("A card lies between two piles. Straighten them."))
        if _total(piles) > cards_in_piles(self.game.setup):
            return Notice(_("That is more cards than were dealt. Clear the others away."))
        return super().notice()

    def onward(self) -> Action:
        return super().onward() if piles_are_known(self.game) else self.by_hand()

    def extra(self) -> Action | None:
        return super().extra() or (self.by_hand() if piles_are_known(self.game) else None)

    def by_hand(self) -> Action:
        return Action(_("Enter piles"), lambda: next_step(self.session))


class PilesPage(PhaseList, LedgerSupplyPage):
    def describe(self) -> Screen:
        return Screen("ledger_piles", _("What lies on the piles?"))

    def onward(self) -> Action:
        return SupplyPage.onward(self)

    def items(self) -> list[Item]:
        known = piles_are_known(self.game)
        label = _("Done") if known else _("Go on without the rest")
        done = Row("done", label, count_line(self.game), tone=Tone.GOOD if known else Tone.WARN)
        return [Item(done, self.finish, verb=self.onward().label), *pile_items(self.session)]
