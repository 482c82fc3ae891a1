"""Batches change when things are sent, and never what is sent or in what order."""

import asyncio

import pytest

from tapage_server.gateway import batcher, endpoint
from tapage_server.runtime.broadcast import viewer_group
from testkit.bare import seat, start


async def test_a_quiet_node_takes_a_message_at_once_and_a_busy_one_in_the_next_batch():
    batches, loop = batcher.MessageBatcher(), asyncio.get_running_loop()
    for sender in range(batcher.BUSY):
        batches.wake(reader := loop.create_future(), sender)
        assert reader.done()
    batches._end_period()
    batches.wake(reader := loop.create_future(), "another")
    assert not reader.done()
    await reader
    batches.wake(reader := loop.create_future(), "another")
    assert reader.done()


@pytest.mark.parametrize(
    ("addresses", "no_rate_limits", "busy"),
    [(1, False, False), (batcher.BUSY, False, True), (1, True, True)],
)
async def test_one_address_starts_no_batching_unless_it_is_a_load_test(
    serve, dial, monkeypatch, addresses, no_rate_limits, busy
):
    monkeypatch.setattr(batcher, "BATCH_SECONDS", 600)
    batches = batcher.MessageBatcher()
    monkeypatch.setattr(endpoint, "MessageBatcher", lambda: batches)
    server = await serve(trusted_proxies="127.0.0.1", no_rate_limits=no_rate_limits)
    for number in range(3 * batcher.BUSY):
        forwarded = {"X-Forwarded-For": f"192.0.2.{number % addresses}"}
        await (await dial(server.url, additional_headers=forwarded)).ask("leave_room")
    batches._end_period()
    batches.wake(reader := asyncio.get_running_loop().create_future(), "another")
    assert reader.done() != busy
    batches._end_period()  # It is quiet again, so the sockets can close.


@pytest.mark.parametrize("gather_seconds", [0.01, 600])
async def test_a_crowd_gets_every_update_in_order(dial, url, monkeypatch, gather_seconds):
    monkeypatch.setattr(viewer_group, "LARGE_GROUP", 3)
    monkeypatch.setattr(viewer_group, "GATHER_SECONDS", gather_seconds)
    host, *_ = players = await seat(dial, [url], vote_ms=600_000)
    active, *_ = await start(players)
    await active.do("propose", text="a lamp")
    crowd = []
    for number in range(6):
        crowd.append(await dial(url, ("json", "msgpack")[number % 2]))
        await crowd[-1].do("watch_room", code=host.view["code"])
        for locked in (True, False):
            await host.do("lock_room", locked=locked)
        # A follower checks that no update is skipped or repeated, and that no ack runs ahead.
        await crowd[0].do("audience_vote", fist=True)
    if gather_seconds == 600:
        assert crowd[0].seq < host.seq
    else:
        await crowd[0].until(lambda _: crowd[0].seq == host.seq)
    await crowd.pop().do("leave_room")
    await host.do("close_room")
    for watcher in crowd:
        assert (await watcher.closed(), watcher.seq) == (4002, host.seq)
