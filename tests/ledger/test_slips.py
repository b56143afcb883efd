"""Slips on a phone: any note can be put right until the game ends, and no correction hides a cheat."""

import random
from dataclasses import replace

import pytest

from table_assistant.rules import events
from table_assistant.rules.ledger.audit import corrections, findings
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import FACE_DOWN, PileSeen
from table_assistant.rules.ledger.notes import PileChecked, SaleNoted
from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.results import finding_screen, question_screens, result_screens
from table_assistant.screens.phone.panels import Refused
from table_assistant.screens.screen import Tone
from table_assistant.simulator.evening.phone_uses import PhoneUse
from table_assistant.simulator.game.table import Table
from tests.ledger.cheats import CheatingTable, with_bankruptcies
from tests.ledger.record import Record
from tests.ledger.test_whole_games import kind_of, named
from tests.simulator.setups import sealed_setup
from tests.soak import SOAK


class CarelessRecord(Record):
    """Players who forget a use of the phone, get a tap of it wrong, or make every tap twice."""

    def __init__(self, setup, seed):
        super().__init__(setup)
        self.chance, self.due, self.slips = random.Random(seed), [], 0

    def use(self, use, past=0):
        self.due.append((self.game.round_number, use))
        slip = self.chance.choice(("forgets", "mistaps", "doubles", None, None))
        self.slips += slip is not None
        if slip == "mistaps":
            super().use(use)
            self._mistap(use)
        elif slip == "doubles":
            self._doubly(use)
        elif slip is None:
            super().use(use)

    def _mistap(self, use):
        panels = self.page(use.seat).panels
        offered = [one for panel in panels for one in panel.controls if use.values.get(one.key, "") != ""]
        for control in self.chance.sample(offered, min(1, len(offered))):
            near = (int(control.value) + step for step in (-1, 1) if not control.options)
            values = [one.value for one in control.options] or [n for n in near if 0 <= n <= control.most]
            self.tap(control.key, self.chance.choice(values or [control.value]), use.seat)

    def _doubly(self, use):
        before = len(self.steps)
        super().use(use)
        for step in self.steps[before:]:  # the second tap was sent before the page had changed
            self.do(*step)

    def put_right(self):
        """Each player goes through their rounds, from the first, and makes them what really happened."""
        for number, use in self.due:
            agrees = {f"sell/{number}/agree": ""} if kind_of(use) == "sell" else {}
            super().use(PhoneUse(use.seat, {**use.values, **agrees}), past=number)


def careless_game(table, seed):
    record = CarelessRecord(table.setup, seed)
    for phase in record.follow(table, at_the_count=record.put_right):
        if phase is Phase.MOVEMENT and record.chance.random() < 0.1:
            record.put_right()
    assert record.slips
    return record.game


@pytest.mark.parametrize("seed", range(300 if SOAK else 3))
def test_once_every_slip_is_put_right_the_books_equal_the_tables_and_nobody_is_named(seed):
    table = Table(with_bankruptcies(sealed_setup(seed)), seed)
    game = careless_game(table, seed)
    accounts = books_of(game).accounts
    assert [account.holding for account in accounts] == [seat.holding for seat in table.seats]
    assert all(account.cash_certain for account in accounts)
    assert findings(game) == ()


@pytest.mark.parametrize("seed", range(300) if SOAK else [0, 1])
def test_among_those_slips_a_kept_share_is_still_found(seed):
    table = CheatingTable(with_bankruptcies(sealed_setup(seed)), seed)
    game = careless_game(table, seed)
    accounts = books_of(game).accounts
    gained = {
        one.player for one in table.cheats if accounts[one.player].holding != table.seats[one.player].holding
    }
    assert named(game) == gained
    assert gained or SOAK


