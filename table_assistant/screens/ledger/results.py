"""After the scores: what the audit found, each player's worth, and their best and worst pile."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from table_assistant.core.language import N_, _, joined
from table_assistant.core.money import money
from table_assistant.rules.events import Counted
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.audit import Correction, corrections, findings, unanswered
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import CountMended, entries_of
from table_assistant.rules.ledger.notes import CardNoted, PileChecked, SaleNoted, StartNoted
from table_assistant.rules.ledger.portfolio import START, Clue, ClueKind, Finding, FindingKind
from table_assistant.rules.ledger.worth import Bargain, bargains, worth_by_round
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.menu import adjust_score
from table_assistant.screens.ledger.menu import adjustment_rows, adjustments_item
from table_assistant.screens.pages import Choice, Item
from table_assistant.screens.phases.results import result_of, reveal
from table_assistant.screens.screen import Chart, Grid, GridRow, Picture, Row, Screen, Series, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import badge, company_name, name_of
from table_assistant.tracking.statements import Stepped

STEPS = {
    ClueKind.WON: N_("Won face up"),
    ClueKind.WON_FACE_DOWN: N_("Won face down, any kind"),
    ClueKind.NOTED: N_("Face down, as noted"),
    ClueKind.TURNED_OUT: N_("Of those, shown as other cards"),
    ClueKind.SHOWN: N_("Shown"),
    ClueKind.SOLD: N_("Sold"),
    ClueKind.DISCARDED: N_("Lost in the bankruptcy, by the books"),
    ClueKind.ADJUSTED: N_("Books adjusted"),
    ClueKind.COUNTED: N_("In the final count"),
}
MOST_ROWS = 6
CORRECTED = {
    StartNoted: N_("The starting share"),
    CardNoted: N_("The face-down card of round {round}"),
    PileChecked: N_("The pile of round {round}"),
    SaleNoted: N_("The sales of round {round}"),
}


def statement(finding: Finding) -> str:
    if finding.kind is FindingKind.CASH:
        text = _(
            "Cash in the final count, less fees: {counted}. The books have {books}. Was a sale left out?"
        )
        return text.format(counted=money(finding.cards), books=money(finding.bound))
    if finding.kind is FindingKind.PILE:
        text = _(
            "{company} was added to a pile in round {round}. That makes {cards} cards, of {bound} dealt."
        )
    elif finding.kind is FindingKind.KEPT:
        text = _(
            "{company} went bankrupt in round {round}. Cards discarded: {cards}. Held: at least {bound}."
        )
    elif finding.kind is FindingKind.UNSPLIT:
        text = _("Split {company} cards shown: {cards}. The record has {bound}, and no split for more.")
    elif finding.kind is FindingKind.DEALT:
        text = _("One {company} card is unexplained, since no two players start with the same share.")
    elif finding.phase is Phase.COUNT:
        text = _("{company} cards in the final count: {cards}. The record allows {bound} at most.")
    else:
        text = _("{company} cards shown in round {round}: {cards}. The record allows {bound} at most.")
    company = company_name(finding.company)
    return text.format(company=company, round=finding.round, cards=finding.cards, bound=finding.bound)


def _when(clue: Clue) -> str:
    return _("Start") if clue.round == START else str(clue.round)


def _what(clue: Clue) -> str:
    if clue.round != START or clue.step not in (ClueKind.WON_FACE_DOWN, ClueKind.NOTED):
        return _(STEPS[clue.step])
    return _("Starting share, as noted") if clue.company else _("Starting share, any kind")


def _title(game: Game, finding: Finding) -> str:
    return _("Something to check with {player}").format(player=name_of(game, finding.player))


def finding_screen(game: Game, finding: Finding) -> Screen:
    """Shows a finding, with each kind of event behind it on one row."""
    rows = []
    ordered = sorted(finding.clues, key=lambda clue: (clue.round != START, list(ClueKind).index(clue.step)))
    for what, alike in groupby(ordered, _what):
        clues = list(alike)
        step = clues[0].step
        cards = max(c.cards for c in clues) if step is ClueKind.SHOWN else sum(c.cards for c in clues)
        rounds = joined(", ", dict.fromkeys(_when(clue) for clue in clues if step is not ClueKind.TURNED_OUT))
        rows.append((step, GridRow((what, rounds, str(cards)))))
    kept = sorted(rows, key=lambda row: row[0] in (ClueKind.SHOWN, ClueKind.ADJUSTED))[:MOST_ROWS]
    grid = Grid(("", _("Rounds"), _("Cards")), tuple(row for step, row in rows if (step, row) in kept))
    lines = (statement(finding), _("It may be a slip or a misreading. The group decides."))
    return Screen("ledger_finding", _title(game, finding), lines, grid if rows else None)


def _all_clear(game: Game) -> Screen:
    if game.ledger_closed:
        lines = [_("The books were kept until round {round}.").format(round=game.ledger_closed[0])]
    else:
        lines = [_("The cards that were shown fit the record.")]
        accounts = books_of(game).accounts
        gaps = (not card.certain for account in accounts for card in account.portfolio.face_down)
        if any(gaps) or not all(account.cash_certain for account in accounts):
            lines.append(_("Some steps went unrecorded, so less could be checked."))
    if adjusted := len(adjustment_rows(game)):
        lines.append(_("Adjustments to the books: {count}").format(count=adjusted))
    return Screen("ledger_clear", _("The audit has nothing to check"), tuple(lines), Picture("title"))


def question_screens(game: Game) -> list[Screen]:
    """Gives whoever the audit would name the time to answer on their phone. It names nobody."""
    if not any(unanswered(game, seat) for seat in game.phone_counts):
        return []
    lines = (_("The audit has a question for somebody, in private."), _("Go on once everybody has looked."))
    return [Screen("ledger_asking", _("Please all look at your phones"), lines, Picture("title"))]


def _correction_screens(game: Game) -> list[Screen]:
    def row(one: Correction) -> GridRow:
        player, company = game.setup.players[one.cleared.player], one.cleared.company
        what = _(CORRECTED[one.note]).format(round=one.round)
        about = company_name(company) if company else _("Cash")
        return GridRow((player.name, what, about), colour=player.colour)

    rows, columns = tuple(map(row, corrections(game))), ("", _("Corrected"), _("About"))
    title, line = _("Corrections that cleared a question"), _("Without these, the audit would have asked.")
    return [
        Screen("ledger_corrections", title, (line,), Grid(columns, rows[at : at + MOST_ROWS]))
        for at in range(0, len(rows), MOST_ROWS)
    ]


def _worth_screens(game: Game) -> list[Screen]:
    worth = worth_by_round(game)
    if len(worth[0]) < 2:
        return []
    series = tuple(Series(tuple(values), player=badge(game, seat)) for seat, values in enumerate(worth))
    ticks = (_("Start"), *map(str, range(1, len(worth[0]))))
    return [Screen("ledger_worth", _("Worth, round by round"), figure=Chart(series, ticks))]


def _pile_screens(game: Game) -> list[Screen]:
    def cells(pile: Bargain) -> tuple[str, str]:
        where = _("round {round}, pile {pile}").format(round=pile.round, pile=pile.pile)
        return where, ("+" if pile.gain > 0 else "") + money(pile.gain)

    rows = tuple(
        GridRow((player.name, *cells(piles[0]), *cells(piles[-1])), colour=player.colour)
        for player, piles in zip(game.setup.players, bargains(game), strict=True)
        if piles
    )
    lines = (_("Shares and fees at that round's end, less the bid."),)
    grid = Grid(("", _("Best"), "", _("Worst"), ""), rows)
    return [Screen("ledger_bargains", _("Best and worst piles"), lines, grid)] if rows else []


def result_screens(game: Game) -> list[Screen]:
    audit = [finding_screen(game, finding) for finding in findings(game)] or [_all_clear(game)]
    return [
        *audit,
        *_correction_screens(game),
        *_worth_screens(game),
        *_pile_screens(game),
    ]


def _take_out(session: GameSession, finding: Finding, cards: int) -> None:
    """Takes cards out of a count, ordinary ones first. Split cards that never split only become ordinary."""
    held, company = session.game.holdings[finding.player], finding.company
    ordinary, split = held.shares.get(company, 0), held.split.get(company, 0)
    if finding.kind is FindingKind.UNSPLIT:
        ordinary, split = ordinary + cards, split - cards
    else:
        ordinary, split = max(0, ordinary - cards), split - max(0, cards - ordinary)
    mended = replace(held, shares={**held.shares, company: ordinary}, split={**held.split, company: split})
    session.stack.clear()
    session.do(Counted(finding.player, mended), CountMended(finding.player, company))
    if result := result_of(session.game):
        session.do(Stepped(len(reveal(session.game, result))), quietly=True)  # the winner may be another now


def _cards_to_take(game: Game, finding: Finding) -> int:
    """How many cards are in doubt and still in the count; none if the group has taken them already."""
    held, company = game.holdings[finding.player], finding.company
    if CountMended(finding.player, company) in entries_of(game.round, CountMended):
        return 0
    if finding.kind is FindingKind.UNSPLIT:
        return min(finding.gap, held.split.get(company, 0))
    return min(finding.gap, held.shares.get(company, 0) + held.split.get(company, 0))


def _clue_row(index: int, clue: Clue) -> Row:
    when = _("Start") if clue.round == START else _("Round {round}").format(round=clue.round)
    what = _what(clue)
    return Row(
        f"clue:{index}",
        what if clue.step is ClueKind.TURNED_OUT else joined(": ", (when, what)),
        str(clue.cards),
    )


def _decide(session: GameSession, finding: Finding) -> None:
    game = session.game
    events = [Item(_clue_row(at, clue)) for at, clue in enumerate(finding.clues)]
    behind = Choice(Screen("ledger_clues", _("The events behind it")), events)
    items = [Item(Row("stand", _("Let the score stand")), lambda: page.close())]
    if events:
        items.append(Item(Row("events", _("The events behind it")), partial(session.stack.open, behind)))
    if cards := _cards_to_take(game, finding):
        label = (
            _("Count them as ordinary")
            if finding.kind is FindingKind.UNSPLIT
            else _("Take cards out of the count")
        )
        items.append(Item(Row("take_out", label, str(cards)), partial(_take_out, session, finding, cards)))
    items.append(
        Item(Row("adjust", _("Adjust a player's money")), partial(adjust_score, session, finding.player))
    )
    items.append(Item(Row("recount", _("Count again")), lambda: session.jump(Phase.COUNT)))
    page = Choice(Screen("ledger_decide", _title(game, finding), (statement(finding),)), items)
    session.stack.open(page)


def result_items(session: GameSession) -> list[Item]:
    game = session.game

    def item(index: int, finding: Finding) -> Item:
        label = _("Check: {player}").format(player=name_of(game, finding.player))
        about = company_name(finding.company) if finding.company else _("Cash")
        row = Row(f"finding:{index}", label, about, finding.company, tone=Tone.WARN)
        return Item(row, partial(_decide, session, finding))

    return [
        *(item(index, finding) for index, finding in enumerate(findings(game))),
        *adjustments_item(session),
    ]
