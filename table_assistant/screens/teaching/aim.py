"""The step that says how well the camera is aimed, and what to change."""

from statistics import median

from table_assistant.core.geometry import Polygon, sides
from table_assistant.core.language import _
from table_assistant.core.teaching import BLUR, GLARE, LIGHT, Aim
from table_assistant.screens.pages import Action
from table_assistant.screens.screen import Gauge, Notice, Outline, PhotoKind, PhotoView, Screen, Tone
from table_assistant.screens.teaching.page import LivePage, step_screen

CARD_PIXELS = (70, 50)  # across the short side: good from the first figure, and bad below the second


class AimPage(LivePage):
    """Shows the camera's picture, with gauges of its quality and advice."""

    aim: Aim | None = None

    def study(self, now: float) -> None:
        self.aim = self.teacher.measure_aim()

    def describe(self) -> Screen:
        aim = self.aim if self.is_studied else None
        shapes = [*filter(None, [aim.board]), *aim.cards] if aim else []
        outlines = tuple(Outline(shape, Tone.GOOD) for shape in shapes)
        return step_screen(
            "aim",
            _("Aim the camera"),
            _("Look straight down on the whole board. Lay one card beside it."),
            PhotoView(PhotoKind.LIVE, outlines, gauges=gauges(aim) if aim else ()),
            advice(aim) if aim else None,
        )

    def main(self) -> Action | None:
        return Action(_("Next"), self.session.advance) if self.session.source.has_photo else None


def card_pixels(cards: list[Polygon]) -> int:
    """The usual width of these cards in pixels; 0 if there are none."""
    return round(median(min(sides(card)) for card in cards)) if cards else 0


def _tone(value: float, limits: tuple[float, float]) -> Tone:
    good, bad = limits
    share = (value - good) / (bad - good)
    return Tone.GOOD if share <= 0 else Tone.WARN if share < 1 else Tone.BAD


def gauges(aim: Aim) -> tuple[Gauge, ...]:
    sharpness, pixels = max(1 - aim.blur / (2 * BLUR[1]), 0), card_pixels(aim.cards)
    size_tone = _tone(pixels, CARD_PIXELS) if pixels else Tone.QUIET
    return (
        Gauge(_("Sharpness"), f"{sharpness:.0%}", sharpness, _tone(aim.blur, BLUR)),
        Gauge(_("Light"), f"{aim.light / 255:.0%}", aim.light / 255, _tone(aim.light, LIGHT)),
        Gauge(_("Glare"), f"{aim.glare:.1%}", min(aim.glare / GLARE[1], 1), _tone(aim.glare, GLARE)),
        Gauge(_("Pixels a card"), str(pixels or "?"), min(pixels / (2 * CARD_PIXELS[0]), 1), size_tone),
    )


def card_advice(cards: list[Polygon]) -> Notice | None:
    tone = _tone(card_pixels(cards), CARD_PIXELS) if cards else Tone.GOOD
    return None if tone is Tone.GOOD else Notice(_("Cards look small. Lower the camera."), tone)


def advice(aim: Aim) -> Notice:
    """What to do about the picture's worst fault. Darkness comes before blur, which it causes."""
    cut_off = Tone.BAD if aim.is_cut_off else Tone.GOOD
    faults = [
        Notice(_("Too dark. Add a lamp, to one side."), _tone(aim.light, LIGHT)),
        Notice(_("Blurred. Focus, wipe the lens and steady the stand."), _tone(aim.blur, BLUR)),
        Notice(_("Glare. Move the lamp aside, or shade it."), _tone(aim.glare, GLARE)),
        Notice(_("The board is cut off. Move it, or raise the camera."), cut_off),
        Notice(_("No board seen. Bring all its corners into view."), Tone.GOOD if aim.board else Tone.WARN),
        *filter(None, [card_advice(aim.cards)]),
    ]
    worst = [fault for tone in (Tone.BAD, Tone.WARN) for fault in faults if fault.tone is tone]
    if worst:
        return worst[0]
    if not aim.cards:
        return Notice(_("Good. A card beside the board would show its size."), Tone.GOOD)
    return Notice(_("The picture is good."), Tone.GOOD)
