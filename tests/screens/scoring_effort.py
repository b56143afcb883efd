"""What it takes to score simulated games with no camera: `python -m tests.screens.scoring_effort`.

Each count runs from the start screen to the winner, by "The winner", and checks the totals.
"""

import statistics

from table_assistant.core.names import COMPANIES
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import Setup
from table_assistant.simulator.evening.counting import sheet_of
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from tests.screens.evening import DOWN, NEXT, UP, Evening

GAMES = 200


class Counting(Evening):
    inputs = 0

    def __init__(self, players, seed):
        super().__init__(camera=False, begin=False)
        self.table = Table(Setup(seated(players)), seed)
        for _happening in self.table.play():
            pass

    def press(self, *presses):
        self.inputs += len(presses)
        super().press(*presses)

    def to_winner(self):
        self.press(NEXT, DOWN)
        assert self.store.games()[-1].result == score(self.table.sheet, self.table.setup.rules).to_json()
        return self.inputs


def taps_to_score(seed):
    """Five players with bonds. A cell is touched first, unless it has the cursor or stays empty."""
    evening = Counting(5, seed)
    for key in ("score_only", "5", "bonds", "start"):
        evening.tap(key)
    evening.touch(*(f"space/{company}/{evening.table.game.spaces[company]}" for company in COMPANIES))
    evening.press(NEXT)
    cells = sheet_of(evening.table)
    for key in [cell.key for row in evening.screen.figure.rows for cell in row.cells]:
        if cells[key] or key.endswith("cash"):
            evening.touch(*[key] * (evening.screen.figure.cursor != key))
            evening.touch(*(f"key/{digit}" for digit in str(cells[key])))
    if evening.screen.name == "count_entry":
        evening.touch("key/11")
    return evening.to_winner()


def presses_with_no_camera(seed):
    """Four players with bonds, who count a split card as two."""
    evening = Counting(4, seed)
    evening.choose("new", "4", "bonds")
    evening.press(UP, NEXT)
    while evening.screen.name != "prices_tally":
        evening.press(NEXT)
    for space in evening.table.game.spaces.values():
        evening.press(*[UP] * (space - 5), *[DOWN] * (5 - space), NEXT)
    cells = sheet_of(evening.table)
    for seat, player in enumerate(evening.table.seats):
        cells |= {f"cell/{seat}/shares/{company}": player.shares(company) for company in COMPANIES}
    evening.fill_sheet(cells)
    for seat, player in enumerate(evening.table.seats):
        if player.fees:
            evening.press(DOWN)
            evening.choose(f"player:{seat}")
            evening.fill_sheet({key: figure for key, figure in cells.items() if "/split/" not in key})
    return evening.to_winner()


if __name__ == "__main__":
    for measure, target in ((taps_to_score, 80), (presses_with_no_camera, 170)):
        counts = [measure(seed) for seed in range(GAMES)]
        within = sum(count <= target for count in counts)
        print(f"{measure.__name__}: median {statistics.median(counts)}, most {max(counts)};", end=" ")
        print(f"{within} of {GAMES} within {target}")
