import json
from dataclasses import replace

from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import PairRevealed
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.simulator.evening.counting import sheet_of
from table_assistant.simulator.evening.phone_uses import PhoneUse, count_of, uses_in
from table_assistant.simulator.evening.script import play_ahead
from table_assistant.simulator.game.happenings import ActionPlayed, PilesBuilt
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table

NAMES = ("<img src=x>", "지우", "Wwwwwwwwwwww", "=1+1", "Blue")
SEED = 2


def past_interludes(host):
    host.send_nothing()
    if host.screen["name"] in ("split", "bankruptcy"):
        host.look(host.screen["name"])
        host.page.wait_for_timeout(300)
        host.touch("#table")
        host.page.wait_for_timeout(300)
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


def test_five_phones_keep_sealed_books_through_a_reload_and_a_power_cut(play, open_page):
    players = tuple(replace(player, name=name) for player, name in zip(seated(5), NAMES, strict=True))
    table = Table(Setup(players, kind=GameKind.BOOKS), SEED, cheat=True, face_down=True)
    phones = [open_page("ko" if seat == 1 else "en") for seat in range(5)]
    host, television = phones[0], open_page(size=(1280, 720))

    def use(one):
        one.carry_out(phones[one.seat].controls, phones[one.seat].set)

    host.press("new", "5", "bonds", "kind", "start")
    for seat, phone in enumerate(phones):
        phone.tab("seat")
        phone.look("which-seat")
        phone.touch(f'[data-seat="{seat}"]')
    for played in play_ahead(table):
        here = played.before.round_number, played.phase
        if played.phase is Phase.SETUP:
            for seat, company in enumerate(table.starts):
                use(PhoneUse(seat, {"name": NAMES[seat], "start": company}))
        if here == (2, Phase.DEMAND):
            phones[2].page.reload()
            phones[2].until("state.seat === 2")
        if here == (3, Phase.SELLING):
            play.cut_the_power()
            host.page.wait_for_selector("body.lost")
            host.look("lost")
            play.start()
            host.until("state.screen.name === 'start'")
            host.press("resume")
            for seat, phone in enumerate(phones):
                phone.until(f"state.seat === {seat}")
        if played.phase is Phase.COUNT:
            break
        for one in uses_in(played) if played.phase is Phase.SUPPLY else ():
            use(one)
        enter_at_the_table(host, played)
        if played.phase is Phase.DEMAND:
            host.press("next")
        for one in uses_in(played) if played.phase is not Phase.SUPPLY else ():
            use(one)
        television.look(television.screen["name"])
        if played.phase not in (Phase.SUPPLY, Phase.DEMAND):
            host.press("next")

    cheat = table.cheats[0].player
    for seat, phone in enumerate(phones):
        cash = next(one for one in phone.state["panels"] if one["key"] == "account")["controls"][0]["value"]
        assert seat == cheat or cash == f"${table.seats[seat].cash}"
        use(count_of(seat, sheet_of(table)) if seat in (cheat, 1) else PhoneUse(seat, {"count/books": ""}))
    assert [quote["company"] for quote in host.screen["ticker"]] == list(COMPANIES)
    host.tab("table")
    host.look("sheet")
    titles = []
    while host.screen["name"] != "afterwards":
        television.look(television.screen["name"])
        host.press("next")
        titles += [host.screen["title"]] * (host.screen["name"] == "ledger_finding")
    assert set(titles) == {f"Something to check with {NAMES[cheat]}"}

    phones[1].look("result")
    saved = json.loads(phones[1].download('#seat [data-key="json"]').read_text("utf-8"))
    assert saved == {"format": 1, **score(table.sheet, table.setup.rules).to_json()}
    host.tab("results")
    assert host.download('#results [data-key="png"]').read_bytes().startswith(b"\x89PNG")
    assert "'=1+1" in host.download('#results [data-key="csv"]').read_text("utf-8")
    host.look("results")
    assert NAMES[0] in host.page.inner_text("#results")
    assert not any(phone.page.query_selector("img[src=x]") for phone in phones)
