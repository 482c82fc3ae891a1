"""A rolling upgrade runs two releases on one Redis, and neither damages the other's rooms."""

import shutil
from pathlib import Path

import pytest
from msgspec import msgpack
from redis import Redis

from tapage_server.rooms.room import FORMAT
from testkit import released
from testkit.bare import seat, start
from testkit.process import ServerProcess
from testkit.redis import RedisServer

ROOT = Path(__file__).parents[2]
# A made-up later release: locking a room is an event, and a kick is counted in a new field.
LATER = {
    "protocol/tapage_protocol/v1/events.py": [
        ("class GameStarted(", "class RoomLocked(Event, frozen=True):\n    locked: bool\n\n\n{}"),
    ],
    "server/tapage_server/rooms/room.py": [
        ("    locked: bool = False\n", "{}    kicks: int = 0\n"),
    ],
    "server/tapage_server/rooms/host_commands.py": [
        ("from tapage_protocol.v1.events import ", "from tapage_protocol.v1 import events\n{}"),
        (
            "    return replace(room, locked=",
            "    moment.tell(events.RoomLocked(command.locked))\n{}",
        ),
        (
            "    member = _pick(_kickable(room)",
            "    room = replace(room, kicks=room.kicks + 1)\n{}",
        ),
    ],
}


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server, Redis.from_url(server.url) as client:
        client.url = server.url
        yield client


def node(redis, **variables):
    with ServerProcess("--redis", redis.url, "--no-rate-limits", **variables) as server:
        yield server.url


@pytest.fixture(scope="module")
def today(redis):
    yield from node(redis)


@pytest.fixture(scope="module")
def earlier(redis):
    yield from node(redis, PYTHONPATH=released.python_path())


@pytest.fixture(scope="module")
def later(redis, tmp_path_factory):
    copy = tmp_path_factory.mktemp("later")
    for package in released.PACKAGES:
        shutil.copytree(ROOT / package, copy / package)
    for path, edits in LATER.items():
        text = (copy / path).read_text("utf-8")
        for anchor, edited in edits:
            assert text.count(anchor) == 1, anchor
            text = text.replace(anchor, edited.format(anchor))
        (copy / path).write_text(text, "utf-8")
    yield from node(redis, PYTHONPATH=released.python_path(copy))


def key_of(player):
    return f"tapage:room:{{{player.token.partition('.')[0]}}}"


def stored(redis, player):
    return redis.hgetall(key_of(player))


async def test_a_game_begun_on_a_release_goes_on_here_and_that_release_then_leaves_it_alone(
    redis, earlier, today, dial
):
    active, voter, other = await start(await seat(dial, [earlier], 3))
    await active.do("propose", text="a kite")
    moved = await dial(today)
    await moved.do("rejoin_room", token=voter.token)
    await moved.do("vote", fist=True)

    assert await other.closed() == 1011
    state = stored(redis, other)
    refusal = await (await dial(earlier)).ask("rejoin_room", token=other.token)
    assert (refusal["code"], msgpack.decode(state[b"state"])["format"]) == ("unavailable", FORMAT)
    assert stored(redis, other) == state
    welcome = await (await dial(today)).do("rejoin_room", token=other.token, after_seq=other.seq)
    assert welcome["recovered"] and welcome["view"]["used_words"] == ["a kite"]
    assert welcome["view"]["vote"]["fists"] == [voter.you]


async def test_a_later_releases_event_is_passed_on_and_its_field_is_never_erased(
    redis, today, later, dial
):
    host, guest, third = await seat(dial, [later, today, later], 3, "devine_tete")
    await host.do("start_game", first=guest.you)
    await host.do("lock_room", locked=True)
    await guest.until(lambda view: view["locked"])
    assert guest.events[-1] == {"type": "room_locked", "locked": True}
    await guest.do("ask", text="Am I alive?")
    watcher = await dial(today)
    await watcher.do("watch_room", code=host.view["code"], after_seq=0)
    assert watcher.told("room_locked")

    await host.do("kick_player", player=third.you)
    assert await guest.closed() == 1011
    refusal = await (await dial(today)).ask("rejoin_room", token=guest.token)
    assert (refusal["code"], stored(redis, host)[b".kicks"]) == ("unavailable", b"\x01")
    again = await dial(later)
    await again.do("rejoin_room", token=guest.token)
    await again.do("give_up")


async def test_an_entry_that_cannot_be_read_costs_one_replay_and_no_connection(redis, today, dial):
    host, guest = await seat(dial, [today], 2)
    await host.do("lock_room", locked=True)
    redis.hset(key_of(host), host.seq, b"\xc1")
    welcome = await (await dial(today)).do("watch_room", code=host.view["code"], after_seq=0)
    assert (welcome["recovered"], welcome["view"]["locked"]) == (False, True)
    await host.do("lock_room", locked=False)
    await guest.until(lambda view: guest.seq == host.seq)
