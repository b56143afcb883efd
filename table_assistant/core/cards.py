"""The game's cards, by the names that lessons, readings and stored games give them."""

from enum import StrEnum

from table_assistant.core.names import COMPANIES


class Kind(StrEnum):
    COMPANY = "company"
    FORECAST = "forecast"
    SHARE = "share"
    SPLIT = "split"  # a share from the split portfolio; only the books tell it from an ordinary one
    HALF = "half"  # a split share of which half is sold; likewise
    FEE = "fee"
    ACTION = "action"
    MONEY = "money"
    BOND = "bond"
    COMMODITY = "commodity"
    TAX = "tax"
    BACK = "back"
    OTHER = ""  # a taught card that means nothing to the rules


_KINDS = {kind.value: kind for kind in Kind}


class Card(str):
    """A card's name, such as "share/epic". It is stored and compared as that string."""

    __slots__ = ()

    @classmethod
    def of(cls, kind: Kind, value: str | int) -> "Card":
        return cls(f"{kind.value}/{value}")

    @property
    def prefix(self) -> str:
        """Its kind as the name spells it, which for a card of no known kind is the owner's own word."""
        return self.partition("/")[0]

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.prefix, Kind.OTHER)

    @property
    def value(self) -> str:
        """Which of its kind it is: "epic", "+4", "boom"."""
        return self.partition("/")[2]

    @property
    def company(self) -> str:
        """Empty for a card of no company."""
        is_a_companys = self.kind in (Kind.COMPANY, Kind.SHARE, Kind.SPLIT, Kind.HALF)
        return self.value if is_a_companys and self.value in COMPANIES else ""

    @property
    def amount(self) -> int:
        """The figure on money, a fee or a bond; 0 on a card with none."""
        return int(self.value) if self.value.isdecimal() else 0


BOOM, BUST = Card("action/boom"), Card("action/bust")
TAX = Card("tax")
MARKET_BACK, COMPANY_BACK, FORECAST_BACK = Card("back/market"), Card("back/company"), Card("back/forecast")
