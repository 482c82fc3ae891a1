"""One secret gets one seat, whenever a node dies or stalls."""

import asyncio
from itertools import count

import pytest

from tapage_server.lobby.quick_play import OPENING_MS
from tapage_server.rooms.room import seated_people
from tapage_server.runtime.codec import read_room
from testkit.waiting import until


async def seats_of(store, name):
    """The code of each table where someone sits under this name, numbered or not."""
    stored = [await store.read(room_id) for room_id in await store.list_rooms("", 1000)]
    return [
        room.code
        for room in map(read_room, filter(None, stored))
        for person in seated_people(room)
        if person.name.split()[0] == name
    ]


async def test_a_secret_finds_its_seat_from_any_node_though_another_table_is_fuller(here, there):
    first = await here.play(secret="secret")
    await here.table(4)
    again = await there.play("Other", secret="secret", language="en")
    assert (again.token, again.you, len(again.view["players"])) == (first.token, first.you, 1)
    assert await first.closed() == 4000


@pytest.mark.parametrize("company", [0, 1])
async def test_after_leaving_a_secret_gets_a_new_seat_at_the_fullest_table(here, there, company):
    first = await here.play(secret="secret")
    for _ in range(company):
        await here.play("Ana")
    await first.do("leave_room")
    host, *_ = await here.table(4)
    again = await there.play(secret="secret")
    assert again.view["code"] == host.view["code"]
    assert (await here.play(secret="secret")).token == again.token != first.token


@pytest.mark.parametrize("people", [0, 1], ids=["opening", "joining"])
async def test_a_node_may_die_between_any_two_steps(site, there, store, clock, people):
    for steps in count():
        table = await there.table(people) if people else []
        doomed, name, calls = await site(), f"Zoé{steps}", count()
        doomed.tap.fail_from(lambda _, calls=calls, steps=steps: next(calls) == steps)
        first = await doomed.ask(name, secret=name)
        clock.now += OPENING_MS
        await there.node.check()
        fuller = await there.table(3)
        again = await there.play(name, secret=name)
        assert await seats_of(store, name) == [again.view["code"]]
        for person in (*table, *fuller, again):
            await person.do("leave_room")
        if first.token:
            break
    assert steps > 5 and again.token == first.token and len(first.view["players"]) == people + 1


@pytest.mark.parametrize("people", [0, 1], ids=["opening", "joining"])
async def test_a_node_may_stall_at_any_step_while_the_retry_goes_elsewhere(
    here, there, store, clock, people
):
    for steps in count():
        table = await there.table(people) if people else []
        name, calls, stalled, thawed = f"Zoé{steps}", count(), asyncio.Event(), asyncio.Event()

        async def stall(_, calls=calls, steps=steps, stalled=stalled, thawed=thawed):
            if next(calls) >= steps:
                stalled.set()
                await thawed.wait()

        here.tap.before = stall
        slow = asyncio.ensure_future(here.ask(name, secret=name))
        await until(lambda stalled=stalled, slow=slow: stalled.is_set() or slow.done())
        clock.now += OPENING_MS
        await there.node.check()
        await store.claim(f"node:{here.node.services.node}", here.node.services.node, 6000)
        fuller = await there.table(3)
        again = await there.play(name, secret=name)
        was_over = slow.done()
        thawed.set()
        first = await slow
        await here.node.settle()
        assert await seats_of(store, name) == [again.view["code"]]
        assert first.token == again.token or first.reply["reason"] == "replaced"
        last = await there.play(name, secret=name)
        for person in (*table, *fuller, last):
            await person.do("leave_room")
        await here.node.settle()
        if was_over:
            break
    assert steps > 5


async def test_a_seat_that_is_taken_just_as_its_note_is_erased_is_the_one(here, there, store):
    await there.table(1)
    committing, erasing, seated = asyncio.Event(), asyncio.Event(), asyncio.Event()

    def hold(call, reached, released):
        async def before(name):
            if name == call:
                reached.set()
                await released.wait()

        return before

    here.tap.before = hold("commit", committing, erasing)
    first = asyncio.ensure_future(here.ask(secret="secret"))
    await committing.wait()
    await there.table(3)
    there.tap.before = hold("release", erasing, seated)
    again = asyncio.ensure_future(there.ask(secret="secret"))
    token = (await first).token
    seated.set()
    assert (await again).token == token and len(await seats_of(store, "Zoé")) == 1
