"""Taking part in a demo.

A visitor who moves a piece or presses a button of their own gets a second assistant, brought to the same
point. Whatever they do to it, the players can then put the table back and carry on with the first.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from table_assistant.core.archive import PRIVATE_MEMORY
from table_assistant.core.reading import Point, Reading
from table_assistant.screens.controller import Controller
from table_assistant.simulator.demo.rig import Given, Rig
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.scene import LaidCard, Mug, Piece, Scene, turned

GRASP = 20.0  # millimetres from a piece's middle within which it can be picked up
Thing = Piece | LaidCard | Mug


def thing_at(scene: Scene, point: Point) -> Thing | None:
    """The topmost thing there."""
    covers: list[Mug | LaidCard] = [*scene.mugs, *reversed(scene.cards)]
    near = (piece for piece in scene.pieces if math.dist(layout.piece_center(scene, piece), point) <= GRASP)
    return next((thing for thing in covers if thing.covers(point)), None) or next(near, None)


def carried(scene: Scene, thing: Thing, point: Point, *, drop: bool = False) -> Scene:
    """The scene with the thing at the point. A piece that is dropped settles on the nearest free space."""
    if isinstance(thing, Mug):
        return replace(scene, mugs=(Mug(point),))
    if isinstance(thing, LaidCard):
        cards = [card for card in scene.cards if card is not thing]
        return replace(scene, cards=(*cards, replace(thing, center=point)))
    others = [piece for piece in scene.pieces if piece is not thing]
    taken = {piece.space for piece in others}
    centers = {
        name: scene.pose.place(box.center)
        for name, box in layout.spaces(scene.side).items()
        if name not in taken
    }
    space = min(centers, key=lambda name: math.dist(centers[name], point))
    offset = turned((point[0] - centers[space][0], point[1] - centers[space][1]), -scene.pose.angle)
    settles = drop and math.hypot(*offset) <= 2 * GRASP
    return replace(scene, pieces=(*others, replace(thing, space=space, offset=(0, 0) if settles else offset)))


class Visit:
    """The table and the assistant as a visitor has made them."""

    def __init__(self, main: Rig, scene: Scene, new_controller: Callable[[], Controller]) -> None:
        self.scene = scene
        self._main, self._home = main, scene
        controller = new_controller()
        for given in main.history:
            if isinstance(given, Reading):
                controller.see(given)
            elif isinstance(given, tuple):
                controller.enter_from_seat(given)
            else:
                controller.press(given)
        if phones := main.controller.session.archive.recall(PRIVATE_MEMORY):
            controller.session.archive.remember(PRIVATE_MEMORY, phones)
        controller.take_requests()  # those chimes have sounded already
        self.rig = Rig(controller, main.camera, sound=main.sound, clock=main.clock)

    def give(self, given: Given) -> None:
        self.rig.give(given)
        self.rig.watch()

    def rearrange(self, scene: Scene) -> None:
        self.scene = scene
        self.rig.show(scene)

    def end(self) -> None:
        self.rig.close()
        self._main.show(self._home)
        self._main.assistant.forget_paint()
