"""How money is written and typed. The game counts in thousands, and calls them dollars."""

import re
import unicodedata

_AMOUNT = re.compile(
    r"(?P<sign>[-+]?[$€£₩]?|[$€£₩][-+])"
    r"(?P<digits>[0-9]{1,3}(?P<group>[,.'’])[0-9]{3}|[0-9]{1,6})(?:[.,]0{1,2})?(?P<unit>k?)[$€£₩]?"
)


def money(dollars: int) -> str:
    return f"${dollars}" if dollars >= 0 else f"-${-dollars}"


def parse_money(text: str) -> int:
    """Reads typed money in thousands: 41, $41, 41k, 41,000 and $41000 are all 41. It may be negative.

    Raises ValueError for anything else, such as 41,500.
    """
    spelled = re.sub(r"\s", "", unicodedata.normalize("NFKC", text)).casefold().replace("−", "-")
    if match := _AMOUNT.fullmatch(re.sub(r"^(\$?)\((.*)\)$", r"-\1\2", spelled)):  # an accountant's minus
        figure = int(re.sub("[^0-9]", "", match["digits"])) * (-1 if "-" in match["sign"] else 1)
        if abs(figure) < 1000 and not match["group"]:
            return figure
        if figure % 1000 == 0 and not match["unit"]:
            return figure // 1000
    raise ValueError(f"{text[:40]!r} is not a whole number of thousands, such as 12 or $12,000")
