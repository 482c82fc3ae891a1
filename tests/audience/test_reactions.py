"""Reactions, across two nodes."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from msgspec import msgpack

from tapage_server.audience import pulse
from tapage_server.audience.reactions import BURST
from testkit.released import checkout, python_path
from testkit.stage import Stage
from testkit.waiting import until


@pytest.fixture
async def stage(monkeypatch):
    monkeypatch.setattr(pulse, "PULSE_SECONDS", 0.005)
    async with Stage(nodes=2) as stage:
        yield stage


def reactions_of(actor):
    """The sum of all the pulses that it gets from now on."""
    total, write = Counter(), actor.write

    def counting(packed):
        last = actor.pulse
        write(packed)
        if actor.pulse is not last:
            total.update(actor.pulse.get("reactions", {}))

    actor.write = counting
    return total


async def watcher(stage, host, scope, node=0, **fields):
    if scope:
        fields["key"] = (await host.do("create_key", scope=scope))["key"]
    else:
        fields["code"] = host.view["code"]
    await (actor := stage.actor(node)).do("watch_room", **fields)
    return actor


async def test_everyone_gets_each_reaction_once_and_none_is_stored(stage):
    host, guest, _ = await stage.seat(3)
    scopes = (None, "audience", "overlay")
    by_code, by_key, overlay = [await watcher(stage, host, s, n) for n, s in enumerate(scopes)]
    totals, seq = [reactions_of(one) for one in (host, guest, by_key, overlay)], host.seq
    for times in (1, 2, 3):  # A pulse that is the same as the last one is sent too.
        for sender, emoji in ((host, "👍"), (guest, "👍"), (by_code, "🔥"), (by_key, "👍")):
            await sender.do("react", emoji=emoji)
        wanted = {"👍": 3 * times, "🔥": times}
        await until(lambda wanted=wanted: all(total == wanted for total in totals))
    assert [version.seq for version in await stage.store.versions(list(host.node.rooms))] == [seq]


@pytest.mark.parametrize("scope", ["overlay", "spoiler", "chat", "moderator"])
async def test_no_other_key_may_react(stage, scope):
    (host,) = await stage.seat(1)
    reply = await (await watcher(stage, host, scope)).ask("react", emoji="👍")
    assert reply["reason"] == "wrong_key"


@pytest.mark.parametrize("fields", [{}, {"emoji": "💩"}, {"emoji": 1}, {"emoji": "👍👍"}])
async def test_a_bad_emoji_is_named(stage, fields):
    (host,) = await stage.seat(1)
    reply = await host.ask("react", **fields)
    assert reply["reason"] == "bad_field" and "`emoji`" in reply["message"]
    assert not fields or "👍, 😂" in reply["message"]


async def test_each_sender_has_a_rate_that_reconnecting_does_not_reset(stage):
    host, _, guest = await stage.seat(3)
    code, secret = host.view["code"], "a viewer's long secret"
    viewer = await watcher(stage, host, None, secret=secret)
    for sender, kind, fields in (
        (guest, "rejoin_room", {"token": guest.token}),
        (viewer, "watch_room", {"code": code, "secret": secret}),
    ):
        for _ in range(BURST):
            await sender.do("react", emoji="👏")
        await sender.drop()
        await (again := stage.actor()).do(kind, **fields)
        refusal = await again.ask("react", emoji="👏")
        assert (refusal["code"], refusal["reason"]) == ("rate_limited", "chat_rate")
        await host.do("react", emoji="👏")
        await stage.wait(refusal["retry_after_ms"])
        await again.do("react", emoji="👏")


async def test_the_last_release_reads_our_signals_and_we_read_its_own(stage):
    answer = (
        "import sys; from msgspec import msgpack;"
        "from tapage_server.runtime.audience import Share, _read_share;"
        "ours = _read_share(sys.stdin.buffer.read());"
        "sys.stdout.buffer.write(msgpack.encode(Share('old', ours.watchers + 1)))"
    )
    theirs = subprocess.check_output(
        [sys.executable, "-P", "-c", answer],
        input=msgpack.encode(pulse.NodeCounts("new", 6, reactions={"👍": 2})),
        env=os.environ | {"PYTHONPATH": python_path(checkout("fefb0bd"))},
    )
    (host,) = await stage.seat(1)
    stage.rooms()[0].on_signal(theirs)
    await until(lambda: host.pulse.get("watchers") == 7)
