"""The reader joins a channel, and stays in it."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tapage_server.terminal.failure import Failure
from tapage_server.tools.twitch.chat import Chat
from testkit.twitch import says


@asynccontextmanager
async def reading(twitch, **times):
    """Gives a check that a message gets through, and what the user was told."""
    lines, told = asyncio.Queue(), []

    async def gets_through(text):
        await twitch.send(says("bo", text))
        while (await lines.get()).text != text:
            pass

    chat = Chat(twitch.url, "ana", first_delay=0.01, **times)
    async with asyncio.timeout(10), asyncio.TaskGroup() as group:
        task = group.create_task(chat.read(lines.put_nowait, told.append, "!fist"))
        await twitch.joins.get()
        await gets_through("hello")
        yield gets_through, told
        task.cancel()


async def test_a_ping_gets_its_pong(twitch):
    async with reading(twitch):
        await twitch.send(says("bo", "hi"), "PING :tmi.twitch.tv")
        assert await twitch.pongs.get() == ":tmi.twitch.tv"


async def test_reconnect_is_obeyed(twitch):
    async with reading(twitch) as (gets_through, _):
        old = twitch.socket
        await twitch.send(":tmi.twitch.tv RECONNECT")
        assert await twitch.joins.get() is not old
        await gets_through("again")


async def test_an_outage_is_outlasted_and_told_once(twitch):
    async with reading(twitch) as (gets_through, told):
        twitch.refusals = 3
        twitch.socket.transport.abort()
        await twitch.joins.get()
        await gets_through("again")
    assert [news.split()[0] for news in told] == ["Reading", "Lost", "Reading"]


async def test_a_quiet_link_is_kept_and_a_dead_one_replaced(twitch):
    async with reading(twitch, ping_after=0.05, reply_timeout=1) as (_, told):
        for _ in range(3):
            await twitch.pings.get()
        assert twitch.joins.empty()
        twitch.answers_pings = False
        await twitch.joins.get()
    assert told[1] == "Lost the chat: Twitch went silent. Reconnecting."


@pytest.mark.parametrize(
    ("channel", "refusals", "cause"),
    [("typo", 0, "Check the channel's name"), ("gone", 0, "Suspended\ufffd"), ("ana", 1, "503")],
)
async def test_a_first_join_that_fails_is_final(twitch, channel, refusals, cause):
    twitch.refusals = refusals
    # Only a channel that doesn't exist is known by its silence.
    chat = Chat(twitch.url, channel, reply_timeout=2 if channel == "typo" else 60)
    with pytest.raises(Failure, match=f"Can't join #{channel}: .*{cause}"):
        await chat.read(pytest.fail, pytest.fail, "!fist")
