"""What the rules refuse."""


class IllegalMove(ValueError):
    """An event that the rules do not allow in this state."""


def require(allowed: object, reason: str) -> None:
    if not allowed:
        raise IllegalMove(reason)


class MissingTable(LookupError):
    """A score needs figures that only the owner's box has."""

    def __init__(self, key: str, count: int) -> None:
        super().__init__(key)
        self.key, self.count = key, count
