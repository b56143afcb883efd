"""Where the ledger joins the guide."""

from table_assistant.referee.desk import Desk
from table_assistant.referee.pages import Item, Page
from table_assistant.referee.screen import Screen
from table_assistant.rules.game import Game


def page_for(desk: Desk) -> Page | None:
    return None


def menu_items(desk: Desk) -> list[Item]:
    return []


def result_screens(game: Game) -> list[Screen]:
    return []


def result_items(desk: Desk) -> list[Item]:
    return []
