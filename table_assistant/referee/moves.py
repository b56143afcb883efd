"""This round's Booms and Busts, as a list that can be edited."""

from collections.abc import Callable

from table_assistant.language import _
from table_assistant.names import COMPANIES
from table_assistant.referee.desk import Desk
from table_assistant.referee.differences import MOST_STORIES, action_stories, story_row
from table_assistant.referee.pages import Item, ListPage, pick
from table_assistant.referee.screen import Row, Screen, Tone
from table_assistant.referee.wording import card_played, company_name, money, move_made, outcome
from table_assistant.rules.events import Event, Moved, MoveWithdrawn
from table_assistant.rules.game import Game
from table_assistant.rules.market import Journey, move


def pick_company(desk: Desk, then: Callable[[str], object]) -> None:
    prices = desk.game.prices
    options = [(Row(c, company_name(c), money(prices[c]), company=c), c) for c in COMPANIES]
    pick(desk, Screen("pick_company", _("Which company?")), options, then)


def way_taken(game: Game, company: str, journey: Journey) -> str:
    track = game.setup.tracks[company]
    way = _("{start} to {end}").format(
        start=money(track.price(journey.start)), end=money(track.price(journey.end))
    )
    return f"{way} · {outcome(journey)}" if journey.payouts else way


def pick_steps(desk: Desk, company: str, choices: list[int], then: Callable[[int], object]) -> None:
    game = desk.game
    track, start = game.setup.tracks[company], game.after_action(game.round)[company]
    options = [
        (Row(f"{n:+}", card_played(n, game.rules), way_taken(game, company, move(track, start, n))), n)
        for n in choices
    ]
    title = _("What moved {company}?").format(company=company_name(company))
    pick(desk, Screen("pick_move", title), options, then)


def record_by_hand(desk: Desk, company: str, *happened: Event) -> None:
    """The marker may not have followed yet, and must not be read as moving back."""
    desk.do(*happened)
    if seen := desk.sight.markers(desk.game).get(company):
        desk.sight.held_markers[company] = seen


def add_move(desk: Desk) -> None:
    steps = desk.game.rules.action_steps
    choices = [steps, -steps, *([1, -1] if desk.game.able("nudges_price") else [])]

    def chosen(company: str) -> None:
        pick_steps(desk, company, choices, lambda n: record_by_hand(desk, company, Moved(company, n)))

    pick_company(desk, chosen)


class MovesPage(ListPage):
    def describe(self) -> Screen:
        return Screen("moves", _("This round's Booms and Busts"))

    def items(self) -> list[Item]:
        game = self.desk.game

        def item(index: int) -> Item:
            made, journey = told[index]
            label = f"{company_name(made.company)}: {move_made(made, game.rules)}"
            row = Row(f"move:{index}", label, way_taken(game, made.company, journey), company=made.company)
            return Item(row, lambda: self.edit_move(index), verb=_("Change"))

        told = game.action(game.round)
        add = Item(Row("add", _("Add a move")), lambda: add_move(self.desk))
        return [add, *map(item, range(len(told))), Item(Row("done", _("Done"), tone=Tone.GOOD), self.close)]

    def edit_move(self, index: int) -> None:
        game = self.desk.game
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
        pick(self.desk, screen, options, lambda happened: record_by_hand(self.desk, made.company, *happened))
