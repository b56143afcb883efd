"""The names that lessons, readings, rules and files share."""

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
