"""A room whose deadline raises can still be closed."""

import pytest

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.rooms import deadlines
from tapage_server.runtime import live_room
from testkit.backend import API_KEY, bearer
from testkit.bare import seat
from testkit.http import fetch
from testkit.waiting import until


@pytest.fixture
async def server(redis_url):
    async with Server(Config(port=0, redis=redis_url, api_key=API_KEY)) as server:
        yield server


@pytest.fixture
def attempts(monkeypatch):
    """Every timer of a game raises. This lists each time."""
    attempts = []

    def fail(room, moment):
        attempts.append(moment.now)
        raise RuntimeError("A planted bug")

    monkeypatch.setattr(deadlines, "_fire_timer", fail)
    monkeypatch.setattr(live_room, "FAILED_DEADLINE_RETRY_MS", 10)
    return attempts


@pytest.fixture
async def players(server, dial, attempts):
    players = await seat(dial, [server.url], 2, "devine_tete", turn_ms=100)
    await players[0].do("start_game")
    assert [await player.closed() for player in players] == [1011, 1011]
    return players


async def test_its_creator_alone_rejoins_and_closes_it(server, dial, players, attempts, caplog):
    host, guest = await dial(server.url), await dial(server.url)
    await host.do("rejoin_room", token=players[0].token, after_seq=players[0].seq)
    assert (await guest.ask("rejoin_room", token=players[1].token))["reason"] == "internal_error"
    assert (await host.ask("lock_room", locked=True))["reason"] == "rule_failed"
    attempts.clear()
    await until(lambda: len(attempts) > 2)
    assert caplog.text.count("can only be closed") == 1
    await host.socket.send('{"type": "close_room"}')
    assert await host.closed() == 4002


async def test_the_operator_closes_it(server, players):
    path = f"/api/rooms/{players[0].view['code']}"
    assert (await fetch(server.port, path, "DELETE", **bearer(API_KEY))).status == 200
    assert (await fetch(server.port, path, **bearer(API_KEY))).status == 404


async def test_play_goes_on_if_the_deadline_stops_raising(server, dial, players, monkeypatch):
    host = await dial(server.url)
    await host.do("rejoin_room", token=players[0].token)
    step = host.view["step"]
    monkeypatch.undo()
    await host.until(lambda view: view["step"] > step + 1)
