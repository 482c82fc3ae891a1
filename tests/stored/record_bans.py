"""Saves the latest release's bans, as Redis holds them: `python -m tests.stored.record_bans`."""

import asyncio
import json

import httpx
import redis

from testkit import released
from testkit.backend import API_KEY, bearer
from testkit.bare import seat
from testkit.redis import RedisServer
from tests.stored.record import HERE, dial
from tests.stored.record_stores import rebuilding

BANS = HERE / "bans" / f"{released.LATEST}.json"


async def record(node, admin):
    (host,) = await seat(dial, [node.url], 1)
    now = (await host.do("ping"))["now"]
    user, address = {"user": "troll", "reason": "Spam"}, {"room": host.view["code"], "player": "p1"}
    with httpx.Client(base_url=node.http, headers=bearer(API_KEY), trust_env=False) as api:
        bans = [api.post("/api/bans", json=ban).json() for ban in (user, address)]
    keys = sorted(admin.keys("tapage:record:*") + admin.keys("tapage:index:*"))
    return {"now": now, "bans": bans, "commands": [rebuilding(admin, key) for key in keys]}


if __name__ == "__main__" and not BANS.exists():
    with (
        RedisServer() as stored,
        redis.Redis.from_url(stored.url) as admin,
        released.server("--redis", stored.url, "--api-key", API_KEY) as node,
    ):
        BANS.write_text(json.dumps(asyncio.run(record(node, admin))) + "\n")
