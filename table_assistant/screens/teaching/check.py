"""The self-check: runs the real reader on the live picture, with what has just been taught."""

from collections.abc import Sequence

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import Reading
from table_assistant.core.teaching import LessonWarning
from table_assistant.screens.pages import Action
from table_assistant.screens.screen import Notice, Outline, PhotoKind, PhotoView, Row, Screen, Tone
from table_assistant.screens.teaching.batches import card_face
from table_assistant.screens.teaching.page import LivePage, step_screen, warn_or_go_on

RING = 1 / 45  # of the photo's height


class CheckPage(LivePage):
    """Shows what the reader sees, and saves the profile. It warns first if anything is unread."""

    _reading: Reading | None = None
    _warnings: Sequence[LessonWarning] = ()

    def begin(self) -> None:
        self.session.wait_for(self.teacher.learn, self._learnt, if_refused=self.session.go_back)

    def _learnt(self, warnings: Sequence[LessonWarning]) -> None:
        self._warnings = warnings

    def study(self, now: float) -> None:
        self._reading = self.teacher.read(now)

    def describe(self) -> Screen:
        reading = self._reading if self.is_studied else None
        outlines = _outlines(reading, RING * self.teacher.size(PhotoKind.LIVE)[1]) if reading else ()
        prices = tuple(self._price(company, reading) for company in COMPANIES)
        return step_screen(
            "check",
            _("Self-check"),
            _("Set out the markers, and a few of any cards that you taught. Save if the screen follows."),
            PhotoView(PhotoKind.LIVE, outlines, legend=prices),
            self._verdict(reading) if reading else None,
        )

    def main(self) -> Action:
        """Offers to save, even when the camera is lost: saving needs no picture."""
        return Action(_("Save"), self._check)

    def _check(self) -> None:
        source = self.session.source
        read = self.teacher.read_afresh if source.has_photo else lambda: None
        self.session.wait_for(read, self._checked)

    def _checked(self, reading: Reading | None) -> None:
        verdict = self._verdict(reading) if reading else Notice(_("There is no picture to check it on."))
        failure = LessonWarning(_("The self-check has not passed. {verdict}").format(verdict=verdict.text))
        warnings = [*self._warnings, *[failure] * (verdict.tone is not Tone.GOOD)]
        warn_or_go_on(self.session, warnings, lambda: self.session.wait_for(self.teacher.save, self._saved))

    def _saved(self, _nothing: None) -> None:
        self.session.keep_draft()
        self.session.leave()

    def _price(self, company: str, reading: Reading | None) -> Row:
        board = self.draft.board
        prices = dict(enumerate(self.session.rules.tracks[board.side][company].prices, 1)) if board else {}
        price = prices.get(reading.markers.get(company) or 0) if reading else None
        return Row(company, "?" if price is None else f"${price}", company.capitalize(), company)

    def _verdict(self, reading: Reading) -> Notice:
        if self.draft.board and self.draft.board.spaces and not reading.board:
            if self.session.source.paths and self.session.is_of_cards:
                return Notice(_("The cards are learned. The board stays as it was taught."), Tone.GOOD)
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


def _outlines(reading: Reading, radius: float) -> tuple[Outline, ...]:
    spaces = {**dict.fromkeys(reading.unsure, Tone.WARN), **dict.fromkeys(reading.pieces, Tone.GOOD)}
    rings = [
        Outline((at,), spaces[space], radius=radius)
        for space, at in reading.centers.items()
        if space in spaces
    ]
    cards = [
        Outline(card.corners, Tone.GOOD, card_face(card.name))
        if card.name
        else Outline(card.corners, Tone.WARN, "?")
        for card in reading.cards or ()
        if card.corners
    ]
    return (*rings, *cards)
