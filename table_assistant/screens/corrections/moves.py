"""This round's Booms and Busts, as a list that can be edited."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event, Moved, MoveWithdrawn
from table_assistant.rules.game import Game
from table_assistant.rules.market import MarkerMove, move
from table_assistant.screens.pages import Choice, Item, pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import card_played, company_name, move_made, outcome
from table_assistant.tracking.card_plays import Play, plays

MOST_PLAYS = 3  # offered at once


def pick_company(session: GameSession, then: Callable[[str], object]) -> None:
    prices = session.game.prices
    shown = {c: "?" if c in session.now.unpriced else money(prices[c]) for c in COMPANIES}
    options = [(Row(c, company_name(c), shown[c], company=c), c) for c in COMPANIES]
    pick(session.stack, Screen("pick_company", _("Which company?")), options, then)


def way_taken(game: Game, company: str, way: MarkerMove) -> str:
    track = game.setup.tracks[company]
    text = _("{start} to {end}").format(start=money(track.price(way.start)), end=money(track.price(way.end)))
    return joined(" · ", (text, outcome(way))) if way.payouts else text


def play_row(game: Game, play: Play) -> Row:
    cards = joined(", ", (card_played(steps, game.rules) for steps in play.moves))
    return Row("story:" + ",".join(f"{steps:+}" for steps in play.moves), cards, outcome(play.move))


def pick_steps(session: GameSession, company: str, choices: list[int], then: Callable[[int], object]) -> None:
    game = session.game
    track, start = game.setup.tracks[company], session.story.starts[company]
    options = [
        (Row(f"{n:+}", card_played(n, game.rules), way_taken(game, company, move(track, start, n))), n)
        for n in choices
    ]
    title = _("What moved {company}?").format(company=company_name(company))
    pick(session.stack, Screen("pick_move", title), options, then)


def add_move(session: GameSession, company: str = "") -> None:
    steps = session.game.rules.action_steps
    choices = [steps, -steps, *([1, -1] if session.game.able("nudges_price") else [])]
    if company:
        pick_steps(session, company, choices, lambda n: session.do(Moved(company, n)))
    else:
        pick_company(session, partial(add_move, session))


def edit_moves(session: GameSession) -> None:
    def items() -> list[Item]:
        game = session.game
        listed = [Item(Row("add", _("Add a move")), partial(add_move, session))]
        for index, (made, way) in enumerate(game.action(game.round)):
            label = joined(": ", (company_name(made.company), move_made(made, game.rules)))
            row = Row(f"move:{index}", label, way_taken(game, made.company, way), company=made.company)
            listed.append(Item(row, partial(edit_move, session, index), verb=_("Change")))
        return [*listed, Item(Row("done", _("Done"), tone=Tone.GOOD), lambda: page.close())]

    page = Choice(Screen("moves", _("This round's Booms and Busts")), items)
    session.stack.open(page)


def edit_move(session: GameSession, index: int) -> None:
    game = session.game
    (made, way), moves = game.action(game.round)[index], game.round.moves

    def replaced(*steps: int) -> list[Event]:
        # Moves are only ever appended, so the later ones are taken off and put back in order.
        withdrawn = [MoveWithdrawn(index)] * (len(moves) - index)
        return [*withdrawn, *(Moved(made.company, n) for n in steps), *moves[index + 1 :]]

    alike = (play for play in plays(game, made.company, way.start) if play.move.end == way.end)
    others = [play for play in alike if play.move.payouts != way.payouts]
    options = [(play_row(game, play), replaced(*play.moves)) for play in others[:MOST_PLAYS]]
    options.append((Row("remove", _("Remove this move"), tone=Tone.WARN), replaced()))
    title = _("What happened to {company}?").format(company=company_name(made.company))
    screen = Screen("edit_move", title, (way_taken(game, made.company, way),))
    pick(
        session.stack,
        screen,
        options,
        lambda told: session.do(*told),
        stands=lambda: session.game.round.moves == moves,
    )
