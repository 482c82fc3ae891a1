"""A room that expires gets one `room_closed`, and no other room does."""

import pytest

from tapage_server.results import expiries
from tapage_server.runtime.upgrade import renamed
from tapage_server.store.contract import StoreUnavailable
from testkit.backend import WEBHOOK_SECRET
from testkit.redis import RedisServer
from testkit.waiting import until

HOUR_MS = 3_600_000
TTL_MS = 6 * HOUR_MS


async def create(api):
    room = (await api.post("/api/rooms", json={"game": "poing"})).json()
    await api.server.node.settle()
    return {"room": room["code"], "room_id": room["room_id"]}


async def send(api, room, kind, **fields):
    return await api.post(f"/api/rooms/{room['room']}/commands", json={"type": kind, **fields})


def closings(receiver):
    return [body["data"] for _, body, _ in receiver.attempts if body["type"] == "room_closed"]


async def closings_in_the_end(api, receiver):
    """Once no room is watched, and nothing is left to send."""
    jobs = api.server.node.services.store.jobs

    async def is_over():
        return not any(
            [await jobs.count(name) for name in (renamed("outbox"), "expiries", "deliveries")]
        )

    await until(is_over)
    return closings(receiver)


def fail_next_commit(api):
    store = api.server.node.services.store

    async def fail(*_):
        del store.commit
        raise StoreUnavailable("forced")

    store.commit = fail


async def test_an_expired_room_is_told_once_with_its_last_code(hooked, receiver, clock):
    nodes = [await hooked() for _ in range(3)]
    room = await create(nodes[0])
    ack = (await send(nodes[1], room, "rotate_code")).json()
    clock.now += TTL_MS
    expected = {"room": ack["code"], "room_id": room["room_id"]}
    assert await closings_in_the_end(nodes[2], receiver) == [expected]


@pytest.mark.parametrize(
    ("kind", "fields", "lasts_ms"),
    [("lock_room", {"locked": True}, TTL_MS), ("create_key", {"scope": "overlay"}, 720 * HOUR_MS)],
)
async def test_a_room_that_lives_on_is_told_only_once_it_is_gone(
    hooked, receiver, clock, rounds, kind, fields, lasts_ms
):
    api = await hooked()
    room = await create(api)
    clock.now += 600_000
    await send(api, room, kind, **fields)
    clock.now += lasts_ms - 1
    await rounds(api)
    assert closings(receiver) == []
    clock.now += 1000
    assert await closings_in_the_end(api, receiver) == [room]


async def test_a_room_where_people_only_chat_is_told_on_time(hooked, receiver, clock, rounds, dial):
    api = await hooked()
    await (host := await dial(api.server.url)).do("create_room", game="poing", name="Ana")
    clock.now += TTL_MS - HOUR_MS
    await host.do("say", text="Anyone?")
    clock.now += HOUR_MS - 1
    await rounds(api)
    assert closings(receiver) == []
    clock.now += 1000
    (closing,) = await closings_in_the_end(api, receiver)
    assert closing["room"] == host.view["code"]


@pytest.mark.parametrize("ttl_seconds", [10, 3600])
async def test_a_room_closed_by_hand_is_not_told_again(hooked, receiver, clock, ttl_seconds):
    api = await hooked(room_ttl_seconds=ttl_seconds)
    room = await create(api)
    await api.delete(f"/api/rooms/{room['room']}")
    await until(lambda: closings(receiver))
    await api.server.node.settle()
    await api.server.__aexit__()
    clock.now += TTL_MS
    await closings_in_the_end(await hooked(), receiver)
    assert list(receiver.delivered("room_closed").values()) == [room]


async def test_nor_is_one_whose_node_died_as_it_closed_it(hooked, receiver, clock):
    api = await hooked()
    room = await create(api)
    api.server.node.services.outbox.handlers.insert(0, die)
    await api.delete(f"/api/rooms/{room['room']}")
    await api.server.__aexit__()
    clock.now += 2 * TTL_MS
    heir = await hooked()
    await until(lambda: closings(receiver))
    await heir.server.node.check()
    clock.now += TTL_MS
    assert await closings_in_the_end(heir, receiver) == [room]


async def die(_):
    raise StoreUnavailable("forced")


async def test_nor_is_one_that_a_server_with_no_webhooks_closed(hooked, receiver, clock):
    api, silent = await hooked(), await hooked(webhook_url="")
    await silent.delete(f"/api/rooms/{(await create(api))['room']}")
    clock.now += TTL_MS // 2
    assert await closings_in_the_end(api, receiver) == []


@pytest.mark.parametrize("kind", ["rotate_code", "close_room"])
async def test_a_command_that_was_never_stored_changes_nothing(
    hooked, receiver, clock, rounds, kind
):
    api = await hooked()
    room = await create(api)
    fail_next_commit(api)
    assert (await send(api, room, kind)).status_code == 503
    clock.now += TTL_MS // 2
    await rounds(api)
    clock.now += TTL_MS
    assert await closings_in_the_end(api, receiver) == [room]


async def test_a_room_that_was_never_stored_is_not_told(hooked, receiver, clock):
    api = await hooked()
    fail_next_commit(api)
    assert (await api.post("/api/rooms", json={"game": "poing"})).status_code == 503
    clock.now += TTL_MS
    assert await closings_in_the_end(api, receiver) == []


async def test_a_room_from_before_webhooks_were_on_is_told_too(
    hooked, receiver, clock, rounds, monkeypatch
):
    monkeypatch.setattr(expiries, "BATCH", 2)
    silent = await hooked(webhook_url="")
    rooms = [await create(silent) for _ in range(5)]
    clock.now += TTL_MS - 60_000
    api = await hooked()
    await rounds(api)
    clock.now += 60_000
    assert sorted(await closings_in_the_end(api, receiver), key=str) == sorted(rooms, key=str)


async def test_a_restart_with_a_longer_life_for_rooms_misses_none(hooked, receiver, clock, rounds):
    api = await hooked(room_ttl_seconds=3600)
    room = await create(api)
    await api.server.__aexit__()
    clock.now += HOUR_MS - 60_000
    await rounds(api := await hooked())
    clock.now += 60_000
    assert await closings_in_the_end(api, receiver) == [room]


@pytest.mark.parametrize("store", ["data", "redis"])
async def test_a_room_that_expires_while_no_server_runs_is_told_by_the_next(
    backend, receiver, tmp_path, store
):
    with RedisServer() as redis:
        settings = {store: redis.url if store == "redis" else str(tmp_path)}
        settings |= {"webhook_url": receiver.url, "webhook_secret": WEBHOOK_SECRET}
        api = await backend(room_ttl_seconds=1, **settings)
        room = await create(api)
        await until(lambda: receiver.attempts)
        await api.server.__aexit__()
        silent = await backend(**settings | {"webhook_url": ""})

        async def is_gone():
            return (await silent.get(f"/api/rooms/{room['room']}")).status_code == 404

        await until(is_gone)
        await silent.server.__aexit__()
        api = await backend(**settings)
        await until(lambda: closings(receiver))
        assert closings(receiver) == [room]
