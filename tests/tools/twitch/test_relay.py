"""What the reader passes on, through refusals and lost links."""

import asyncio
from types import SimpleNamespace

import pytest

from tapage_protocol.v1.commands import ChatMessage, Withdrawal
from tapage_sdk import TapageError
from tapage_server.tools.twitch.irc import parse
from tapage_server.tools.twitch.relay import TRANSIENT, Relay
from testkit.twitch import bans, clears, deletes, says


class ScriptedRoom:
    state = "connected"

    def __init__(self):
        self.view, self.refusals, self.batches = SimpleNamespace(step=3), [], asyncio.Queue()
        self.relay = Relay(self)

    async def relay_chat(self, messages, withdrawn, step):
        if self.refusals:
            raise TapageError(self.refusals.pop(), "No.")
        self.batches.put_nowait((step, messages, withdrawn))

    def chat(self, *lines):
        for line in parse("\r\n".join(lines)):
            self.relay.handle(line)


@pytest.fixture
async def room(monkeypatch):
    monkeypatch.setattr("tapage_server.tools.twitch.relay.SECONDS_BETWEEN_BATCHES", 0.001)
    room = ScriptedRoom()
    task = asyncio.create_task(room.relay.run())
    yield room
    task.cancel()


async def test_only_commands_and_withdrawals_are_passed_on(room):
    shared = says("Bo", "@ana !any", id="copy", source_id="m", tmi_sent_ts=12)
    room.chat(says("cy", "type !fist"), shared, deletes("bo", "copy"), bans("cy"), clears())
    _, messages, (deletion, ban, clear) = await room.batches.get()
    assert (messages, deletion) == (
        [ChatMessage("bo", "@ana !any", "m", 12)],
        Withdrawal("bo", "m"),
    )
    assert (ban, clear) == (Withdrawal("cy", at=ban.at), Withdrawal(at=ban.at + 1))


@pytest.mark.parametrize(
    ("typed", "emotes", "text"),
    [
        ("!guess anahi Zorro 🎤 anahi <3", "emotesv2_1a:7-11,21-25/9:27-28", "!guess  Zorro 🎤  "),
        ("\x01ACTION !guess Zorro anahi\x01", "7:13-17", "!guess Zorro "),
        ("Kappa !ok", "25:0-4", " !ok"),
        ("!" + "a" * 400, "", "!" + "a" * 159),
        *(("!ok", broken, "!ok") for broken in ("25:", "25:40-90", "25:9-2,a-b")),
    ],
)
async def test_the_emotes_that_twitch_marks_are_left_out(room, typed, emotes, text):
    room.chat(says("bo", typed, emotes=emotes))
    assert (await room.batches.get())[1][0].text == text


async def test_lines_outlast_refusals_in_order_with_the_step_that_they_were_read_at(room):
    room.refusals = list(TRANSIENT)
    room.chat(*(says("bo", "!fist", id=n) for n in range(201)))
    room.view.step = 4
    room.chat(says("bo", "!ok", id=201))
    batches = [await room.batches.get() for _ in range(3)]
    assert [(step, len(lines)) for step, lines, _ in batches] == [(3, 200), (3, 1), (4, 1)]
    assert [int(line.id) for _, lines, _ in batches for line in lines] == list(range(202))


async def test_a_full_poll_ends_nothing(room):
    room.refusals = ["not_allowed"]
    room.chat(*(says("bo", "!fist", id=n) for n in range(201)))
    assert (await room.batches.get())[1][0].id == "200"
