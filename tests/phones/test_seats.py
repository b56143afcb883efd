"""Joining, the table's buttons from a phone, and a seat's own page."""

import asyncio
import socket
import struct
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pygame
import pytest
import zxingcpp

from table_assistant.cli import main
from table_assistant.core.inputs import Press
from table_assistant.formats.settings import Settings
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.simulator.game.setups import seated
from table_assistant.tracking.count import still_counting
from tests.app.staged import staged
from tests.phones.conftest import LOOPBACK

SEALED = Setup(seated(3), kind=GameKind.BOOKS)


def begun(table, setup=SEALED):
    table.controller.begin(setup)
    table.night.loop.turn(0)
    return table


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_nothing_listens_until_the_menu_says_so_and_the_code_on_screen_is_the_address(tmp_path, monkeypatch):
    monkeypatch.setattr("table_assistant.app.startup.ListenAddress", lambda: LOOPBACK)
    with staged(tmp_path, tmp_path / "profile") as table:
        seating = table.controller.session.seating
        assert (seating.address, seating.port) == ("", 0)
        table.press(Press.MENU)
        table.choose("phones")
        picture = np.ascontiguousarray(
            pygame.surfarray.array3d(table.night.loop.window.surface).swapaxes(0, 1)
        )
        # OpenCV's detector misses some sound codes, and the address is random.
        assert [code.text for code in zxingcpp.read_barcodes(picture)] == [seating.address]
        assert is_listening(seating.port)
        table.choose("off")
        assert not is_listening(seating.port)


def test_two_phones_that_press_next_on_one_screen_make_one_step(table, phone):
    one, other = (phone(begun(table) if not at else table).connect() for at in range(2))
    serial = one.look()["serial"]
    assert other.look()["serial"] == serial
    for presser in (one, other, one):
        presser.send(press="next", serial=serial)
    assert table.screen.name == other.look()["screen"]["name"] == "bonds"


def test_one_phones_quick_presses_on_a_count_all_count(table, phone):
    begun(table).press(Press.NEXT)
    table.press(Press.DOWN)
    own = phone(table).connect()
    serial = own.state["serial"]
    for _press in range(3):
        own.send(press="up", serial=serial)
    assert table.controller.game.bonds(0) == 3


def test_each_phone_has_its_own_language(table, phone):
    titles = [phone(table).connect(code).state["screen"]["buttons"]["menu"] for code in ("ko", "en", "xx")]
    assert titles == ["메뉴", "Menu", "Menu"]


@pytest.mark.parametrize("key", ["phones", "teach", "quit", "shut_down"])
def test_a_phone_cannot_reach_the_seats_the_camera_or_the_power(table, phone, key):
    table.controller.session.can_shut_down = True
    own = phone(table).connect()
    own.send(press="menu", serial=own.state["serial"])
    row = [row["key"] for row in own.state["screen"]["rows"]].index(key)
    own.send(tap=[row, 0], serial=own.state["serial"])
    assert (table.screen.name, table.night.is_over, table.night.teaching) == ("menu", False, None)


def test_a_seat_has_one_phone_until_the_host_frees_it(table, phone):
    first, second = phone(begun(table)).connect(), phone(table).connect()
    first.sit(1)
    assert "has a phone" in second.sit(1)["refused"]
    assert second.send(set="name", value="Eve")["refused"] == "Take a seat first."
    table.press(Press.MENU)
    table.choose("phones")
    assert second.look()["screen"]["name"] == "at_table"
    table.choose("player:1", "yes", "done")
    second.sit(1)
    assert (first.look()["seat"], first.state["panels"], second.state["seat"]) == (None, [], 1)


def test_a_seat_that_has_secrets_is_given_only_with_a_yes_at_the_table(table, phone, monkeypatch):
    monkeypatch.setattr("table_assistant.app.phones.seats.QUIET_SECONDS", 0)
    begun(table).controller.session.jump(Phase.ACTION)
    late = phone(table).connect()
    assert "not been allowed" in late.sit(0, meanwhile=late.answering("no"))["refused"]
    late.sit(0, meanwhile=late.answering("yes"))
    assert late.state["seat"] == 0


def test_the_tables_question_shows_the_code_of_the_one_phone_that_it_is_about(table, phone):
    begun(table).controller.session.jump(Phase.ACTION)
    first, second, seen = phone(table).connect(), phone(table).connect(), []

    def ask_too():
        if first.state["code"] and not seen:
            seen.append((table.screen.title, first.state["code"]))
            with ThreadPoolExecutor(1) as other:  # it turns the table's loop while this one waits
                seen.append(other.submit(second.sit, 0).result())
            table.choose("yes")

    first.sit(0, meanwhile=ask_too)
    (question, code), reply = seen
    assert code in question and "busy" in reply["refused"]
    assert [(one.look()["seat"], one.state["code"]) for one in (first, second)] == [(0, ""), (None, "")]


def test_asking_twice_for_a_seat_is_no_refusal(table, phone):
    own = phone(begun(table)).connect()
    own.sit(1)
    assert ("refused" in own.sit(1), own.state["seat"]) == (False, 1)


