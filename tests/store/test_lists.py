"""The lists that are written outside a room's commits, on every store."""

import asyncio

from tapage_server.store.contract import Cursor
from testkit.waiting import until
from tests.store.commits import TTL, play, step


async def filled(store, *items):
    await play(store, 1)
    for item in items:
        await store.follow_list("room", "votes", Cursor(), item)


async def test_a_reader_gets_what_follows_its_cursor_and_its_own_item_last(here, there):
    await filled(here, b"a1", b"b\0\xff")
    assert await there.follow_list("room", "votes", Cursor(1, b"a"), b"c") == (
        1,
        [b"b\0\xff", b"c"],
    )
    assert await here.follow_list("room", "votes", Cursor(2, b"b\0\xff")) == (2, [b"c"])
    assert await here.follow_list("room", "votes", Cursor(3, b"c")) == (3, [])
    assert await here.follow_list("room", "other", Cursor()) == (0, [])
    assert await here.versions(["room"]) == [step(1).version]


async def test_a_lost_cursor_reads_from_the_start(here):
    await filled(here, b"a", b"b")
    for lost in (Cursor(2, b"a"), Cursor(3, b"b")):
        assert await here.follow_list("room", "votes", lost) == (0, [b"a", b"b"])
    assert await here.follow_list("room", "votes", Cursor(3, b"c"), b"c") == (0, [b"a", b"b", b"c"])


async def test_nodes_that_write_at_once_see_one_order(here, there):
    await filled(here)
    writes = [(store, b"%d" % n) for n, store in enumerate([here, there] * 10)]
    tails = await asyncio.gather(*(s.follow_list("room", "votes", Cursor(), i) for s, i in writes))
    whole = await here.read_list("room", "votes")
    assert len(whole) == 20
    for (_, item), (_, items) in zip(writes, tails, strict=True):
        assert items == whole[: whole.index(item) + 1]


async def test_compacting_keeps_what_came_after_and_only_the_first_try_counts(here, there):
    await filled(here, b"a", b"b", b"c", b"d")
    await here.compact_list("room", "votes", Cursor(3, b"c"), [b"x", b"y"])
    for lost in (Cursor(3, b"c"), Cursor()):
        await there.compact_list("room", "votes", lost, [b"late"])
    assert await there.follow_list("room", "votes", Cursor(4, b"d")) == (0, [b"x", b"y", b"d"])
    await here.compact_list("room", "votes", Cursor(3, b"d"), [])
    assert await there.follow_list("room", "votes", Cursor(3, b"d")) == (0, [])


async def test_a_list_takes_its_rooms_expiry_and_keeps_it_when_compacted(here):
    await filled(here, b"a")
    assert await here.commit("room", step(2), 300)
    await here.follow_list("room", "votes", Cursor())
    await here.compact_list("room", "votes", Cursor(1, b"a"), [b"x"])

    async def is_gone():
        return not await here.read_list("room", "votes")

    await until(is_gone, seconds=TTL / 4000)


async def test_a_room_that_is_gone_has_no_list_and_takes_no_item(here):
    await filled(here, b"a")
    assert await here.commit("room", step(2), 1)

    async def is_gone():
        return await here.read("room") is None

    await until(is_gone)
    assert await here.follow_list("room", "votes", Cursor(1, b"a"), b"b") == (0, [])
    assert await here.read_list("room", "votes") == []
