"""All that one seat's phone shows. It is a function of the game and the seat, and keeps nothing."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.events import BondsBought, Event, PlayersChanged
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.screens.keypads import LONGEST_NAME, refusal_of
from table_assistant.screens.phases.bonds import bond_terms
from table_assistant.screens.phone.books import book_panels
from table_assistant.screens.phone.count import count_panels
from table_assistant.screens.phone.panels import Form, Panel, Refused
from table_assistant.screens.records import is_person
from table_assistant.tracking.story import Story


class SeatPage:
    def __init__(
        self,
        story: Story,
        seat: int,
        *,
        reads_cards: bool = False,
        can_draw: Callable[[str], bool] = lambda _character: True,
    ) -> None:
        self._story, self._seat, self._can_draw, self._form = story, seat, can_draw, Form()
        self.panels = tuple(self._panels(reads_cards))

    def events_for(self, key: str, value: str) -> Sequence[Event]:
        """The events that a control sets off. Raises Refused, also if the control has gone."""
        if key not in self._form.effects:
            raise Refused(_("The game has moved on. Please look again."))
        return self._form.effects[key](value)

    def _panels(self, reads_cards: bool) -> Iterator[Panel]:
        story, seat, game = self._story, self._seat, self._story.game
        is_playing = seat in game.seats
        if is_playing and game.phase is Phase.COUNT:
            yield from count_panels(self._form, story, seat, reads_cards=reads_cards)
        if (
            is_playing
            and Phase.BONDS in round_phases(game.setup)
            and story.at(Phase.BONDS) <= story.place < story.at(Phase.ACTION)
        ):
            yield self._bonds(game)
        if is_playing and game.keeps_books:
            yield from book_panels(self._form, story, seat)
        name = game.setup.players[seat].name
        field = self._form.text("name", _("Name"), name, LONGEST_NAME, self._named)
        is_settled = is_person(name) or game.phase not in (Phase.INVESTORS, Phase.SETUP)
        yield Panel("name", _("What is your name?"), controls=(field,), is_folded=is_settled)

    def _bonds(self, game: Game) -> Panel:
        seat, number = self._seat, game.round_number
        bought = game.round.bonds.get(seat, 0)
        count = self._form.count(
            f"bonds/{number}",
            _("Bonds"),
            bought,
            game.rules.bond_limit,
            lambda new: [BondsBought(seat, new, number)],
            "card/bond/1",
        )
        line = _("You pay {money}, and hold {count} in all.").format(
            money=money(bought * game.setup.bond_price), count=game.bonds(seat)
        )
        return Panel(
            f"bonds/{number}",
            bond_terms(game.setup),
            (line,),
            (count,),
            is_folded=game.phase is not Phase.BONDS,
        )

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
