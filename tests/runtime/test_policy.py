"""The notice and the bans, between nodes on a real Redis."""

import pytest
from msgspec import msgpack
from redis import Redis

from tapage_server.admin.policy import MOST_BANS, Announcement, Ban, Policy
from tapage_server.limits.address_hashes import AddressHasher
from tapage_server.store.redis import RedisStore
from testkit.redis import RedisServer

HOUR_MS = 3_600_000
ADDRESS = "127.0.0.1"


@pytest.fixture
def redis():
    with RedisServer() as server, Redis.from_url(server.url) as server.admin:
        yield server


@pytest.fixture
async def node(redis):
    stores = []

    async def start():
        stores.append(store := RedisStore(redis.url))
        await store.open()
        policy = Policy(store, AddressHasher(store, "key"))
        await policy.refresh()
        return policy

    yield start
    for store in stores:
        await store.close()


def ban_of(redis, user, name=None):
    return Ban(name or user, user, None, redis.admin.time()[0] * 1000 + HOUR_MS)


def store_bans(redis, bans, expired=()):
    """With the keys that the first release wrote."""
    with redis.admin.pipeline(transaction=False) as pipe:
        for ban in bans:
            pipe.set(f"tapage:record:{{ban:{ban.id}}}", msgpack.encode(ban))
        ids = [*expired, *(ban.id for ban in bans)]
        first = redis.admin.time()[0] * 10**6 - len(ids)
        pipe.zadd("tapage:index:{policy:bans}", {id_: first + n for n, id_ in enumerate(ids)})
        pipe.set("tapage:record:{policy:version}", "stored")
        pipe.execute()


async def test_the_most_bans_all_hold_and_a_change_costs_each_node_a_few_reads(redis, node):
    *stored, last = [ban_of(redis, f"user {number}") for number in range(MOST_BANS)]
    store_bans(redis, stored, expired=[f"expired {number}" for number in range(700)])
    here, there = await node(), await node()
    assert here.bans == stored and redis.admin.zcard("tapage:index:{policy:bans}") == len(stored)

    redis.admin.config_resetstat()
    await here.add_ban(last)
    await there.refresh()
    assert there.is_banned(ADDRESS, last.user)
    assert redis.admin.info("stats")["total_commands_processed"] < 40
    assert len((await node()).bans) == MOST_BANS

    redis.admin.config_resetstat()
    await there.lift_ban(stored[0])
    await here.refresh()
    assert redis.admin.info("stats")["total_commands_processed"] < 40
    assert here.bans == there.bans == (await node()).bans == [*stored[1:], last]
    assert not here.is_banned(ADDRESS, stored[0].user) and here.is_banned(ADDRESS, stored[1].user)


async def test_a_user_is_banned_until_the_last_of_their_bans_is_lifted(redis, node):
    here, there = await node(), await node()
    bans = [ban_of(redis, "rude", name) for name in ("first", "second")]
    for ban in bans:
        await here.add_ban(ban)
    for ban, still_banned in zip(bans, (True, False), strict=True):
        await here.lift_ban(ban)
        await there.refresh()
        assert there.is_banned(ADDRESS, "rude") is still_banned


async def test_an_empty_notice_refuses_nothing_even_if_it_was_stored_so(redis, node):
    stored = {"text": "", "until": None, "refuse_new_rooms": True}
    redis.admin.set("tapage:record:{policy:notice}", msgpack.encode(stored))
    redis.admin.set("tapage:record:{policy:version}", "stored")
    assert (await node()).announcement == Announcement("", None, False)
