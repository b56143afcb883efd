"""The screens of a final score: its reveal, the winner, the items, and the chart of prices."""

from dataclasses import replace

from table_assistant.core.language import N_, _, joined
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES, COMPANY_NAMES
from table_assistant.rules.errors import MissingTable
from table_assistant.rules.game import Game
from table_assistant.rules.market import MarkerMove
from table_assistant.rules.scoring import Result, score
from table_assistant.screens.screen import Chart, Grid, GridRow, Screen, Series, Standing, Standings, Tone
from table_assistant.screens.wording import badge, names_of

LESSER_ITEMS = {
    "commodities": N_("Commodities"),
    "taxes": N_("Taxes"),
    "fees": N_("Fees"),
    "adjustment": N_("Adjustment"),
}


def result_of(game: Game) -> Result | None:
    """The score; None while the owner has yet to supply a table that it needs."""
    try:
        return score(game.sheet, game.rules)
    except MissingTable:
        return None


def reveal(game: Game, result: Result) -> list[Screen]:
    """The score, step by step. No total is shown, and the cash comes with the winner."""
    sheet, badges = game.sheet, [badge(game, seat) for seat in game.seats]
    screens = []

    def step(screen: Screen, gains: list[int], notes: list[str]) -> None:
        standings = (Standing(*one) for one in zip(badges, gains, gains, notes, strict=True))
        screens.append(replace(screen, figure=Standings(tuple(standings))))

    def gains(*items: str) -> list[int]:
        return [sum(line.money[item] for item in items) for line in result.scores]

    def shares(count: int) -> str:
        return _("Shares: {count}").format(count=count) if count else ""

    for company in COMPANIES:
        bonuses = list(result.majorities[company])
        held = [player.shares_of(company) for player in sheet.players]
        leaders = [seat for seat, count in zip(game.seats, held, strict=True) if count == max(held) > 0]
        if not leaders:
            text = _("Nobody holds any.")
        else:
            text = (
                _("{players} takes the majority.")
                if len(leaders) == 1
                else _("{players} share the majority.")
            )
        standings = tuple(
            Standing(player, count, bonus, leads=count == max(held) > 0)
            for player, count, bonus in zip(badges, held, bonuses, strict=True)
        )
        lines = (text.format(players=names_of(game, leaders)),)
        screens.append(Screen("majority", COMPANY_NAMES[company], lines, Standings(standings, company)))
    step(
        Screen("final_sale", _("All shares are sold")),
        gains("shares"),
        [shares(p.all_shares) for p in sheet.players],
    )
    if any(gains("bonds")):
        notes = [f"{p.bonds} × {money(game.setup.bond_price)}" if p.bonds else "" for p in sheet.players]
        step(Screen("final_bonds", _("Bonds are redeemed")), gains("bonds"), notes)
    for item, label in LESSER_ITEMS.items():
        if any(gains(item)):
            why = [
                [a.note for a in game.adjustments if a.player == s and a.note and item == "adjustment"]
                for s in game.seats
            ]
            step(
                Screen(f"final_{item}", _(label)),
                gains(item),
                [notes[0] if len(notes) == 1 else "" for notes in why],
            )
    return screens


def winner_screen(game: Game, result: Result) -> Screen:
    standings = [
        Standing(badge(game, game.seats[at]), line.total, leads=at in result.winners)
        for at, line in enumerate(result.scores)
    ]
    standings.sort(key=lambda standing: (not standing.leads, -standing.total))
    text = _("{players} wins!") if len(result.winners) == 1 else _("{players} share the win!")
    winners = names_of(game, (game.seats[at] for at in result.winners))
    title = text.format(players=winners) if len(result.winners) < 3 else _("A shared win!")
    return Screen("winner", title, figure=Standings(tuple(standings), podium=True))


def items_screen(game: Game, result: Result) -> Screen:
    columns = {_("Cash"): ["cash"], _("Majority"): ["majority"], _("Shares"): ["shares"]}
    lesser = [item for item in LESSER_ITEMS if any(line.money[item] for line in result.scores)]
    if game.setup.bonds:
        columns[_("Bonds")] = ["bonds"]
    if lesser:
        columns[_("Other")] = lesser
    rows = tuple(
        GridRow(
            (
                line.name,
                *(money(sum(line.money[item] for item in items)) for items in columns.values()),
                money(line.total),
            ),
            colour=game.setup.players[game.seats[at]].colour,
            tone=Tone.GOOD if at in result.winners else Tone.PLAIN,
            key="sheet",
        )
        for at, line in sorted(enumerate(result.scores), key=lambda pair: -pair[1].total)
    )
    lines = (
        (_("Other: {items}").format(items=joined(", ", (_(LESSER_ITEMS[i]) for i in lesser))),)
        if lesser
        else ()
    )
    return Screen("items", _("Where the money came from"), lines, Grid(("", *columns, _("Total")), rows))


def price_chart(game: Game) -> Screen:
    """The chart of prices, with two points a round: after Action and after Movement."""

    spaces = [game.rounds[0].opening]
    moves: list[list[tuple[str, MarkerMove]]] = [[]]
    for played in game.rounds:
        spaces += [game.after_action(played), game.after_movement(played)]
        moves.append([(made.company, move) for made, move in game.action(played)])
        moves.append(list(game.movement(played).items()))

    def series(company: str) -> Series:
        own = [(at, move) for at, made in enumerate(moves) for moved, move in made if moved == company]
        return Series(
            tuple(game.setup.tracks[company].price(then[company]) for then in spaces),
            company,
            splits=tuple(sorted({at for at, move in own if move.splits})),
            bankruptcies=tuple(sorted({at for at, move in own if move.bankrupt})),
        )

    ticks = ("", *(tick for number in range(1, game.round_number + 1) for tick in ("", str(number))))
    return Screen(
        "chart", _("The market, round by round"), figure=Chart(tuple(map(series, COMPANIES)), ticks)
    )


def summary(game: Game, result: Result) -> list[Screen]:
    chart = [price_chart(game)] if game.has_price_record else []
    return [winner_screen(game, result), items_screen(game, result), *chart]


def winner_step(game: Game) -> int:
    result = result_of(game)
    return len(reveal(game, result)) if result else 0
