"""All that one seat's phone shows. It is a function of the game and the seat, and keeps nothing."""

import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.language import _
from table_assistant.rules.events import Event, PlayersChanged, SealedNote
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.keypads import LONGEST_NAME, refusal_of
from table_assistant.screens.phone.books import as_of_now, audit_panels, book_panels
from table_assistant.screens.phone.count import count_panels
from table_assistant.screens.phone.panels import Form, Panel, Refused
from table_assistant.screens.phone.trading import bond_panel
from table_assistant.screens.records import is_person
from table_assistant.tracking.story import Story


class SeatPage:
    def __init__(
        self,
        story: Story,
        seat: int,
        *,
        past: int = 0,
        taught: Collection[Card] = (),
        can_draw: Callable[[str], bool] = lambda _character: True,
    ) -> None:
        self._story, self._seat, self._can_draw, self._form = story, seat, can_draw, Form()
        self.panels = tuple(self._panels(past, taught))

    def events_for(self, key: str, value: str) -> Sequence[Event]:
        """The events that a control sets off. Raises Refused, also if the control has gone."""
        if key not in self._form.effects:
            raise Refused(_("The game has moved on. Please look again."))
        said = self._form.effects[key](value)
        return [as_of_now(event, self._story) if isinstance(event, SealedNote) else event for event in said]

    def _panels(self, past: int, taught: Collection[Card]) -> Iterator[Panel]:
        story, seat, game = self._story, self._seat, self._story.game
        is_playing = seat in game.seats
        if is_playing and game.phase is Phase.COUNT:
            yield from count_panels(self._form, story, seat, taught)
        if is_playing and game.keeps_books:
            yield from audit_panels(self._form, game, seat)
        if (
            is_playing
            and Phase.BONDS in round_phases(game.setup)
            and story.at(Phase.BONDS) <= story.place < story.at(Phase.ACTION)
        ):
            yield bond_panel(self._form, game, seat, game.round_number)
        if is_playing and game.keeps_books:
            yield from book_panels(self._form, story, seat, past)
        name = game.setup.players[seat].name
        field = self._form.text("name", _("Name"), name, LONGEST_NAME, self._named)
        is_settled = is_person(name) or game.phase not in (Phase.INVESTORS, Phase.SETUP, Phase.PRICES)
        if game.phase is not Phase.FINALE:  # a result changes only at the table
            yield Panel("name", _("What is your name?"), controls=(field,), is_folded=is_settled)

    def _named(self, typed: str) -> Sequence[Event]:
        name, players = (
            " ".join(unicodedata.normalize("NFC", typed).split()),
            list(self._story.game.setup.players),
        )
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refused(_("A name has 1 to {most} characters.").format(most=LONGEST_NAME))
        for refusal in filter(None, (refusal_of(character, self._can_draw) for character in name)):
            raise Refused(refusal)
        if any(
            seat != self._seat and other.name.casefold() == name.casefold()
            for seat, other in enumerate(players)
        ):
            raise Refused(_("That name is taken."))
        if name == players[self._seat].name:
            return []
        players[self._seat] = replace(players[self._seat], name=name)
        return [PlayersChanged(tuple(players))]
