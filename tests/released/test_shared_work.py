"""On one Redis, the latest release's background work spoils nothing of today's server."""

import pytest
from msgspec import msgpack
from redis import Redis

from tapage_server.store.contract import StoreUnavailable
from testkit import released
from testkit.backend import API_KEY, TICKET_SECRET, WEBHOOK_SECRET, ticket
from testkit.redis import RedisServer
from testkit.waiting import until
from tests.api.conftest import backend, receiver
from tests.stored.record_stores import rebuilding
from tests.stored.test_stored_rooms import as_known

__all__ = ["backend", "receiver"]

ITS_OUTBOX = "tapage:jobs:{outbox}"


@pytest.fixture
def redis():
    with RedisServer() as server, Redis.from_url(server.url) as client:
        client.url = server.url
        yield client


@pytest.fixture
def today(backend, redis, receiver):
    hooks = {"webhook_url": receiver.url, "webhook_secret": WEBHOOK_SECRET}
    return lambda: backend(redis=redis.url, **hooks)


@pytest.fixture
def earlier(redis, receiver):
    secrets = ("--api-key", API_KEY, "--ticket-secret", TICKET_SECRET)
    return released.server("--redis", redis.url, *secrets, *receiver.flags)


async def play(dial, url):
    """Whoever was given the link of Zoé's seat loses, which only today's results can say."""
    host, zoe, substitute = [await dial(url) for _ in range(3)]
    await host.do("create_room", game="devine_tete", name="Ana", settings={"tokens": 1})
    await zoe.do("join_room", ticket=ticket(host.view["code"], "zoe", "Zoé"))
    await zoe.socket.close()
    await host.until(lambda view: [one["connected"] for one in view["players"]] == [True, False])
    reissued = await host.do("reissue_seat", player=zoe.you)
    await substitute.do("rejoin_room", token=reissued["token"])
    await host.do("start_game", first=host.you)
    await substitute.until(lambda view: view["status"] == "playing")
    await host.do("guess", text=substitute.view["cards"][host.you]["name"])
    return host


async def until_it_has_swept(redis):
    """Its outbox is the last stop of its round, and it drops a job about no room."""
    seconds, _ = redis.time()
    job = msgpack.encode({"room_id": "", "previous": None, "at": 0})
    redis.hset(f"{ITS_OUTBOX}:payloads", "last", job)
    redis.zadd(ITS_OUTBOX, {"last": 1000 * seconds + 3000})
    await until(lambda: redis.zscore(ITS_OUTBOX, "last") is None)


def contents(redis):
    """All but the nodes' leases, and the keys by which they check that they can write."""
    kinds = ("room:", "list:", "record:", "index:", "jobs:", "name:{code")
    return {
        key: sorted(rebuilding(redis, key))
        for kind in kinds
        for key in redis.keys(f"tapage:{kind}*")
    }


async def test_it_leaves_alone_all_that_a_dead_node_of_today_had_stored_or_left_to_do(
    redis, today, earlier, receiver, dial
):
    async def die(_):
        raise StoreUnavailable("The node has died.")

    api = await today()
    await api.post("/api/bans", json={"user": "troll"})
    api.server.node.services.outbox.handlers.insert(0, die)
    result = (await play(dial, api.ws)).view["result"]
    assert [one["substitute"] for one in result["standings"]] == [False, True]
    await api.server.__aexit__()

    before = contents(redis)
    with earlier:
        await until_it_has_swept(redis)
        assert "Traceback" not in earlier.log
    assert contents(redis) == before

    api = await today()
    (told,) = (await until(lambda: receiver.delivered("game_ended"))).values()
    assert told["result"] == result
    assert result.items() < (await api.get(f"/api/results/{result['id']}")).json().items()


@pytest.mark.parametrize("asked_for", [False, True])
async def test_a_result_that_it_died_before_saving_is_saved_and_sent(
    redis, today, earlier, receiver, dial, asked_for
):
    with earlier:
        all_but_results_and_logs = ("~tapage:[^r]*", "~tapage:room*", "~tapage:record:{[^rl]*")
        redis.execute_command("ACL SETUSER", "default", "resetkeys", *all_but_results_and_logs)
        result = (await play(dial, earlier.url)).view["result"]
    redis.execute_command("ACL SETUSER", "default", "allkeys")
    assert redis.keys("tapage:record:{result:*") == []

    api = await today()
    if not asked_for:
        await until(lambda: receiver.delivered("game_ended"))
    recap = (await api.get(f"/api/results/{result['id']}")).json()
    assert as_known(recap, result) == result and recap["log"]
    (told,) = (await until(lambda: receiver.delivered("game_ended"))).values()
    assert as_known(told["result"], result) == result
    await until(lambda: not redis.keys("tapage:*outbox*"))


async def test_its_erasure_leaves_a_room_of_today_for_todays_to_find(
    redis, today, earlier, receiver, dial
):
    api = await today()
    result_id = (await play(dial, api.ws)).view["result"]["id"]
    await until(lambda: len(receiver.attempts) == 3 and not redis.keys("tapage:jobs:{deliv*"))
    await api.server.__aexit__()
    before = contents(redis)
    with earlier:
        erased = await api.delete(f"{earlier.http}/api/users/zoe")
    assert erased.json() == {"rooms": 0, "results": 0}
    assert contents(redis) == before

    api = await today()
    assert (await api.delete("/api/users/zoe")).json()["rooms"] == 1
    assert "Zoé" not in (await api.get(f"/api/results/{result_id}")).text


async def test_a_ban_made_on_either_is_listed_by_both(today, earlier):
    api = await today()
    with earlier:
        bans = [
            (await api.post(f"{base}/api/bans", json={"user": user})).json()
            for base, user in (("", "troll"), (earlier.http, "ogre"), ("", "imp"))
        ]
        for base in ("", earlier.http):
            assert (await api.get(f"{base}/api/bans")).json() == {"bans": bans}
        await api.delete(f"/api/bans/{bans.pop(1)['id']}")
        for base in (earlier.http, ""):
            assert (await api.get(f"{base}/api/bans")).json() == {"bans": bans}
