"""What is said aloud as a step begins. It draws only on what the table's screen shows."""

from table_assistant.core.language import N_, _, joined
from table_assistant.core.money import money
from table_assistant.rules.events import MarkerSet, Moved
from table_assistant.rules.game import Game
from table_assistant.rules.market import MarkerMove
from table_assistant.rules.phases import Phase
from table_assistant.screens.phases.table_notices import LAST_ROUND
from table_assistant.screens.screen import Screen, Standings
from table_assistant.screens.wording import company_name, move_made, name_of

OPENINGS = {
    Phase.BONDS: N_("Buy bonds. {player} is first."),
    Phase.DICE: N_("Roll the forecast dice."),
    Phase.INFORMATION: N_("Information. {player} is first player."),
    Phase.SUPPLY: N_("Supply. {player} draws first."),
    Phase.DEMAND: N_("Demand. {player} bids first."),
    Phase.ACTION: N_("Action. Booms and Busts, from {player} on."),
    Phase.SELLING: N_("Selling. {player} sells first."),
    Phase.MOVEMENT: N_("Movement. {player} reveals first."),
}


def opening(game: Game, step: int, screen: Screen, *, is_new_round: bool) -> str:
    told = []
    if is_new_round:
        told.append(_(LAST_ROUND) if game.last_round else _("Round {round}.").format(round=game.round_number))
    if game.phase in OPENINGS and not step and not (game.phase is Phase.DEMAND and game.round.bids):
        told.append(_(OPENINGS[game.phase]).format(player=name_of(game, game.turn_order[0])))
    elif isinstance(figure := screen.figure, Standings) and figure.podium:
        text = _("All is counted. The richest, with {money}: {winner}")
        told.append(text.format(money=money(figure.standings[0].total), winner=screen.title))
    else:
        told += [_sentence(screen.title), *(screen.lines if screen.name == "majority" else ())]
    return joined(" ", told)


def move_told(game: Game, made: Moved | MarkerSet, move: MarkerMove) -> str:
    price = money(game.setup.tracks[made.company].price(move.end))
    text = _("{move}: {company} goes to {price}.")
    return text.format(move=move_made(made, game.rules), company=company_name(made.company), price=price)


def _sentence(title: str) -> str:
    return title if title.endswith(("?", "!", ".")) else joined("", (title, "."))
