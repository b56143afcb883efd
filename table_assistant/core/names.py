"""The names that lessons, readings, rules and files share."""

from functools import lru_cache

COMPANY_NAMES = {
    "cosmic": "Cosmic Computers",
    "bottomline": "Bottomline Bank",
    "leading": "Leading Laboratories",
    "american": "American Automotive",
    "stanford": "Stanford Steel",
    "epic": "Epic Electric",
}
COMPANIES = tuple(COMPANY_NAMES)
COMMODITIES = ("cattle", "corn", "platinum", "gas", "oil", "gold")
SIDES = ("standard", "advanced")
MARKER = "marker"

# The first five are offered for the seats; a profile's own meeple colours come before them.
COLOURS = ("red", "yellow", "green", "blue", "orange", "purple", "white", "black", "pink", "brown", "grey")


def price_space(company: str, space: int) -> str:
    return f"price/{company}/{space}"


def bid_space(pile: int, amount: int) -> str:
    return f"bid/{pile}/{amount}"


def round_space(number: int) -> str:
    return f"round/{number}"


@lru_cache(maxsize=4096)
def price_of(name: str) -> tuple[str, int] | None:
    """The company and the space on its track; None for any other kind of space."""
    match name.split("/"):
        case ["price", company, space] if space.isdecimal():
            return company, int(space)
    return None


@lru_cache(maxsize=4096)
def bid_of(name: str) -> tuple[int, int] | None:
    """The pile and the amount; None for any other kind of space."""
    match name.split("/"):
        case ["bid", pile, amount] if pile.isdecimal() and amount.isdecimal():
            return int(pile), int(amount)
    return None


@lru_cache(maxsize=4096)
def calendar_space(name: str) -> int | None:
    """The number of a space of the round calendar; None for any other kind of space."""
    match name.split("/"):
        case ["round", number] if number.isdecimal():
            return int(number)
    return None
