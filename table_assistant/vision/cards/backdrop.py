"""What the board reader knows of a frame, which spares the card reader work and mistakes."""

from dataclasses import dataclass

from table_assistant.vision.lesson import Image


@dataclass(frozen=True, eq=False)
class Backdrop:
    # One channel, of any size, spanning the whole frame: 255 where the empty board's own print shows.
    bare: Image
    # How many times larger the board is in this frame than in the lesson's photo of it.
    scale: float = 1.0