@pytest.mark.parametrize("seed", range(300) if SOAK else [42])
def test_whoever_forgot_a_sale_is_asked_on_their_phone_and_puts_it_right(seed):
    chance, table, forgotten = random.Random(seed), Table(with_bankruptcies(sealed_setup(seed)), seed), []
    record = Record(table.setup)

    def does(use):
        is_done = kind_of(use) == "bonds" or (use.seat > 0 and chance.random() < 0.7)
        forgotten.extend([] if is_done or kind_of(use) != "sell" else [(record.game.round_number, use)])
        return is_done

    for _phase in record.follow(table, does):
        pass
    asked = {seat for seat in table.setup.seats if record.panel("audit", seat)}
    assert asked == named(record.game) <= {use.seat for _number, use in forgotten}
    assert asked or SOAK
    for number, use in forgotten:
        record.use(use, past=number)
    assert named(record.game) == set()


def next_round(record):
    return record.to(Phase.ROUND_END).on()


def test_the_starting_share_shows_its_choice_and_can_be_changed_after_any_auction():
    record = next_round(Record.begin(start="epic").win({})).win({})
    assert record.panel("start").title == "Your starting share: Epic"
    assert record.tap("start", "cosmic").red.holding.shares == {"cosmic": 1}


def test_a_sale_that_is_noted_after_a_dividend_changes_the_dividend():
    record = Record.begin(start="epic").win({"share/epic": 1}).forecast("epic", "$$")
    key = "payout/1/movement/epic"
    assert record.tap(f"{key}/claim").panel(key).title == "Epic's dividend: take $4"
    assert record.tap("sell/1/share/epic", 1).panel(key).title == "Epic's dividend: take $2"
    assert (record.red.cash, record.red.cash_certain) == (20 + 5 + 2, True)


def test_the_claim_button_stays_where_it_is_and_a_second_tap_changes_nothing():
    record, key = Record.begin(start="epic").win({}).forecast("epic", "$$"), "payout/1/movement/epic"
    before = [control.key for control in record.panel(key).controls]
    notes = record.tap(f"{key}/claim").game.notes
    assert [control.key for control in record.panel(key).controls] == before
    assert record.tap(f"{key}/claim").game.notes == notes


def three_piles(*, by_hand, noted):
    """Each seat wins its own pile, with two Booms. Each laid a share face down, and noted these piles."""
    record = Record.begin(bonds=False).tap("start", "cosmic", 1).tap("start", "epic", 2).to(Phase.SUPPLY)
    for seat, pile in enumerate(noted):
        record.do(
            PileSeen(seat + 1, {"action/boom": 2} | ({} if by_hand else {FACE_DOWN: 1}), by_hand=by_hand)
        )
        if pile:
            record.tap("note/1/0/card", "share/leading", seat).tap("note/1/0/pile", pile, seat)
    bids = events.BidsStand(tuple(events.Bid(seat, seat + 1, 0) for seat in range(3)))
    return record.do(events.Advanced(), bids, events.Advanced())


def questions(record):
    panels = (record.panel(f"pile/1/{seat + 1}", seat) for seat in range(3))
    return [panel.lines[0].split()[0] if panel.tone is Tone.WARN else "" for panel in panels]


@pytest.mark.parametrize(("by_hand", "asked"), [(False, ["The", "", ""]), (True, ["Are"] * 3)])
def test_a_forgotten_note_blames_no_other_pile_and_can_be_added_rounds_later(by_hand, asked):
    record = three_piles(by_hand=by_hand, noted=(0, 2, 3))
    assert questions(record) == asked
    assert record.panel("note/1/0").tone is Tone.WARN
    next_round(next_round(record).win({})).win({})
    with pytest.raises(Refused):
        record.tap("note/1/0/card", "share/leading")
    record.tap("note/1/0/card", "share/leading", past=1).tap("note/1/0/pile", 1, past=1)
    assert (record.red.holding.shares["leading"], record.red.cash_certain) == (1, True)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_note_on_the_wrong_pile_prompts_both_winners(by_hand):
    assert all(questions(three_piles(by_hand=by_hand, noted=(2, 2, 3)))[:2])


