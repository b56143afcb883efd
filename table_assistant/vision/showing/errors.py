"""What is wrong with a showing, and which photo to take again."""

from table_assistant.core.errors import LessonError
from table_assistant.core.reading import Point


class ShowingError(LessonError):
    def __init__(self, template: str, index: int, place: Point | None = None, **fields: object) -> None:
        """`index` counts the photos as they were given. `place` is in the photo of the empty board."""
        super().__init__(template, **fields)
        self.index, self.place = index, place
