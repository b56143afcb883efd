"""The cheapest way to give each of a few rows a column of its own."""

from table_assistant.vision.arrays import Array


def assign(costs: Array, unmatched: float = float("inf")) -> tuple[float, dict[int, int]]:
    """The total and each matched row's column. A row may go without one, at the cost `unmatched`."""
    ways: dict[int, tuple[float, dict[int, int]]] = {0: (0.0, {})}  # by the set of columns taken
    for row, prices in enumerate(costs.tolist()):
        longer = {taken: (total + unmatched, chosen) for taken, (total, chosen) in ways.items()}
        for taken, (total, chosen) in ways.items():
            for column, price in enumerate(prices):
                both = taken | 1 << column
                if both != taken and (both not in longer or total + price < longer[both][0]):
                    longer[both] = total + price, {**chosen, row: column}
        ways = longer
    return min(ways.values(), key=lambda way: way[0])