def test_a_phone_takes_a_seat_in_score_only_and_the_count_waits_for_it(table, phone):
    own = phone(begun(table, Setup(seated(3), kind=GameKind.SCORE_ONLY))).connect()
    own.sit(2)
    table.controller.session.jump(Phase.COUNT)
    table.wait_until(lambda: still_counting(table.controller.game) == [2])
    assert own.look()["panels"][0]["key"] == "count"


def test_a_rematch_after_a_restart_keeps_the_seats(tmp_path, phone):
    with staged(tmp_path, tmp_path / "profile", phones=LOOPBACK) as table:
        before = phone(begun(table)).connect()
        before.sit(2)
    with staged(tmp_path, tmp_path / "profile", phones=LOOPBACK) as table:
        table.choose("rematch")
        after = phone(table)
        after.secret = before.secret
        assert after.connect().state["seat"] == 2


def test_the_server_outlives_a_reset_connection_on_a_loop_that_does_so_on_windows_too(table, phone):
    with socket.create_connection(("127.0.0.1", table.controller.session.seating.port)) as rude:
        rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert phone(table).connect().state["screen"]["name"] == "start"
    assert isinstance(table.night._phones._server._loop, asyncio.SelectorEventLoop)


def test_a_phone_comes_back_to_its_seat_and_its_notes_after_a_power_cut(tmp_path, phone, monkeypatch):
    monkeypatch.setattr("table_assistant.app.startup.ListenAddress", lambda: LOOPBACK)
    with staged(tmp_path, tmp_path / "profile") as table:
        begun(table).press(Press.DOWN)  # the set-up's own way to the phones
        table.choose("done")
        before = phone(table).connect()
        before.sit(2)
        before.send(set="start", value="epic")
        table.press(Press.NEXT)
        table.press(Press.BACK)
    with staged(tmp_path, tmp_path / "profile") as table:
        table.choose("resume")
        after = phone(table)
        after.secret = before.secret
        assert (after.address, after.connect().state["panels"]) == (before.address, before.state["panels"])


def test_players_keep_their_seats_in_a_rematch_and_lose_them_with_a_new_address(table, phone):
    own = phone(begun(table)).connect()
    own.sit(1)
    assert begun(table) and own.look()["seat"] == 1
    table.press(Press.MENU)
    table.choose("phones", "renew", "yes")
    assert (own.send(alive=True), own.fetch("")[0]) == (None, 404)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("<b>&'\"=1", ""),
        ("yellow", "taken"),
        ("", "1 to 12"),
        ("x" * 13, "1 to 12"),
        ("שרה", "Right-to-left"),
        ("\ud83d", "cannot be drawn"),
    ],
)
def test_names_stay_text_or_are_refused_by_cause(table, phone, name, told):
    own = phone(begun(table)).connect()
    own.sit(0)
    assert told in own.send(set="name", value=name).get("refused", "")
    assert table.controller.game.setup.players[0].name == ("Red" if told else name)


def test_everybody_buys_bonds_and_counts_at_once(table, phone):
    begun(table, Setup(seated(2))).press(Press.NEXT)
    phones = [phone(table).connect() for _seat in range(2)]
    for seat, own in enumerate(phones):
        own.sit(seat)
        own.send(set="bonds/1", value=str(seat + 1))
    assert "0 to 3" in phones[0].send(set="bonds/1", value="4")["refused"]
    table.controller.session.jump(Phase.COUNT)
    assert "moved on" in phones[0].send(set="cell/1/money/cash", value="1")["refused"]
    for seat, own in enumerate(phones):
        for key, value in (
            (f"cell/{seat}/money/cash", "30"),
            (f"cell/{seat}/shares/epic", "1"),
            ("count/done", ""),
        ):
            own.send(set=key, value=value)
    table.press(Press.NEXT)
    table.press(Press.DOWN)
    assert [one.total for one in table.screen.figure.standings] == [54, 47]


def test_an_evening_with_phones_replays(tmp_path, phone, capsys):
    with staged(
        tmp_path / "data", tmp_path / "profile", settings=Settings(phones=LOOPBACK), record=tmp_path / "kept"
    ) as table:
        table.choose("new", "3", "start")
        own = phone(table).connect()
        own.sit(0)
        own.send(set="name", value="Sam")
        own.send(ask="backup", meanwhile=own.answering("yes"))
        own.send(press="next", serial=own.state["serial"])
        own.send(set="bonds/1", value="2")
        code = table.controller.session.seating.code.encode()
    assert main(["play", "--replay", str(tmp_path / "kept")]) == 0
    assert not any(code in path.read_bytes() for path in (tmp_path / "kept").iterdir() if path.is_file())


def test_a_port_that_is_taken_is_one_message_and_status_3(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = [
            "--camera",
            "none",
            "--data-dir",
            str(tmp_path),
            "--phones",
            f"127.0.0.1:{taken.getsockname()[1]}",
        ]
        assert main(["play", *flags]) == 3
    assert "cannot listen" in capsys.readouterr().err
