import json
import re
from pathlib import Path

from table_assistant.cli import main
from table_assistant.rules.tables import ABILITIES, REMINDER_PHASES

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_example_sheet_gives_the_example_result(tmp_path, capsys):
    (tmp_path / "sheet.toml").write_text(example("toml"))
    assert main(["score", str(tmp_path / "sheet.toml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(example("json"))


def test_every_ability_and_phase_is_listed():
    assert [name for name in (*ABILITIES, *REMINDER_PHASES) if f"`{name}`" not in PAGE] == []