def test_a_winner_who_mends_anothers_wrong_note_is_not_named_though_the_other_winner_never_looks():
    record = three_piles(by_hand=True, noted=(2, 2, 3)).tap("pile/1/1/share/leading", 1)
    assert findings(record.count({"american": 1, "leading": 1}, cash=20).game) == ()


def kept_a_bankrupt_epic():
    record = Record.begin(bonds=False).win({"share/epic": 1}).forecast("epic", "-6")
    return next_round(record).win({"action/boom": 1})


@pytest.mark.parametrize("sells", [False, True])
def test_a_kept_share_that_is_added_to_the_next_pile_makes_ten_cards_of_nine(sells):
    record = kept_a_bankrupt_epic()
    record.do(events.Jumped(Phase.SUPPLY), PileSeen(3, {"fee/1": 8}), events.Jumped(Phase.ACTION))
    record.tap("pile/2/1/share/epic", 1).tap("sell/2/share/epic", int(sells))
    assert record.panel("pile/2/1").tone is Tone.WARN
    (finding,) = findings(record.count({"american": 1, "epic": int(not sells)}, cash=20 + 5 * sells).game)
    assert (finding.kind, finding.player, finding.company, finding.cards, finding.bound) == (
        "pile",
        0,
        "epic",
        10,
        9,
    )


@pytest.mark.parametrize("sells", [False, True])
def test_a_kept_share_that_takes_another_cards_place_is_listed_as_a_correction(sells):
    record = kept_a_bankrupt_epic().tap("pile/2/1/action/boom", 0).tap("pile/2/1/share/epic", 1)
    game = (
        record.tap("sell/2/share/epic", int(sells))
        .count({"american": 1, "epic": int(not sells)}, cash=20 + 5 * sells)
        .game
    )
    assert findings(game) == ()
    assert [(one.note, one.round, one.cleared.player) for one in corrections(game)] == [(PileChecked, 2, 0)]


def names_of_screens(game):
    return [screen.name for screen in (*question_screens(game), *result_screens(game))][:2]


def test_the_audit_asks_in_private_first_and_lists_the_correction_that_cleared_it():
    record = kept_a_bankrupt_epic().do(events.Jumped(Phase.COUNT))
    record.tap("count/books").tap("cell/0/money/cash", 25)
    assert not record.panel("audit")
    assert record.tap("count/done").panel("audit").tone is Tone.WARN
    assert names_of_screens(record.on().game) == ["ledger_asking", "ledger_finding"]
    unmoved = Record(record.game.setup)
    unmoved.game = record.game
    assert names_of_screens(unmoved.tap("audit/answer").game)[0] == "ledger_finding"
    game = record.tap("sell/1/share/epic", 1, past=1).game
    assert names_of_screens(game) == ["ledger_clear", "ledger_corrections"]
    assert [(one.note, one.round) for one in corrections(game)] == [(SaleNoted, 1)]


def test_a_sale_that_was_noted_in_time_is_no_correction():
    record = Record.begin(bonds=False).win({"share/epic": 1}).sell({"share/epic": 1}).forecast("epic", "-6")
    game = record.on().count({"american": 1}, cash=25).game
    assert (findings(game), corrections(game)) == ((), ())


def test_the_audit_says_neither_that_a_kept_card_was_discarded_nor_that_the_starting_share_was_won():
    game = kept_a_bankrupt_epic().count({"american": 1, "epic": 1}, cash=20).game
    (finding,) = findings(game)
    start = books_of(game).accounts[0].portfolio.clues[:2]
    rows = finding_screen(game, replace(finding, clues=(*start, *finding.clues))).figure.rows
    said = [row.cells[0] for row in rows]
    assert said[:2] == ["Starting share, any kind", "Starting share, as noted"]
    assert "Lost in the bankruptcy, by the books" in said
