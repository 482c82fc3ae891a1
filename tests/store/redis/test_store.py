"""What the Redis store writes, and what that costs."""

import asyncio
import re

from tapage_server.store.contract import HISTORY, Snapshot, Version
from tapage_server.store.redis import clock, layout
from testkit.waiting import until
from tests.store.commits import TTL, listen, play, step

STORED = {b"version": b"257:abc", b"state": b"now", b"0": b"before", b"1": b"latest"}


async def test_a_room_stored_by_the_first_release_opens(opened, url, admin):
    admin.hset("tapage:room:{r1}", mapping=STORED)
    admin.set("tapage:name:{ABCD}", "r1")
    store = await opened(url)
    assert await store.holder("ABCD") == "r1"
    assert await store.read("r1", 256) == Snapshot(
        Version(257, "abc"), b"now", [b"before", b"latest"]
    )
    assert layout.RING >= HISTORY


async def test_a_room_and_a_code_are_one_expiring_key_each(opened, url, admin):
    store = await opened(url)
    await play(store, 1)
    await store.claim("ABCD", "room", TTL)
    assert sorted(admin.keys()) == [b"tapage:name:{ABCD}", b"tapage:room:{room}"]
    assert all(0 < admin.pttl(key) <= TTL for key in admin.scan_iter())


async def test_a_message_of_another_release_has_the_room_read_again(opened, url, admin):
    listener = await listen(await opened(url))
    lengths = b"\0\0\0\x08\0\0\0\x08\0\0\0\x0c"
    commit = b"c" + lengths + b"1:main-12:main-2state main-2entry main-2"
    for message in (b"", b"?later", b"cshort", b"c" + lengths + b"no version", commit, b"shello"):
        admin.spublish("tapage:room:{room}", b"0123456789abcdef" + message)
    await listener.hears(*["stale"] * 5, b"hello")


async def test_commits_take_one_command_each_and_share_one_write(opened, relay):
    store = await opened(relay.url)
    relay.sent.clear()
    assert all(await asyncio.gather(*(store.commit(f"r{n}", step(1), TTL) for n in range(20))))
    (write,) = [data for data in relay.sent if data != b"*1\r\n$4\r\nPING\r\n"]
    commands = re.findall(rb"\*\d+\r\n\$\d+\r\n(\w+)", write)
    assert [name for name in commands if name != b"PING"] == [b"EVALSHA"] * 20


async def test_a_commit_is_published_only_when_another_node_listens(opened, url, admin):
    here, there = await opened(url), await opened(url)
    await listen(here)
    admin.config_resetstat()
    await play(here, 2)
    assert "cmdstat_spublish" not in admin.info("commandstats")
    listener = await listen(there)
    await here.commit("room", step(3), TTL)
    await listener.hears(step(3))
    assert admin.info("commandstats")["cmdstat_spublish"]["calls"] == 1


async def test_unsubscribing_leaves_no_channel_behind(opened, url, admin):
    store = await opened(url)
    await listen(store)
    assert admin.pubsub_shardchannels()
    store.unsubscribe("room")
    await until(lambda: not admin.pubsub_shardchannels())


async def test_the_clock_is_set_by_redis_and_keeps_following_it(opened, relay, monkeypatch):
    def set_redis_time(seconds):
        told = b"*2\r\n$10\r\n%d" % seconds
        relay.rewrite_reply = lambda data: re.sub(rb"\*2\r\n\$10\r\n\d{10}", told, data)

    monkeypatch.setattr(clock, "REFRESH_SECONDS", 0.02)
    set_redis_time(1_000_000_000)
    store = await opened(relay.url)
    assert abs(store.now() - 1_000_000_000_000) < 5_000
    set_redis_time(3_000_000_000)
    await until(lambda: abs(store.now() - 3_000_000_000_000) < 5_000)
