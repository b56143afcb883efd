"""The self-check: the real reader, with what has just been taught, on the picture in view."""

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import Reading
from table_assistant.display import theme
from table_assistant.display.emblems import short_name
from table_assistant.screens.screen import Tone
from table_assistant.vision.lesson import Photo
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher
from table_assistant.wizard.batches import card_face
from table_assistant.wizard.geometry import circle
from table_assistant.wizard.page import Button, Notice, Outline, Page
from table_assistant.wizard.session import Session
from table_assistant.wizard.sources import Album
from table_assistant.wizard.steps.base import Step

RING = 1 / 45  # of the picture's height


class CheckStep(Step):
    wants_study = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._profile = session.teach(session.lesson)
        self._watcher = Watcher(Reader(self._profile))
        self._reading: Reading | None = None

    def study(self, photo: Photo, now: float) -> None:
        if isinstance(self.session.source, Album) or self._reading is None:
            self._reading = self._watcher.reader.read(photo.image)
        else:
            self._reading = self._watcher.feed(photo.image, now, cards=True) or self._reading

    def page(self) -> Page:
        reading, photo = self._reading, self.session.source.photo
        return self.viewfinder(
            "check",
            _("Self-check"),
            _("Move a marker and lay a few cards in the card area. Save if the screen follows."),
            tiles=[self._price(company, reading) for company in COMPANIES],
            outlines=_outlines(reading, RING * photo.image.shape[0]) if reading and photo else [],
            notice=self._verdict(reading) if reading else None,
            # Saving needs no picture, so the button stays when the camera is lost.
            buttons=[self.back_button(), Button("save", _("Save"), self._save, is_main=bool(photo))],
        )

    def _price(self, company: str, reading: Reading | None) -> Button:
        prices = dict(enumerate(self.session.rules.tracks[self._profile.taught.side][company].prices, 1))
        price = prices.get(reading.markers.get(company) or 0) if reading else None
        return Button(
            company, "?" if price is None else f"${price}", caption=short_name(company), company=company
        )

    def _verdict(self, reading: Reading) -> Notice:
        if self._profile.taught.spaces and not reading.board:
            return Notice(_("The board was not found. Show all of it, with the same side up."), Tone.BAD)
        prices = sum(space is not None for space in reading.markers.values())
        named = sum(card.name is not None for card in reading.cards or ())
        seen = len(reading.cards or ())
        text = _("Prices read: {prices} of {tracks}. Cards named: {named} of {seen}.")
        is_good = prices == len(reading.markers) and named == seen
        return Notice(
            text.format(prices=prices, tracks=len(reading.markers), named=named, seen=seen),
            Tone.GOOD if is_good else Tone.WARN,
        )

    def _save(self) -> None:
        self.session.save(self._profile)
        self.session.is_over = True


def _outlines(reading: Reading, radius: float) -> list[Outline]:
    spaces = {**dict.fromkeys(reading.unsure, theme.WARN), **dict.fromkeys(reading.pieces, theme.GOOD)}
    rings = [
        Outline(circle(reading.centers[space], radius), colour)
        for space, colour in spaces.items()
        if space in reading.centers
    ]
    cards = [
        Outline(card.corners, theme.GOOD if card.name else theme.WARN, card_face(card.name or "?"))
        for card in reading.cards or ()
        if card.corners
    ]
    return [*rings, *cards]
