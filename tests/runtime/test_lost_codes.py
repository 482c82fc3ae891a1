"""A live room gets back a code that Redis has lost."""

import pytest
from redis import Redis

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.rooms import tokens
from tapage_server.runtime.node import CHECK_SECONDS
from tapage_server.runtime.upkeep.lost_codes import SHARDS, LostCodes
from tapage_server.runtime.upkeep.registration import room_with_code
from testkit.bare import seat
from testkit.stage import Stage


@pytest.fixture
async def server(redis_url):
    async with Server(Config(port=0, redis=redis_url)) as server:
        yield server


@pytest.fixture
def admin(redis_url):
    with Redis.from_url(redis_url) as admin:
        yield admin


async def checks_of_ten_seconds(node):
    # One period is kept in hand, for the time that the checks themselves take.
    for _ in range(int(10 / CHECK_SECONDS) - 1):
        await node.check()


async def test_a_lost_code_is_claimed_again(server, admin, dial, caplog):
    (host,) = await seat(dial, [server.url], 1)
    key = f"tapage:name:{{code:{host.view['code']}}}"
    assert admin.delete(key)
    await checks_of_ten_seconds(server.node)
    assert admin.ttl(key) > server.config.room_ttl_seconds
    await (await dial(server.url)).do("join_room", code=host.view["code"], name="Late")
    assert "had lost the code" in caplog.text


async def test_a_room_whose_code_another_has_taken_gets_a_new_one(server, admin, dial):
    (host,) = await seat(dial, [server.url], 1)
    old = host.view["code"]
    admin.set(key := f"tapage:name:{{code:{old}}}", "another", ex=60)
    await checks_of_ten_seconds(server.node)
    await host.until(lambda view: view["code"] != old)
    await (await dial(server.url)).do("join_room", code=host.view["code"], name="Late")
    assert admin.get(key) == b"another"


@pytest.mark.parametrize("command", ["rotate_code", "close_room"])
async def test_a_node_that_is_behind_does_not_claim_a_code_that_was_given_up(command):
    async with Stage(nodes=2) as stage:
        host, guest = await stage.seat(2)
        old = host.view["code"]
        guest.node.services.store.unsubscribe(tokens.room_of(host.token))
        await host.do(command)
        lost_codes = LostCodes(guest.node.services, guest.node.hold)
        for _ in range(SHARDS):
            await lost_codes.check(guest.node.rooms)
        assert await room_with_code(stage.store, old) is None


async def test_a_code_in_place_costs_one_read_in_several_checks(monkeypatch):
    async with Stage() as stage:
        await stage.seat(1)
        calls = []
        for name in ("holder", "read", "count_room"):
            method = getattr(stage.store, name)
            monkeypatch.setattr(
                stage.store, name, lambda *a, m=method, n=name: calls.append(n) or m(*a)
            )
        (node,) = stage.nodes
        lost_codes = LostCodes(node.services, node.hold)
        for _ in range(SHARDS):
            await lost_codes.check(node.rooms)
        assert calls == ["holder"]
