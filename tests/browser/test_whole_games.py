"""Every kind of game, from joining to the result, by taps and keystrokes alone."""

import time
from dataclasses import replace

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import PairRevealed
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.tables import Rules
from table_assistant.simulator.evening.counting import sheet_of
from table_assistant.simulator.evening.phone_uses import PhoneUse, count_of, uses_in
from table_assistant.simulator.evening.script import play_ahead
from table_assistant.simulator.game.happenings import ActionPlayed, PilesBuilt
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from tests.soak import SOAK

NAMES = ("<img src=x>", "Wwwwwwwwwwww", "=1+1")
ROUNDS = Rules().rounds if SOAK else (3,) * 4
SEED = 2


@pytest.fixture(autouse=True)
def _short_games(play, tmp_path):
    (tmp_path / "rules.toml").write_text(f"rounds = {list(ROUNDS)}\n")
    play.flags = ["--rules", tmp_path / "rules.toml"]


def take_seats(phones):
    for seat, phone in enumerate(phones):
        phone.sit(seat, twice=True)
        assert phone.text("#toast") == ""
        phone.set("name", NAMES[seat])
        phone.sees(".own", NAMES[seat])


def results_of(phone):
    phone.tab("results").sees('[data-panel="game/1"] .fact')
    phone.look("results")
    assert not phone.browser.evaluate("!!document.querySelector('img[src=x]')")
    rows = "[...document.querySelectorAll('#results details[open] .fact')]"
    return dict(
        phone.browser.evaluate(f"{rows}.map((row) => [...row.children].map((one) => one.textContent))")
    )


@pytest.mark.parametrize("start", ["score_only", "new"])
def test_score_only_and_the_guide_are_counted_on_three_phones(phones, start):
    host = phones[0]
    host.press(start, "3", "start")
    take_seats(phones)
    host.press_until("prices")
    host.press(*(f"space/{company}/6" for company in COMPANIES))
    if start == "score_only":
        host.press("next", "key/11")
    for seat, (phone, cash) in enumerate(zip(phones, ("41,000", "$12k", "7"), strict=True)):
        phone.set(f"cell/{seat}/shares/epic", str(seat))
        phone.type(f"cell/{seat}/money/cash", cash)
    for phone in phones[:2]:
        phone.set("count/done")
    host.press_until("count_unfinished")
    assert host.text("#table h1") == f"Still counting: {NAMES[2]}"
    phones[2].set("count/done", twice=True)
    host.catch_up()
    time.sleep(0.5)
    host.press_until("winner")
    for phone in phones:
        assert results_of(phone) == dict(zip(NAMES, ("$41", "$18", "$29"), strict=True))


def past_interludes(host):
    host.catch_up()
    if host.screen in ("split", "bankruptcy"):
        host.look(host.screen)
        time.sleep(0.3)
        host.touch("#table h1")
        time.sleep(0.3)
        past_interludes(host)


def enter_at_the_table(host, played):
    """What a camera would have read."""
    for built in played.of(PilesBuilt):
        host.press("next")
        for number, pile in enumerate(built.piles, 1):
            host.press(f"pile:{number}", *(card.name for card in pile if card.face_up), "done")
        host.press("done")
    for bid in played.after.round.bids if played.phase is Phase.DEMAND else ():
        host.press("next", f"player:{bid.player}", str(bid.pile), str(bid.amount))
    for one in played.of(ActionPlayed):
        host.press(f"price/{one.move.company}", f"{one.move.steps:+}")
        past_interludes(host)
    for pair in played.of(PairRevealed)[:-1] if played.phase is Phase.MOVEMENT else ():
        host.press(f"pair/{pair.company}/{pair.forecast}")
        past_interludes(host)


def test_careless_phones_keep_sealed_books_through_a_reload_and_a_power_cut(play, phones, open_page):
    players = tuple(replace(player, name=name) for player, name in zip(seated(3), NAMES, strict=True))
    table = Table(
        Setup(players, kind=GameKind.BOOKS, rules=Rules(rounds=ROUNDS)), SEED, cheat=True, face_down=True
    )
    ahead, host, television = play_ahead(table), phones[0], open_page(size=(1280, 720))
    cheat = table.cheats[0].player
    sales = ((p.before.round_number, one) for p in ahead if p.phase is Phase.SELLING for one in uses_in(p))
    forgotten_in, forgotten = next((number, one) for number, one in sales if one.seat != cheat)
    assert forgotten_in < table.setup.rounds

    def use(one):
        phone = phones[one.seat]
        one.carry_out(phone.controls, lambda key, value: phone.set(key, value, twice=not value))

    host.press("new", "3", "bonds", "kind", "start")
    take_seats(phones)
    for played in ahead:
        here = played.before.round_number, played.phase
        if played.phase is Phase.SETUP:
            for seat, company in enumerate(table.starts):
                use(PhoneUse(seat, {"start": company if seat else table.starts[1]}))
        if here == (2, Phase.DEMAND):
            phones[2].open(play.address).tab("seat").sees(".own", NAMES[2])
            use(PhoneUse(0, {"start": table.starts[0]}))
        if here == (3, Phase.SELLING):
            play.cut_the_power()
            host.until("document.body.matches('.lost')")
            host.look("lost")
            play.start()
            phones[2].tab("seat").sees("#seat", "No game is open")
            host.until("document.querySelector('#table').dataset.screen === 'start'")
            host.press("resume")
            for phone, name in zip(phones, NAMES, strict=True):
                phone.tab("seat").sees(".own", name)
        if played.phase is Phase.COUNT:
            break
        for one in uses_in(played) if played.phase is Phase.SUPPLY else ():
            use(one)
        enter_at_the_table(host, played)
        if played.phase is Phase.DEMAND:
            host.press("next")
        for one in uses_in(played) if played.phase is not Phase.SUPPLY else ():
            use(one) if one != forgotten else None
        television.look(television.screen)
        if played.phase not in (Phase.SUPPLY, Phase.DEMAND):
            host.press("next")

    for seat in table.setup.seats:
        use(
            count_of(seat, sheet_of(table))
            if seat == cheat
            else PhoneUse(seat, {"count/books": "", "count/done": ""})
        )
    use(PhoneUse(forgotten.seat, {"past": str(forgotten_in), **forgotten.values}))
    for played in ahead:  # what could not be noted while the books were wrong
        for one in (
            uses_in(played) if played.phase is not Phase.BONDS and played.before.round_number == 1 else ()
        ):
            use(PhoneUse(0, {"past": "1", **one.values})) if one.seat == 0 else None
    for seat in table.setup.seats:
        use(PhoneUse(seat, {"count/done": ""}))
    titles = []
    while host.screen != "afterwards":
        television.look(television.screen)
        host.press("next")
        titles += [host.text("#table h1")] * (host.screen == "ledger_finding")
    assert set(titles) == {f"Something to check with {NAMES[cheat]}"}
    totals = {line.name: f"${line.total}" for line in score(table.sheet, table.setup.rules).scores}
    assert results_of(phones[1]) == totals
