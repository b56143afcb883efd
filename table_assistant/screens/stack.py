"""The open pages, and what they have to tell the table and ask of the app."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from table_assistant.core.language import _
from table_assistant.screens.requests import Request
from table_assistant.screens.screen import Notice, Tone

if TYPE_CHECKING:
    from table_assistant.screens.pages import Page


class PageStack:
    def __init__(self, language: str = "en") -> None:
        self.language = language  # of the table's own screen: its keyboard, and the names that it proposes
        self.opened: list[Page] = []  # over the page of the phase, or over the start page
        self.notice: Notice | None = None  # shown until the next press
        self.can_draw: Callable[[str], bool] = lambda _character: True
        self.requests: list[Request] = []
        self.is_remote = False  # the press that is being dealt with came from a phone
        self._leaving: Page | None = None

    def open(self, page: Page) -> None:
        if self._leaving and self._leaving is not page:
            page.came_from = self._leaving
        page.stack, self._leaving = self, None
        self.opened.append(page)

    def hand_over(self, page: Page, then: Callable[[], object]) -> None:
        """Closes the page and goes on. BACK returns to it from a page that this opens."""
        self.close(page)
        self._leaving = page
        then()
        self._leaving = None

    def forget_way_back(self) -> None:
        """Stops BACK from returning to the page being left, since what it asked for is done."""
        self._leaving = None

    def close(self, page: Page) -> None:
        """Closes the page and all that were opened over it."""
        if page in self.opened:
            del self.opened[self.opened.index(page) :]

    def clear(self) -> None:
        self.opened.clear()
        self.forget_way_back()

    def at_table(self, run: Callable[[], object]) -> None:
        """Runs something that only the table may do, and refuses it to a phone."""
        if self.is_remote:
            self.tell(_("Only the table's own screen and buttons can do that."))
        else:
            run()

    def tell(self, text: str, tone: Tone = Tone.WARN) -> None:
        self.notice = Notice(text, tone)

    def ask_for(self, request: Request) -> None:
        self.requests.append(request)
