"""The errors that a user can mend. Their text names the file or device, the place and the cause."""

from table_assistant.core.language import _


class AssistantError(Exception):
    exit_status = 1


class InputError(AssistantError):
    """A file, flag or lesson that cannot be used."""

    exit_status = 2


class LessonError(InputError):
    """A refusal that the wizard shows too. It keeps its template, marked by `N_`, to be translated there."""

    def __init__(self, template: str, **fields: object) -> None:
        super().__init__(template.format(**fields))
        self.template, self.fields = template, fields

    @property
    def text(self) -> str:
        return _(self.template).format(**self.fields)


class DeviceError(AssistantError):
    """A camera, button or display that is missing or has failed."""

    exit_status = 3
