"""Sheets as spreadsheets save them, and money and names as people type them."""

import json
import zipfile

import pytest

from table_assistant.cli import main
from table_assistant.formats.fields import suggestion

CSV = "Name,Cash,Cosmic,Epic,Split Epic\nA,12,3,,\nB,40,,1,1\nPrice,,8,6,\n"
TOTALS = {"A": 46, "B": 68}


@pytest.fixture
def score(tmp_path, capsys):
    def run(content, name="sheet.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["score", str(tmp_path / name), "--json"])
        out, err = capsys.readouterr()
        assert (status, bool(out)) in ((0, True), (2, False))
        return {one["name"]: one["total"] for one in json.loads(out)["players"]} if out else None, err

    return run


def with_rows(rows):
    """CSV's headings over these rows, in which A, B and Price stand for its own."""
    own = {line.split(",")[0]: line for line in CSV.splitlines()}
    return "\n".join(own.get(row, row) for row in ["Name", *rows.split()])


def toml(cash="12", company="cosmic"):
    return (
        f'[prices]\n{company} = 8\n[[players]]\nname = "A"\ncash = {cash}\nshares = {{ {company} = 3 }}\n'
        '[[players]]\nname = "B"\ncash = 40\n'
    )


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.replace(",", ";").replace("\n", "\r\n").replace("12", "12,00").encode("utf-8-sig"),
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace(",", "\t").encode("utf-16"),
        "Friday night,,,,\n,,,,\n" + CSV + ",,,,\nSaved at home,,,,\n",
        "".join(f",{line},,\n" for line in CSV.splitlines()),
        CSV.replace("Split Epic", "EPIC ELECTRIC (split)").replace("Cash", " cash ($) "),
        CSV.replace("12", '"$12,000.00"')
        .replace("40", "40K")
        .replace(",8,6,", ", $8 ,6k,6")
        .replace(",,1", ", - ,1"),
        "Name,Notes,Cash,Cosmic,Epic,epic split\nprices,,,8,6\nA,won once,12,3\nB,,40,,1,1\nTotal,,52,3,1,1",
        "이름,현금,코스믹,에픽,에픽 분할\nA,12,3,,\nB,40,,1,1\n가격,,8,6,\n".encode("cp949"),
    ],
)
def test_a_table_scores_the_same_however_it_was_saved(score, content):
    assert score(content) == (TOTALS, "")


@pytest.mark.parametrize(
    "rows",
    [
        "A B Total,52,3,1,1 Average,26,1.5,0.5,0.5 Price",
        'A B Price 평균,"$26,000",3,1,1 Sum:,52,11,7,1',
        'Total,52 A B Mean,26,"1,5",1,1 Maximum,40,3,1,1 Price',
    ],
)
def test_rows_that_sum_up_the_players_are_left_out(score, rows):
    assert score(with_rows(rows)) == (TOTALS, "")


@pytest.mark.parametrize("name", ["Sum", "Total", "Mean", "합계"])
def test_a_player_may_be_named_like_a_summary(score, name):
    assert score(with_rows(f"A {name},7 B Total,59 Price")) == (TOTALS | {name: 7}, "")
    assert score(with_rows(f"A {name},12 Price")) == ({"A": 46, name: 12}, "")


def test_a_players_figures_may_equal_a_summarys_by_chance(score):
    assert score(with_rows("A B Max,40 Cy,92 Price")) == (TOTALS | {"Max": 40, "Cy": 92}, "")


@pytest.mark.parametrize("row", ["Sum,7", "Average,30,1", "Total", "Everyone,52,3,1,1", "Schnitt,26,3,1,1"])
@pytest.mark.parametrize("order", ["A B {} Price", "Price A B {}"])
def test_a_last_row_that_may_be_either_is_refused_by_name(score, row, order):
    totals, err = score(with_rows(order.format(row)))
    assert (totals, f"'{row.split(',')[0]}' may be a player or a summary" in err) == (None, True)


