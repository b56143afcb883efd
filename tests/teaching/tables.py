"""Simulated tables for the wizard and the profile store to learn."""

from dataclasses import replace
from functools import cache

from table_assistant.rules.tables import Rules
from table_assistant.screens.teaching.batches import BASE_BATCHES, batch_cards
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import Look, in_frame, render
from table_assistant.simulator.view.scene import Scene
from table_assistant.vision.lesson import CardLesson, Photo

SIZE = (1280, 720)


def laid_out(names, look=None, side="standard", cards=None):
    """A photo of one row of cards beside the board, as the truth of a lesson."""
    look = look or Look()
    cards = cards or layout.spread(names)
    photo = Photo(f"{names[0].replace('/', '-')}.png", render(Scene(side, cards=cards), look, SIZE, shot=9))
    return tuple(CardLesson(card.name, photo, in_frame(card.corners, look, SIZE)) for card in cards)


@cache
def true_lesson(look=None, side="standard", batches=BASE_BATCHES):
    """What an owner would show the wizard: the board, the set-up position and a photo a batch."""
    lesson = make_lesson(look, SIZE, side=side, cards=())
    cards = (card for batch in batches for card in laid_out(batch_cards(batch, Rules()), look, side))
    return replace(lesson, pieces=lesson.pieces[:1], cards=tuple(cards))
