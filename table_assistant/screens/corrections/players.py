"""Putting the seats right during a game: names, colours, the first player, and who has gone home."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.rules.events import FirstPlayerChanged, PlayersChanged, SeatRetired, SeatsSwapped
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Player
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.menus.seats import open_seat
from table_assistant.screens.pages import pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of


def player_rows(session: GameSession, seats: list[int] | range) -> list[tuple[Row, int]]:
    players = session.game.setup.players
    return [(Row(f"player:{seat}", players[seat].name, colour=players[seat].colour), seat) for seat in seats]


def edit_player(session: GameSession, seat: int) -> None:
    def change(players: tuple[Player, ...]) -> None:
        game, seating = session.game, session.seating
        old, holders = game.setup.players, seating.holders(session.game_id)
        was_at = next((at for at, one in enumerate(old) if one.name == players[seat].name), seat)
        if was_at != seat and (holders or game.keeps_books) and game.phase is not Phase.FINALE:
            # The seats are freed first, so that no power cut leaves a phone at another player's books.
            swap = SeatsSwapped(seat, was_at)
            seating.keep(session.game_id, {})
            session.enter_own(swap, PlayersChanged(players))
            seating.keep(session.game_id, {swap.moved(at): held for at, held in holders.items()})
        elif players != old:
            session.do(PlayersChanged(players))

    open_seat(session, seat, lambda: session.game.setup.players, change)


def correct_player(session: GameSession) -> None:
    rows = player_rows(session, session.game.setup.seats)
    pick(session.stack, Screen("pick_player", _("Which player?")), rows, partial(edit_player, session))


def change_first_player(session: GameSession) -> None:
    game = session.game
    screen = Screen("first_player", _("Who is first this round?"), (_("The token passes on from there."),))
    rows, start = player_rows(session, game.seats), f"player:{game.turn_order[0]}"
    pick(session.stack, screen, rows, lambda seat: session.do(FirstPlayerChanged(seat)), start)


def retire_seat(session: GameSession) -> None:
    game = session.game

    def chosen(seat: int) -> None:
        is_leaving = seat not in game.retired
        if is_leaving and len(game.seats) <= PLAYER_COUNTS[0]:
            session.stack.tell(_("A game needs two players. The menu can end this one."))
        elif session.do(SeatRetired(seat, is_leaving)):
            text = _("{player} has left, and is not scored. Put their cards and meeple aside.")
            text = text if is_leaving else _("{player} is back, and bids from the next Supply.")
            session.stack.tell(text.format(player=name_of(game, seat)), Tone.GOOD)

    rows = [
        (Row(row.key, row.label, _("Bring back") if seat in game.retired else "", colour=row.colour), seat)
        for row, seat in player_rows(session, game.setup.seats)
    ]
    screen = Screen(
        "retire", _("Who goes home?"), (_("The rounds and the price of bonds stay as they are."),)
    )
    pick(session.stack, screen, rows, chosen)
