"""This round's Booms and Busts, as a list that can be edited."""

from collections.abc import Callable

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event, Moved, MoveWithdrawn
from table_assistant.rules.game import Game
from table_assistant.rules.market import Journey, move
from table_assistant.screens.corrections.markers import MOST_STORIES, action_stories, story_row
from table_assistant.screens.pages import Item, ListPage, pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import card_played, company_name, money, move_made, outcome


def pick_company(session: GameSession, then: Callable[[str], object]) -> None:
    prices = session.game.prices
    options = [(Row(c, company_name(c), money(prices[c]), company=c), c) for c in COMPANIES]
    pick(session.stack, Screen("pick_company", _("Which company?")), options, then)


def way_taken(game: Game, company: str, journey: Journey) -> str:
    track = game.setup.tracks[company]
    way = _("{start} to {end}").format(
        start=money(track.price(journey.start)), end=money(track.price(journey.end))
    )
    return f"{way} · {outcome(journey)}" if journey.payouts else way


def pick_steps(session: GameSession, company: str, choices: list[int], then: Callable[[int], object]) -> None:
    game = session.game
    track, start = game.setup.tracks[company], game.after_action(game.round)[company]
    options = [
        (Row(f"{n:+}", card_played(n, game.rules), way_taken(game, company, move(track, start, n))), n)
        for n in choices
    ]
    title = _("What moved {company}?").format(company=company_name(company))
    pick(session.stack, Screen("pick_move", title), options, then)


def record_by_hand(session: GameSession, company: str, *happened: Event) -> None:
    """The marker may not have followed yet, and must not be read as moving back."""
    session.do(*happened)
    if seen := session.sight.markers(session.game).get(company):
        session.sight.held_markers[company] = seen


def add_move(session: GameSession) -> None:
    steps = session.game.rules.action_steps
    choices = [steps, -steps, *([1, -1] if session.game.able("nudges_price") else [])]

    def chosen(company: str) -> None:
        pick_steps(session, company, choices, lambda n: record_by_hand(session, company, Moved(company, n)))

    pick_company(session, chosen)


class MovesPage(ListPage):
    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session

    def describe(self) -> Screen:
        return Screen("moves", _("This round's Booms and Busts"))

    def items(self) -> list[Item]:
        game = self.session.game

        def item(index: int) -> Item:
            made, journey = told[index]
            label = f"{company_name(made.company)}: {move_made(made, game.rules)}"
            row = Row(f"move:{index}", label, way_taken(game, made.company, journey), company=made.company)
            return Item(row, lambda: self.edit_move(index), verb=_("Change"))

        told = game.action(game.round)
        add = Item(Row("add", _("Add a move")), lambda: add_move(self.session))
        return [add, *map(item, range(len(told))), Item(Row("done", _("Done"), tone=Tone.GOOD), self.close)]

    def edit_move(self, index: int) -> None:
        game = self.session.game
        made, journey = game.action(game.round)[index]
        later = game.round.moves[index + 1 :]

        def replaced(*moves: int) -> list[Event]:
            # Moves are only ever appended, so the later ones are taken off and put back in order.
            withdrawn = [MoveWithdrawn(index)] * (len(later) + 1)
            return [*withdrawn, *(Moved(made.company, steps) for steps in moves), *later]

        others = [
            s
            for s in action_stories(game, made.company, journey.start, journey.end)
            if s.journey.payouts != journey.payouts
        ]
        options = [(story_row(game, story), replaced(*story.moves)) for story in others[:MOST_STORIES]]
        options.append((Row("remove", _("Remove this move"), tone=Tone.WARN), replaced()))
        title = _("What happened to {company}?").format(company=company_name(made.company))
        screen = Screen("edit_move", title, (way_taken(game, made.company, journey),))
        pick(
            self.session.stack,
            screen,
            options,
            lambda happened: record_by_hand(self.session, made.company, *happened),
        )
