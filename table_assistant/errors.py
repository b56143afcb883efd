"""The errors that a user can mend. Their text names the file or device, the place and the cause."""


class AssistantError(Exception):
    exit_status = 1


class InputError(AssistantError):
    """A file, flag or lesson that cannot be used."""

    exit_status = 2


class DeviceError(AssistantError):
    """A camera, button or display that is missing or has failed."""

    exit_status = 3
