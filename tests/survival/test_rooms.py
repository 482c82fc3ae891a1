"""A room that ends or breaks says why, and takes no other with it."""

import asyncio
import os
import sys
from pathlib import Path

import pytest
from msgspec import msgpack
from redis import Redis

from testkit.bare import seat
from testkit.process import ServerProcess
from testkit.redis import RedisServer

SABOTAGE = os.pathsep.join([str(Path(__file__).with_name("sabotage")), *sys.path])


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def nodes(redis):
    flags = ("--redis", redis.url, "--no-rate-limits")
    with (
        ServerProcess(*flags, PYTHONPATH=SABOTAGE) as one,
        ServerProcess(*flags, PYTHONPATH=SABOTAGE) as other,
    ):
        yield one, other


@pytest.fixture
def store(redis):
    with Redis.from_url(redis.url) as client:
        yield client


@pytest.fixture
async def pair(dial, nodes):
    """Seats two players, one on each node. Another room must play on through the test."""

    async def pair(name="Host", game="poing", **settings):
        host, guest = [await dial(node.url) for node in nodes]
        await host.do("create_room", game=game, name=name, settings=settings)
        await guest.do("join_room", code=host.view["code"], name="Guest")
        await host.until(lambda view: len(view["players"]) == 2)
        return host, guest

    host, guest = await pair()
    yield pair
    await host.do("lock_room", locked=True)
    await guest.until(lambda view: view["locked"])
    assert not any("was lost" in node.log for node in nodes)


async def farewells(players):
    return {(await player.closed(), player.socket.close_reason) for player in players}


def key_of(store, player):
    return b"tapage:room:{%b}" % store.get(f"tapage:name:{{code:{player.view['code']}}}")


async def test_a_closed_room_says_so_on_every_node(pair):
    players = await pair()
    await players[0].do("close_room")
    assert await farewells(players) == {(4002, "The room was closed.")}


async def test_an_idle_room_expires_and_says_so(redis, dial):
    with ServerProcess("--redis", redis.url, "--room-ttl-seconds=2") as node:
        players = await seat(dial, [node.url], 2)
        assert await farewells(players) == {(4002, "The room has expired.")}


async def test_unreadable_rooms_say_why_and_are_left_as_they_are(pair, store, dial, nodes):
    async def spoil(fields, reason):
        players = await pair()
        key = key_of(store, players[0])
        store.hset(key, mapping=fields)
        assert await farewells(players) == {(1011, reason)}
        refusal = await (await dial(nodes[0].url)).ask("rejoin_room", token=players[0].token)
        assert refusal["code"] == "unavailable"
        assert store.hmget(key, list(fields)) == list(fields.values())

    later = msgpack.encode({"format": 999, "game": "poing"})
    cause = "This server can't read the room: {}.".format
    await asyncio.gather(
        spoil({"version": b"3:a", "state": b"\xc1"}, cause("its state is damaged")),
        spoil({"version": b"3:a", "state": later}, cause("it was stored by a later release")),
        spoil({"version": b"3"}, "The room failed on the server."),
    )


async def test_a_key_of_the_wrong_type_hides_no_other_rooms_end(pair, store):
    (spoilt, _), expired = await pair(), await pair()
    store.set(key := key_of(store, spoilt), "not a room")
    store.delete(key_of(store, expired[0]))
    assert await farewells(expired) == {(4002, "The room has expired.")}
    store.delete(key)


async def test_an_exception_in_a_command_only_refuses_it(pair, nodes):
    host, guest = await pair("command")
    refusal = await host.ask("lock_room", locked=True)
    assert (refusal["code"], refusal["reason"]) == ("not_allowed", "rule_failed")
    assert "A planted bug in decide" in nodes[0].log
    await host.do("transfer_host", player=guest.you)
    await guest.until(lambda view: view["host"] == guest.you)
    assert not guest.view["locked"]


async def test_an_exception_in_a_deadline_closes_that_room_alone(pair):
    players = await pair("deadline", "devine_tete", turn_ms=200)
    await players[0].do("start_game")
    assert await farewells(players) == {(1011, "The room failed on the server.")}


async def test_an_exception_in_a_projection_closes_that_room_alone(pair):
    players = await pair("projection")
    assert (await players[0].ask("lock_room", locked=True))["code"] == "unavailable"
    assert await farewells(players) == {(1011, "The room failed on the server.")}


async def test_an_exception_in_a_welcome_leaves_no_ghost(pair, dial, nodes):
    host, guest = await pair("welcome")
    await host.do("lock_room", locked=True)
    refusal = await (await dial(nodes[1].url)).ask("rejoin_room", token=guest.token)
    assert refusal["code"] == "unavailable"
    await host.until(lambda _: not host.seat(guest.you)["connected"])
