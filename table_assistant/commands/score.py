"""`score`: the end-game calculator, with no camera, screen or remembered settings."""

import argparse
import json
import sys
from pathlib import Path

from table_assistant.core.errors import InputError
from table_assistant.formats.results import result_csv, result_table
from table_assistant.formats.rule_files import load_rules
from table_assistant.formats.sheets import load_sheet
from table_assistant.rules.errors import MissingTable
from table_assistant.rules.scoring import Sheet, score
from table_assistant.rules.tables import SMALL_SETS_TOTAL, Rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="prices and holdings: .json, .toml or .csv")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="house rules, and tables from your box")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--csv", action="store_true", help="print CSV")


def run(options: argparse.Namespace) -> int:
    rules = load_rules(options.rules) if options.rules else Rules()
    sheet = load_sheet(options.sheet, rules)
    try:
        result = score(sheet, rules).to_json()
    except MissingTable as error:
        raise InputError(f"{options.sheet}: {_missing_tables(sheet, rules)}") from error
    if rules.commodity_sets_disagree:
        print(
            f"table-assistant: warning: {options.rules}: commodity_sets: the first three figures should add "
            f"up to {SMALL_SETS_TOTAL}; check them against the box. They were used as given",
            file=sys.stderr,
        )
    if options.csv:
        sys.stdout.buffer.write(result_csv(result))
    else:
        print(json.dumps(result) if options.json else result_table(result))
    return 0


def _missing_tables(sheet: Sheet, rules: Rules) -> str:
    """Names both tables at once if both are wanted, and the first place that wants each."""
    places: dict[str, str] = {}
    for seat, player in enumerate(sheet.players, 1):
        if any(player.commodities.values()) and rules.commodity_sets is None:
            places.setdefault("commodity_sets", f"players[{seat}].commodities")
        if player.tax_cards and rules.tax_totals is None:
            places.setdefault("tax_totals", f"players[{seat}].tax_cards")
    return (
        f"{', '.join(places.values())}: the figures for these cards are not built in. Copy them from your "
        f"box into a rules file as {' and '.join(places)}, and give it with --rules"
    )
