import asyncio
from contextlib import closing

import aiohttp

from table_assistant.rules.setup import GameKind, Setup
from table_assistant.simulator.demo.demo_phones import DemoPhones
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.phones.conftest import LOOPBACK
from tests.simulator.perfect_reader import PerfectReader


async def sit_and_leave(phones):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{phones.address}/socket") as socket:
        state = {}
        for message in ({"hello": "", "language": "en"}, {"sit": 1}, {"leave": True}):
            await phones._exchange(socket, message, state)
        return state


def test_simulated_players_keep_books_through_the_server_whatever_a_visitor_does_to_their_seats(monkeypatch):
    table = Table(Setup(seated(2), kind=GameKind.BOOKS), 1, cheat=True, face_down=True)
    rig = PerfectReader(table.setup, GameStore(None))
    monkeypatch.setattr(DemoPhones, "profile", None)
    with closing(DemoPhones(rig, LOOPBACK, bool)) as phones:
        demo = Demo(table, rig, 1, phones.use)
        while not rig.controller.game:
            demo.step(hurried=True)
        phones.serve()
        state = asyncio.run(sit_and_leave(phones))
        result = demo.play(phones.serve)
    assert (state["seat"], [seat["is_taken"] for seat in state["seats"]]) == (1, [False, False])
    assert [finding["player"] for finding in result["audit"]] == result["cheats"]
