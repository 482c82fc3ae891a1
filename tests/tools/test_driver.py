"""The driver keeps to a plan's contract, whatever the bot."""

import asyncio
from contextlib import asynccontextmanager
from itertools import cycle

import pytest

from tapage_protocol.v1.commands import LockRoom, ResumeGame
from tapage_sdk import Client
from tapage_server.engine.plan import Plan
from tapage_server.rooms import idleness
from tapage_server.tools.driver import drive
from testkit.waiting import until

NEVER = 600_000


@pytest.fixture
def driven(url):
    @asynccontextmanager
    async def driven(bot):
        async with Client(url) as client, asyncio.timeout(20), asyncio.TaskGroup() as group:
            seat = await client.create_room("poing", name="Ana")
            group.create_task(drive(seat, lambda view, you: bot(view)))
            await seat.ping()
            yield seat
            await seat.close()

    return driven


async def test_a_wait_goes_on_through_updates_that_leave_the_command_alone(driven):
    async with driven(lambda view: None if view.locked else Plan(LockRoom(True), 300)) as seat:
        languages = cycle(["fr", "en"])
        while not seat.view.locked:
            await seat.configure({"language": next(languages)})


async def test_a_new_command_replaces_the_one_being_waited_on(driven):
    def bot(view):
        if view.settings.language == "en":
            return Plan(LockRoom(False), NEVER)
        return None if view.locked else Plan(LockRoom(True), 0)

    async with driven(bot) as seat:
        await seat.configure({"language": "fr"})
        await seat.wait_for(lambda view: view.locked)


async def test_a_refused_command_is_not_sent_again_until_the_view_changes(driven):
    asked = []
    async with driven(lambda view: asked.append(view) or Plan(ResumeGame(), 0)) as seat:
        for _ in range(5):
            await seat.ping()
        before = len(asked)
        for _ in range(20):
            await seat.ping()
        assert 0 < before == len(asked)


async def test_a_seat_that_was_found_idle_says_that_it_is_back(driven, url, monkeypatch):
    monkeypatch.setattr(idleness, "NUDGE_MS", 1)
    async with driven(lambda view: None) as seat, Client(url) as client:
        guest, found_idle = await client.join_room(seat.code, "Bob"), []
        guest.on("player_idle", found_idle.append)
        await guest.nudge_host()
        await until(lambda: found_idle)
        await guest.wait_for(lambda view: not view.players[0].idle)
