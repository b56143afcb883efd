"""Simulated tables for the wizard and the profile store to learn."""

from dataclasses import replace
from functools import cache

from table_assistant.rules.tables import Rules
from table_assistant.screens.teaching.batches import batch_cards
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import four_photo_scenes, make_lesson
from table_assistant.simulator.view.render import Look, in_frame, render
from table_assistant.simulator.view.scene import Piece, Scene
from table_assistant.vision.lesson import CardLesson, Photo

SIZE = (1280, 720)
BASE_BATCHES = ("companies", "shares", "forecasts")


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


@cache
def four_photos(look=None, side="standard", seed=0):
    return photographed(four_photo_scenes(side, seed), look)


def photographed(scenes, look=None):
    names = ("empty.jpg", "lowest.jpg", "highest.jpg", "start.jpg")
    return tuple(
        Photo(name, render(scene, look, SIZE, shot=shot))
        for shot, (name, scene) in enumerate(zip(names, scenes, strict=True))
    )


def moved(scene, company, space, offset=(0, 0)):
    """The scene with one company's marker, or with "round" the round marker, elsewhere or left off."""
    prefix = "round/" if company == "round" else f"price/{company}/"
    pieces = [piece for piece in scene.pieces if not piece.space.startswith(prefix)]
    return replace(scene, pieces=(*pieces, *[Piece(f"{prefix}{space}", "marker", offset)] * bool(space)))
