"""Every room that a release stored opens, whole, and plays on."""

import base64
import json
from pathlib import Path

import pytest
import redis

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.rooms.room import FORMAT
from testkit.redis import RedisServer

SAVED = sorted(Path(__file__).parent.glob("format-*/*.json"))


def as_known(now, then):
    """`now`, less the fields that have been added since `then`."""
    if isinstance(then, dict):
        return {key: as_known(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_known(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_the_current_format_has_rooms_of_both_games():
    current = [path for path in SAVED if path.parent.name == f"format-{FORMAT}"]
    games = {json.loads(path.read_bytes())["players"][0]["view"]["game"] for path in current}
    assert games == {"poing", "devine_tete"}


@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_a_stored_room_opens_and_plays_on(path, dial):
    saved = json.loads(path.read_bytes())
    with RedisServer() as stored, redis.Redis.from_url(stored.url) as admin:
        for key, fields in saved["hashes"].items():
            admin.hset(key, mapping={name: base64.b64decode(v) for name, v in fields.items()})
        admin.mset(saved["strings"])
        server = Server(Config(port=0, redis=stored.url))
        server.node.services.store.now = lambda: saved["now"]
        async with server:
            await assert_plays_on(saved, server.url, dial)


async def assert_plays_on(saved, url, dial):
    players = [await dial(url) for _ in saved["players"]]
    for player, then in zip(players, saved["players"], strict=True):
        await player.do("rejoin_room", token=then["token"], after_seq=0)
        view = then["view"]
        assert set(view.pop("actions")) <= set(player.view["actions"])
        # Junior's ideas aren't stored, and each release has its own.
        assert bool(view.pop("sample_questions", ())) == bool(player.view.get("sample_questions"))
        assert as_known(player.view, view) == view
        replayed = player.events[-len(then["events"]) :]
        assert as_known(replayed, then["events"]) == then["events"]
    watcher = await dial(url)
    await watcher.do("watch_room", code=view["code"], password=saved["password"])

    name, fields = saved["retry"]
    assert (await players[0].do(name, **fields))["seq"] < watcher.seq
    who, name, fields = saved["next_move"]
    assert (await players[who].do(name, **fields))["seq"] == watcher.seq + 1
