"""The open pages, and what they have to tell the table and ask of the app."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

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

    def open(self, page: Page) -> None:
        page.stack = self
        self.opened.append(page)

    def close(self, page: Page) -> None:
        """Closes the page and all that were opened over it."""
        if page in self.opened:
            del self.opened[self.opened.index(page) :]

    def clear(self) -> None:
        self.opened.clear()

    def tell(self, text: str, tone: Tone = Tone.WARN) -> None:
        self.notice = Notice(text, tone)

    def ask_for(self, request: Request) -> None:
        self.requests.append(request)
