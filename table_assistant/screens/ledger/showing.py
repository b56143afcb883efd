"""The page on which everybody lays cards at once, and one player's part of it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from table_assistant.core.inputs import Press, Tap
from table_assistant.core.language import _, ngettext
from table_assistant.rules.events import Advanced, Event
from table_assistant.rules.ledger.events import HALF_SALES, Laid
from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.editor import CardsEditor
from table_assistant.screens.ledger.laying import Laying
from table_assistant.screens.ledger.looking import can_look, left_lying
from table_assistant.screens.ledger.words import listed, player_row
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.phases.page import PhaseList, PhasePage, RoundPage
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import money, name_of


def payment(dollars: int) -> str:
    if not dollars:
        return ""
    text = _("gets {money}") if dollars > 0 else _("pays {money}")
    return text.format(money=money(abs(dollars)))


class LaidEditor(CardsEditor):
    """While it is open, cards in view that are nobody's by their place are this player's."""

    passive = True

    def __init__(self, laying: Laying, seat: int) -> None:
        super().__init__()
        self.session = laying.session
        self.laying, self.seat = laying, seat

    def describe(self) -> Screen:
        game = self.session.game
        title = _("What does {player} sell?") if game.phase is Phase.SELLING else _("What does {player} lay?")
        by_camera = can_look(self.session) and self.laying.lanes() is None
        lines = [_("Lay the cards in the card area, or add them here.")] if by_camera else []
        if dollars := self.laying.dollars(self.seat):
            text = _("The bank pays {money}.") if dollars > 0 else _("The bank takes {money}.")
            lines = [text.format(money=money(abs(dollars)))]
        return Screen("ledger_laid", title.format(player=name_of(game, self.seat)), tuple(lines))

    def names(self) -> list[str]:
        return self.laying.names()

    def cards(self) -> Mapping[str, int]:
        return self.laying.cards(self.seat)

    def store(self, cards: dict[str, int]) -> None:
        limit = self.session.game.rules.half_sales
        if limit and sum(cards.get(name, 0) for name in HALF_SALES) > limit:
            text = ngettext("{count} half sale a turn.", "{count} half sales a turn.", limit)
            self.session.stack.tell(text.format(count=limit))
        else:
            self.session.do(Laid(self.seat, cards, by_hand=True))

    def watch(self) -> None:
        strays, old = self.laying.strays(), self.laying.laid(self.seat)
        if strays and not old.by_hand and (new := self.laying.read(self.seat, strays)) != old:
            self.session.do(new, quietly=True)

    def finish(self) -> None:
        """Done vouches for what the list says."""
        old = self.laying.laid(self.seat)
        if not old.by_hand and (old.unsure or self.laying.strays()):
            self.session.do(replace(old, unsure=False, by_hand=True))
        self.close()

    def close(self) -> None:
        if self.cards():
            self.session.sight.spent_cards += self.laying.strays()
        super().close()


class ShowingPage(PhaseList, RoundPage):
    """One press says that everybody has laid what they have to."""

    def __init__(self, session: GameSession) -> None:
        super().__init__(session)
        self.laying = Laying(session)
        self.correcting = False

    @property
    def is_list(self) -> bool:
        """While the camera does the entering, a table shows all five players where a list would scroll."""
        return self.correcting or not self.laying.lanes() or bool(self.laying.strays())

    def actions(self) -> dict[Press, Action]:
        return (
            super().actions() if self.is_list else PhasePage.actions(self) | {Press.NEXT: self.confirmation()}
        )

    def anything_laid(self) -> bool:
        return any(map(self.laying.cards, self.game.setup.seats))

    def confirmation(self) -> Action:
        return self.onward() if self.anything_laid() else Action(self.nobody(), self.finish)

    def extra(self) -> Action:
        return self.sort_out() or Action(_("Correct"), lambda: setattr(self, "correcting", True))

    def tap(self, tap: Tap) -> None:
        if self.is_list:
            super().tap(tap)

    def screen(self) -> Screen:
        screen = super().screen()
        if self.is_list:
            return screen
        rows = tuple(
            GridRow((row.label, row.value), colour=row.colour, tone=row.tone)
            for row in screen.rows
            if row.colour
        )
        if not rows:
            return replace(screen, rows=())
        # Several lines would stand beside the table and squeeze it.
        lines = (" ".join(screen.lines),) if screen.lines else ()
        return replace(screen, lines=lines, rows=(), cursor=0, figure=Grid((), rows))

    def nobody(self) -> str:
        """What Done means while nothing is laid."""
        return _("Nobody has any")

    def following(self) -> Event:
        return Advanced()

    def where(self, by_place: str) -> tuple[str, ...]:
        return (by_place,) if self.laying.lanes() else ()

    def watch_table(self) -> None:
        self.laying.watch()
        for page in self.session.stack.opened:
            page.watch()

    def items(self) -> list[Item]:
        game, laying = self.game, self.laying

        def item(seat: int) -> Item:
            tone = Tone.WARN if laying.laid(seat).unsure else Tone.PLAIN
            row = player_row(game, seat, listed(laying.cards(seat)), payment(laying.dollars(seat)), tone)
            return Item(row, partial(self.session.stack.open, LaidEditor(laying, seat)), verb=_("Change"))

        label = _("Done") if self.anything_laid() else self.nobody()
        done = Item(Row("done", label, tone=Tone.GOOD), self.finish, verb=self.onward().label)
        skip = Item(Row("skip", _("Go on without recording"), tone=Tone.QUIET), self.leave, verb=_("Skip"))
        return [done, *map(item, game.turn_order), skip]

    def notice(self) -> Notice | None:
        laying = self.laying
        if laying.strays():
            return Notice(_("Whose cards are those? Choose the player."))
        for seat in self.game.turn_order:
            if laying.laid(seat).unsure:
                text = _("{player}'s cards are not all clear. Spread them out, or enter them.")
                return Notice(text.format(player=name_of(self.game, seat)))
        if left_lying(self.session, laying.names()):
            return Notice(_("Cards from before are still there. They count only if laid again."), Tone.PLAIN)
        return super().notice()

    def finish(self) -> None:
        self.leave(self.laying.settlement())

    def leave(self, *before: Event) -> None:
        self.laying.spend()
        if self.session.do(*before, self.following()):
            self.session.sight.release()
