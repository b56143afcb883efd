"""What the server refuses."""

import socket
from urllib.parse import urlsplit

import aiohttp
import pytest

from table_assistant.core.inputs import Press
from table_assistant.web import limits
from tests.phones.test_seats import begun


def test_without_the_code_there_is_nothing(table, phone):
    stranger = phone(begun(table))
    home, code = stranger.address.rsplit("/", 1)
    paths = (
        "",
        "records",
        f"{code[:-1]}/records",
        f"{code}x",
        f"x/../x/{code}",
        "static/main.js",
        "%ff",
        f"{code.upper()}/socket",
    )
    assert {stranger.fetch(f"{home}/{path}") for path in paths} == {(404, b"")}
    assert stranger.fetch("")[0] == 200
    assert stranger.fetch("static/..%2Froutes.py")[0] == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "table.example"},
        {"Origin": "http://table.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_other_hosts_and_origins_are_refused(table, phone, headers):
    other = phone(table)
    assert other.fetch("records", headers=headers) == (403, b"")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        other.connect(headers=headers)


@pytest.mark.parametrize(
    ("address", "is_local"),
    [("192.168.1.9", True), ("10.42.0.7", True), ("fe80::1%wlan0", True), ("8.8.8.8", False), ("", False)],
)
def test_only_the_local_network_is_served(address, is_local):
    assert limits.is_local(address) == is_local


@pytest.mark.parametrize(
    "text", ["", "[", "[]", '{"id": "x"}', "[" * 1000, '{"id": 1, "typed": "' + "x" * 2000 + '"}']
)
def test_a_message_that_no_page_sends_closes_the_socket(table, phone, text):
    assert phone(table).connect().send_text(text) is None
    assert phone(table).connect().state["screen"]["name"] == "start"


@pytest.mark.parametrize(
    "message",
    [{"sit": -1}, {"sit": 99}, {"ask": []}, {"set": 1}, {"tap": [0, 5], "serial": 1}, {"leave": True}],
)
def test_a_wrong_request_is_refused_and_changes_nothing(table, phone, message):
    own = phone(begun(table)).connect()
    before = own.state
    assert "refused" in own.send(**message)
    assert own.state == before


def test_a_flooding_socket_is_cut_off(table, phone, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    own = phone(table).connect()
    replies = [own.send(alive=True) for _message in range(limits.MESSAGE_BURST)]
    assert (replies[-2] is not None, replies[-1]) == (True, None)


def test_requests_past_the_rate_are_refused(table, phone, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    monkeypatch.setattr(limits, "REQUEST_BURST", 4)
    own = phone(table)
    assert [own.fetch("")[0] for _request in range(4)] == [200, 200, 200, 429]


def test_pages_and_connections_past_the_limit_are_refused(table, phone, closing, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SOCKETS", 2)
    monkeypatch.setattr(limits, "MOST_FROM_ONE_ADDRESS", 6)
    first, _second = (phone(table).connect() for _page in range(2))
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        phone(table).connect()
    where = ("127.0.0.1", urlsplit(first.address).port)
    *_idle, last = (closing.enter_context(socket.create_connection(where, 30)) for _connection in range(5))
    assert last.recv(1) == b""
    assert first.look()["screen"]["name"] == "start"


def test_a_connection_that_never_names_the_code_is_dropped(table, monkeypatch):
    monkeypatch.setattr(limits, "UNKNOWN_SECONDS", 0.05)
    with socket.create_connection(("127.0.0.1", table.controller.session.seating.port), 30) as silent:
        silent.sendall(b"GET /")
        assert silent.recv(1) == b""


def test_a_body_over_the_limit_is_refused_before_it_is_sent(table, phone):
    own = phone(begun(table)).connect()
    own.sit(0)
    parts = urlsplit(own.address)
    with socket.create_connection(("127.0.0.1", parts.port), 30) as raw:
        head = f"POST {parts.path}/count/shares HTTP/1.1\r\nHost: {parts.netloc}\r\n"
        head += f"Authorization: Bearer {own.secret}"
        raw.sendall(f"{head}\r\nContent-Length: {(limits.PHOTO_MEGABYTES << 20) + 1}\r\n\r\n".encode())
        assert raw.recv(12) == b"HTTP/1.1 413"


def test_a_phone_that_reads_nothing_holds_up_neither_the_table_nor_the_others(table, phone):
    _asleep, awake = phone(table).connect(), phone(table).connect()
    for _press in range(300):
        table.key(Press.MENU)
    table.key(Press.NEXT)
    assert awake.look()["screen"]["name"] == "players"


def test_a_question_that_was_refused_is_not_put_again_at_once(table, phone):
    own = phone(table).connect()
    own.send(ask="backup", meanwhile=own.answering("no"))
    assert ("busy" in own.send(ask="backup")["refused"], table.screen.name) == (True, "start")
