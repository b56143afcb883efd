"""Shows the cards that were learned by watching, and forgets them."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.screens.pages import Action, Item, confirm
from table_assistant.screens.screen import Outline, PhotoKind, PhotoView, Picture, Row, Screen, Tone
from table_assistant.screens.teaching.batches import card_face
from table_assistant.screens.teaching.page import StepPage, step_screen
from table_assistant.screens.teaching.session import TeachingSession


class LearnedPage(StepPage):
    def __init__(self, session: TeachingSession) -> None:
        super().__init__(session)
        self._places = self.teacher.lay_out_learned() if self.draft.learned else {}

    def describe(self) -> Screen:
        if not self._places:
            how = _("Play a game. When a pair turns up, the move that follows tells it which cards they are.")
            return Screen("learned-none", _("No cards learned yet"), (how,), Picture("setup"))
        outlines = tuple(Outline(place, Tone.GOOD, card_face(name)) for name, place in self._places.items())
        title = _("It learned these by watching. If one bears the wrong name, forget them.")
        return step_screen("learned", _("Learned cards"), title, PhotoView(PhotoKind.LEARNED, outlines))

    def items(self) -> list[Item]:
        return [Item(Row("forget", _("Forget them")), self._ask)] if self._places else []

    def back(self) -> Action:
        return Action(_("Back"), self.close)

    def main(self) -> Action:
        return Action(_("Done"), self.close)

    def _ask(self) -> None:
        comfort = _("The next game teaches them again. What you taught stays.")
        question = Screen("forget", _("Forget the learned cards?"), (comfort,))
        forget = partial(self.session.wait_for, self.teacher.forget_learned, self._forgotten)
        confirm(self.session.stack, question, _("Forget them"), forget)

    def _forgotten(self, _nothing: None) -> None:
        self.close()
        self.session.stack.tell(_("Forgotten."), Tone.GOOD)