def test_a_spreadsheets_unicode_text_is_a_table_too(score):
    assert score(CSV.replace(",", "\t").encode("utf-16"), "sheet.txt") == (TOTALS, "")


def test_a_table_takes_every_key_of_a_player_and_of_the_game(score):
    header = "name,cash,cosmic,bonds,fees_owed,adjustment,investors,side,bond_price\n"
    rows = 'A,12,1,2,3,(2),"Golden Graham, Wise Warren",standard,9\nB,,,,,,,standard\nPrice,,8\n'
    assert score(header + rows) == ({"A": 12 + 10 + 9 + 18 - 3 - 2, "B": 0}, "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Cosmic", "Cosmik", "row 1, column 3: unknown column 'Cosmik'; the nearest known one is 'cosmic'"),
        ("Epic,Split", "Cosmic,Split", "row 1, column 4: the column 'Cosmic' is given twice"),
        (
            "40",
            "lots",
            "row 3, Cash: expected a whole number of thousands, such as 12 or $12,000, found 'lots'",
        ),
        ("12", '"$12,500"', "row 2, Cash: expected a whole number of thousands"),
        ("A,12,3,,", "A,12,3,,,1", "row 2: '1', in column 6, is under no heading"),
        ("Price,,8,6,\n", "", "no row is named Price"),
        ("Price,,8", "Price,5,8", "row 4, Cash: the Price row takes one price"),
        (",8,6", ",8,", "row 4: 'epic' has no price"),
        ("Name", "Who", "no row of headings"),
    ],
)
def test_a_slip_in_a_table_is_refused_by_row_and_column(score, old, new, message):
    totals, err = score(CSV.replace(old, new))
    assert (totals, message in err) == (None, True)


@pytest.mark.parametrize("name", ["sheet.xlsx", "sheet.csv"])
def test_a_workbook_is_sent_back_to_be_saved_as_csv(score, tmp_path, name):
    with zipfile.ZipFile(tmp_path / "book", "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>" * 50_000)
    assert "save it as CSV" in score((tmp_path / "book").read_bytes(), name)[1]


def sheets(cash):
    """The same sheet in each kind of file, with A's cash as it is typed there."""
    players = f'[{{"name": "A", "cash": {cash}, "shares": {{"cosmic": 3}}}}, {{"name": "B", "cash": 40}}]'
    cell = cash.strip('"')
    return [
        (toml(cash), "sheet.toml"),
        (f'{{"prices": {{"cosmic": 8}}, "players": {players}}}', "sheet.json"),
        (f"Name;Cash;Cosmic\nA;{cell};3\nB;40\nPrice;;8000\n", "sheet.csv"),
    ]


@pytest.mark.parametrize(
    "cash", ["12", "$12", "12k", "$12,000", "12,000", "12000", "12000.0", "1.2e4", '"12 000 $"', '"$12.000"']
)
def test_money_is_read_in_thousands(score, cash):
    assert [score(*sheet) for sheet in sheets(cash)] == [({"A": 46, "B": 40}, "")] * 3


@pytest.mark.parametrize(
    "cash", ["12500", "1001", "12,500", '"12.500"', "12.5", "12000k", "-12000", "1000000"]
)
def test_money_that_is_no_whole_thousands_is_refused(score, cash):
    for totals, err in (score(*sheet) for sheet in sheets(cash)):
        assert (totals, "cash: " in err.lower()) == (None, True)


@pytest.mark.parametrize("company", ['"코스믹"', "코스믹", '"코스믹 컴퓨터"'])
def test_a_company_may_be_named_in_korean(score, company):
    assert score(toml(company=company), "sheet.toml") == ({"A": 46, "B": 40}, "")


def test_only_a_name_that_is_alike_is_suggested(score):
    assert score(toml(company='"테슬라"'), "sheet.toml")[1].endswith("unknown company '테슬라'\n")
    assert score(toml(company='"코스맥"'), "sheet.toml")[1].endswith("'코스믹'\n")
    assert suggestion("bank", ["Bottomline Bank", *"abcdef"]).endswith("'Bottomline Bank'")
