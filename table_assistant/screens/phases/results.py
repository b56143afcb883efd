"""The screens of a final score: its reveal, the winner and the items, and all of it as a front page."""

from dataclasses import replace

from table_assistant.core.language import N_, _, joined
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES, COMPANY_NAMES
from table_assistant.rules.errors import MissingTable
from table_assistant.rules.game import Game
from table_assistant.rules.scoring import Result, score
from table_assistant.screens import story
from table_assistant.screens.screen import (
    FrontPage,
    Grid,
    GridRow,
    Screen,
    Standing,
    Standings,
    Tone,
)
from table_assistant.screens.wording import badge, names_of
from table_assistant.story.moment import Known, MomentKind
from table_assistant.story.telling import highlights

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


def summary(known: Known, result: Result, audit: list[Screen], news: tuple[str, ...] = ()) -> list[Screen]:
    """The screens from the winner on. `news` is what the game has changed in the league."""
    winner, items = replace(winner_screen(known.game, result), lines=news), items_screen(known.game, result)
    return [winner, items, story.story_screen(known), *audit, *story.award_screens(known)]


def front_page(known: Known, result: Result, date: str) -> FrontPage:
    winner = winner_screen(known.game, result)
    assert isinstance(winner.figure, Standings)
    chief = (one for one in highlights(known) if one.kind is not MomentKind.MARGIN)
    subhead = next((story.sentence(known.game, one) for one in chief), "")
    told = story.price_chart(known), story.numbered_highlights(known), story.given_awards(known)
    return FrontPage(date, winner.title, subhead, winner.figure.standings, *told)


def winner_step(game: Game) -> int:
    result = result_of(game)
    return len(reveal(game, result)) if result else 0
