"""A Redis that lacks anything that play needs is found out, and the documented rights suffice."""

import asyncio
import re
from importlib.resources import files

import pytest
from redis import Redis

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.limits.address_hashes import KEY_RECORD
from tapage_server.runtime.upkeep import store_health
from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.redis.layout import record_key
from testkit.backend import API_KEY, WEBHOOK_SECRET, WebhookReceiver, bearer
from testkit.bare import seat, start
from testkit.http import fetch, metric
from testkit.redis import RedisServer
from testkit.waiting import until
from tests.hosting.processes import ROOT
from tests.hosting.test_serve import complaint

ACL = re.search(r"^ACL SETUSER .*", (ROOT / "docs/host/redis.md").read_text(), re.M)[0].split()
TO_CONNECT = {"hello", "select", "cluster|info", "cluster|slots", "asking"}
COMMANDS = sorted({rule[1:] for rule in ACL if rule.startswith("+")} - TO_CONNECT - {"info"})
PUBSUB = ["ssubscribe", "spublish", "pubsub|shardnumsub"]


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def admin(redis):
    with Redis.from_url(redis.url) as admin:
        admin.flushall()
        admin.execute_command(*ACL[:3], "reset", *ACL[3:])
        admin.acl_log_reset()
        admin.config_resetstat()
        yield admin


@pytest.fixture
def url(redis, admin):
    return redis.url.replace("//", "//tapage:PASSWORD@")


def left_behind(admin):
    nodes_own = (b"tapage:name:{node:", record_key(KEY_RECORD))
    return [key for key in admin.scan_iter() if not key.startswith(nodes_own)]


def test_scripts_call_only_what_is_probed_and_never_time():
    sources = {
        script.name: script.read_text()
        for script in files("tapage_server.store.redis").iterdir()
        if script.name.endswith(".lua")
    }
    probed = set(re.findall(r"\{ '([A-Z]+)'", sources["probe.lua"]))
    called = set(re.findall(r"redis\.p?call\(['\"](\w+)", "".join(sources.values())))
    assert "HSET" in called and called <= probed and "TIME" not in probed
    assert {command.lower() for command in probed} <= {name.split("|")[0] for name in COMMANDS}


@pytest.mark.parametrize("command", COMMANDS)
async def test_any_denied_command_stops_the_start_and_is_named(admin, url, command):
    admin.execute_command(*ACL[:3], f"-{command}")
    with pytest.raises(StoreUnavailable, match=rf"(?i)\b{command.replace('|', '.')}\b"):
        async with Server(Config(port=0, redis=url)):
            pass
    assert not admin.keys()


async def test_the_operator_gets_one_line(admin, url):
    admin.execute_command(*ACL[:3], "-spublish")
    assert "Play needs SPUBLISH." in await complaint("--port=0", TAPAGE_REDIS=url)


@pytest.mark.parametrize("command", PUBSUB)
async def test_a_running_server_turns_unready_orphans_no_room_and_recovers(
    admin, url, dial, caplog, monkeypatch, command
):
    monkeypatch.setattr(store_health, "ANSWER_SECONDS", 0)
    async with Server(Config(port=0, redis=url)) as server:
        assert (await fetch(server.port, "/readyz")).status == 200
        admin.execute_command(*ACL[:3], f"-{command}")
        assert (await fetch(server.port, "/readyz")).status == 503
        assert f"Play needs {command.upper().replace('|', ' ')}." in caplog.text
        await server.node.check()
        assert await metric(server.port, "tapage_store_down") == 1

        client = await dial(server.url)
        reply = await client.ask("create_room", game="poing")
        if command == "spublish":
            # A node that is alone in a room publishes nothing, so its creator really has it.
            await client.do("lock_room", locked=True)
        else:
            assert reply["reason"] == "store"
            await until(lambda: not left_behind(admin), 5)

        admin.execute_command(*ACL)
        await server.node.check()
        assert await metric(server.port, "tapage_store_down") == 0
        assert (await fetch(server.port, "/readyz")).status == 200


async def test_many_requests_share_one_probe_which_leaves_nothing(admin, url, monkeypatch):
    monkeypatch.setattr(store_health, "ANSWER_SECONDS", 60)
    async with Server(Config(port=0, redis=url)) as server:
        admin.config_resetstat()
        replies = await asyncio.gather(*(fetch(server.port, "/readyz") for _ in range(30)))
        assert {reply.status for reply in replies} == {200}
        assert admin.info("commandstats")["cmdstat_eval"]["calls"] == 1
        assert not left_behind(admin)
        await until(lambda: not admin.pubsub_shardchannels())


async def test_a_whole_game_is_played_and_stored_under_the_documented_list(admin, url, dial):
    async with WebhookReceiver() as hooks:
        backend = {"api_key": API_KEY, "webhook_url": hooks.url, "webhook_secret": WEBHOOK_SECRET}
        config = Config(port=0, redis=url, **backend)
        async with Server(config) as one, Server(config) as two:
            players = await seat(dial, [one.url, two.url], 2, "devine_tete", tokens=1, first="p1")
            host, guest = await start(players)
            await host.do("ask", text="Am I rude?")
            await guest.until(lambda view: "answer" in view["actions"])
            await guest.do("answer", answer="no")
            await host.do("guess", text=guest.view["cards"]["p1"]["name"])
            await until(lambda: hooks.delivered("game_ended"))
            result = host.view["result"]["id"]
            for path in ("/api/results", f"/api/results/{result}"):
                assert result.encode() in (await fetch(two.port, path, **bearer(API_KEY))).body
            assert (await fetch(two.port, "/api/rooms", **bearer(API_KEY))).status == 200
            await host.do("close_room")
    assert admin.acl_log() == []
    # Redis 7.0 would refuse CLIENT SETINFO as unknown, and leave it out of that log.
    assert admin.info("errorstats") == {}


async def test_a_redis_that_refuses_info_is_played_on_and_that_is_said_once(admin, url, caplog):
    admin.execute_command(*ACL[:3], "-info")
    async with Server(Config(port=0, redis=url)) as server:
        for _ in range(2):
            assert await server.node.store_health.renew_lease()
        assert server.node.services.has_room_for_recaps
    assert caplog.text.count("Without INFO") == 1


async def test_recaps_stop_at_four_fifths_and_resume_a_little_lower(monkeypatch, caplog):
    async def fullness():
        if level is None:
            raise StoreUnavailable("One of the cluster's masters is away.")
        return level

    async with Server(Config(port=0)) as server:
        health, kept = server.node.store_health, []
        monkeypatch.setattr(server.node.services.store, "fullness", fullness)
        for level in (0.79, 0.8, None, 0.78, 1, 0.74):  # noqa: B007
            assert await health.renew_lease()
            kept.append(server.node.services.has_room_for_recaps)
    assert kept == [True, False, False, False, False, True]
    assert caplog.text.count("80% full, so games that end now get no recap") == 1
