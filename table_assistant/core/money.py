"""How money is written."""


def money(dollars: int) -> str:
    return f"${dollars}" if dollars >= 0 else f"-${-dollars}"
