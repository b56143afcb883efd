"""Makes the guide's screenshots and example lesson from the simulator: python -m tests.teaching.guide"""

import json
import os
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2
import pygame

from table_assistant.core.names import COMPANIES
from table_assistant.formats.lessons import lesson_document
from table_assistant.rules.tables import Rules
from table_assistant.screens.teaching.batches import batch_cards
from table_assistant.simulator.art.edition import edition
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson, setup_scene
from table_assistant.simulator.view.render import Look, render
from table_assistant.simulator.view.scene import Piece, Scene
from table_assistant.vision.lesson import Photo, PiecesLesson
from tests.teaching.owner import Owner
from tests.teaching.tables import BASE_BATCHES, SIZE, four_photos, laid_out

GUIDE = Path(__file__).parents[2] / "calibration"
JPEG = (cv2.IMWRITE_JPEG_QUALITY, 80)
SCREENS = (
    "show",
    "found",
    "whose",
    "warning",
    "tracks-held",
    "cards-found",
    "menu",
    "bids-marked",
)
PRICES = {"cosmic": 7, "bottomline": 3, "leading": 5, "american": 10, "stanford": 1, "epic": 6}


def table_in_play():
    markers = tuple(Piece(f"price/{company}/{price}", "marker") for company, price in PRICES.items())
    cards = (*layout.pair_cards(0, "epic", "+4"), *layout.pair_cards(3, "cosmic", "-2"))
    return render(Scene(pieces=(*markers, Piece("round/3", "marker")), cards=cards), Look(), SIZE)


def example_lesson():
    """Laid out as the wizard asks, so that its photos serve `calibrate --photos` and `--shown` too."""
    names = [name for batch in BASE_BATCHES for name in batch_cards(batch, Rules())]
    pieces = [
        replace(piece, space=piece.space.replace("round/2", "round/1")) for piece in setup_scene().pieces
    ]
    setup = Photo("set-up", render(Scene(pieces=tuple(pieces)), Look(), SIZE))
    on = {piece.space: piece.name for piece in pieces}
    return replace(make_lesson(Look(), SIZE, cards=names), pieces=(PiecesLesson(setup, on),))


def write_example(folder):
    lesson = example_lesson()
    names = {lesson.board.photo: "1-empty.jpg", lesson.pieces[0].photo: "6-meeples.jpg"}
    names[lesson.cards[0].photo] = "5-cards.jpg"
    names |= zip(four_photos()[1:], ("2-lowest.jpg", "3-highest.jpg", "4-start.jpg"), strict=True)
    for photo, name in names.items():
        cv2.imwrite(str(folder / name), photo.image, JPEG)
    cv2.imwrite(str(folder / "table.jpg"), table_in_play(), JPEG)
    text = json.dumps(lesson_document(lesson, names.get), indent=2)
    whole_pixels = re.sub(r"\d+\.\d+", lambda number: str(round(float(number[0]))), text)
    polygon_a_line = re.sub(
        r"\[[\s\d\[\],]+\]", lambda points: json.dumps(json.loads(points[0])), whole_pixels
    )
    (folder / "lesson.json").write_text(polygon_a_line + "\n")


def write_screens(folder):
    kept = set()

    def keep(owner):
        name = owner.screen.name + ("-held" if getattr(owner.screen.figure, "magnified", None) else "")
        if name in SCREENS and name not in kept:
            pixels = pygame.surfarray.array3d(owner.surface).swapaxes(0, 1)[..., ::-1]
            cv2.imwrite(str(folder / f"{name}.jpg"), pixels, JPEG)

    lesson = example_lesson()
    with tempfile.TemporaryDirectory() as scratch:
        owner = Owner(Path(scratch, "shown"), lesson, on_screen=keep)
        owner.press("start")
        owner.hold(four_photos()[0], 4)
        owner.hold(four_photos()[1])
        kept.add("show")
        for photo in four_photos()[2:]:
            owner.hold(photo)
        owner.press("save")
        kept.add("menu")
        owner.press("counting")
        owner.hold(laid_out(batch_cards("shares", Rules()))[0].photo)
        owner.press("take", "next", "skip")
        owner.teach_bids()
        kept.add("found")

        owner = Owner(Path(scratch, "uncoloured"), lesson, on_screen=keep)
        owner.press("start")
        owner.show_board(four_photos(Look(2007)))
        owner.press(*edition(2007).design.order[:2])

        owner = Owner(Path(scratch, "by-hand"), lesson, on_screen=keep)
        owner.press("start")
        owner.photograph_board()
        owner.mark_tracks(COMPANIES[:5])
        for space in ("price/epic/10", "price/epic/1", "round/1", "round/7"):
            owner.tap_space(space)
        owner.press("next")


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    for name, write in (("example", write_example), ("screens", write_screens)):
        (GUIDE / name).mkdir(exist_ok=True)
        write(GUIDE / name)
