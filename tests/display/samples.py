"""Screens that crowd the painter: every figure, with long names, rows, lines and notices."""

from dataclasses import replace

from table_assistant.core.names import COLOURS, COMPANIES
from table_assistant.display.figures.pictures import PICTURES
from table_assistant.screens import screen as s

NAMES = ("Wilhelmina W", "Maximilianus", "Red", "Christabelle", "Bartholomew")
PLAYERS = tuple(s.Badge(name, colour) for name, colour in zip(NAMES, COLOURS, strict=False))
TEN = tuple(range(1, 11))
LINES = (
    "Each player draws two cards, in turn order.",
    "One goes face up and one face down, on any piles.",
    "Maverick Mark may then move one card to another pile.",
    "Fees are paid by whoever wins the pile.",
)
ROWS = tuple(
    s.Row(f"row{n}", NAMES[n % 5], str(n * 3), colour=COLOURS[n % 5], adjustable=n % 3 != 2)
    for n in range(14)
)
IN_GAME = s.Screen(
    "sample",
    "Move the markers",
    header=s.Header("Round 2 of 6", "Movement", 5, PLAYERS[0]),
    ticker=(
        s.Quote("cosmic", 10, 4, mark=s.Mark.ARRIVED),
        s.Quote("bottomline", 3, -2, "$$$"),
        s.Quote("leading", 5),
        s.Quote("american", 13, 10, mark=s.Mark.WRONG),
        s.Quote("stanford", 1, mark=s.Mark.UNSURE),
        s.Quote("epic", 6, 1, "-3", s.Mark.WAITING),
    ),
    buttons=s.Buttons("End the round", "Undo", "Previous", "", "Menu"),
    camera=s.Mark.ARRIVED,
)
PATHS = s.Paths(
    (
        s.Path("cosmic", TEN, 9, (10, 6, 7), "+3", "Split! $7", s.Mark.ARRIVED),
        s.Path("bottomline", TEN, 3, (2, 1, 5), "-4", "Bankrupt! Discard all", s.Mark.WAITING),
        s.Path("leading", TEN, 5, (), "$$", "Pays $2 a share"),
        s.Path("american", (1, 3, 5, 7, 9, 11, 13), 3, (4, 5), "+2", "$9", s.Mark.WRONG, 6),
        s.Path("stanford", (1, 3, 5, 7, 9), 2),
        s.Path("epic", TEN, 8, (7, 6), "-2", "$6", s.Mark.UNSURE),
    )
)
STANDINGS = tuple(
    s.Standing(player, total, gain, "4 shares", gain == 10)
    for player, total, gain in zip(PLAYERS, (123, 61, 98, 98, -4), (10, 0, 5, -3, 0), strict=True)
)
PRICES = (
    (5, 7, 9, 6, 8),
    (5, 3, 1, 5, 6),
    (5, 5, 5, 5, 5),
    (5, 5, 5, 5, 5),
    (5, 9, 7, 10, 6),
    (5, 6, 4, 2, 3),
)
FIGURES: dict[str, s.Figure] = {
    "pair": s.Cards(("company/bottomline", "forecast/-2"), "The public pair"),
    "cards": s.Cards(
        (
            "share/epic",
            "fee/2",
            "action/boom",
            "money/10",
            "bond/5",
            "commodity/platinum",
            "tax",
            "back/market",
        )
    ),
    "paths": PATHS,
    "prices": s.Grid(
        ("", "Ordinary", "Split", "Half sale"),
        tuple(s.GridRow((c.capitalize(), "$7", "$14", "$7"), company=c) for c in COMPANIES),
    ),
    "tally": s.Grid((), tuple(s.GridRow((c.capitalize(), "10"), company=c) for c in COMPANIES)),
    "totals": s.Grid(
        ("", "Cash", "Majority", "Shares", "Bonds", "Goods", "Taxes", "Total"),
        tuple(
            s.GridRow((p.name, "$131", "$15", "$126", "$28", "$26", "−$3", "$323"), colour=p.colour)
            for p in PLAYERS
        ),
    ),
    "bars": s.Standings(STANDINGS, "leading"),
    "podium": s.Standings(tuple(replace(standing, note="") for standing in STANDINGS), podium=True),
    "chart": s.Chart(
        tuple(
            s.Series(
                values, company, splits=(3,) * (company == "cosmic"), bankruptcies=(3,) * (values[2] == 1)
            )
            for company, values in zip(COMPANIES, PRICES, strict=True)
        ),
        ("Start", "1", "2", "3", "4"),
    ),
    "letters": s.Entry(
        "Wilhelmina W", (*"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.", "Space", "Erase", "abc", "Done"), 8
    ),
    "digits": s.Entry("42", (*"1234567890", "Erase", "Done"), 11),
    "board": s.BoardView(),
}
NOTICE = s.Notice("American's marker is on $11, but it should be on $9.", s.Tone.BAD)


def plain_screens():
    yield replace(IN_GAME, name="lines", lines=LINES)
    yield replace(IN_GAME, name="rows", rows=ROWS, cursor=1, editing=True, lines=LINES[:1])
    yield replace(IN_GAME, name="two-columns", rows=ROWS[:9])
    yield replace(IN_GAME, name="tiles", rows=tuple(s.Row(str(n), f"{n:+}") for n in range(-4, 5)))
    yield replace(IN_GAME, name="one-path", figure=s.Paths(PATHS.paths[3:4]), rows=ROWS[:3])
    yield s.Screen(
        "start", "Table Assistant", LINES[:2], s.Picture("title"), ROWS[2::3], camera=s.Mark.UNSURE
    )
    for name, figure in FIGURES.items():
        yield replace(IN_GAME, name=name, figure=figure, lines=LINES[:1])
    for name in PICTURES:
        yield replace(IN_GAME, name=name, figure=s.Picture(name), lines=LINES)


def crowded_screens():
    for name, figure in {**FIGURES, "picture": s.Picture("supply")}.items():
        yield replace(IN_GAME, name=f"{name}-notice", figure=figure, lines=LINES[:2], notice=NOTICE)
        yield replace(
            IN_GAME, name=f"{name}-rows", figure=figure, lines=LINES, rows=ROWS, cursor=7, notice=NOTICE
        )
