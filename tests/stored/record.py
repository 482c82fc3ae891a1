"""Saves rooms in mid-play, as Redis holds them: `python -m tests.stored.record`.

It writes only the scenes that have no file yet. A file, once released, is never remade.
"""

import asyncio
import base64
import json
from pathlib import Path

import redis

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.rooms.room import FORMAT
from testkit.bare import Bare, seat, start
from testkit.redis import RedisServer

HERE = Path(__file__).parent
PASSWORD = "sésame"


async def dial(url):
    return await Bare().open(url)


async def poing_speaking(url):
    settings = {"lockout_ms": 0, "launch_window_ms": 0, "countdown_ms": 100, "mode": "spoken"}
    active, challenger, voter = await start(await seat(dial, [url], 3, **settings))
    await challenger.do("start_countdown", id="again")
    await challenger.until(lambda view: view["speaking_until"])
    retry = ("start_countdown", {"id": "again"})
    return [challenger, active, voter], retry, (2, "vote", {"fist": True})


async def devine_tete_fresh_card(url):
    host, guest = await dial(url), await dial(url)
    settings = {"mode": "spoken", "first": "p2"}
    await host.do(
        "create_room", game="devine_tete", name="Zoé", settings=settings, password=PASSWORD
    )
    await guest.do("join_room", code=host.view["code"], name="猫", password=PASSWORD)
    await host.do("add_bot", level="easy")
    await host.do("start_game", id="again")
    return [host, guest], ("start_game", {"id": "again"}), (1, "give_up", {})


async def devine_tete_writing(url):
    host, guest = await seat(dial, [url], 2, "devine_tete", own_names=2)
    await host.do("start_game")
    await guest.do("write_name", text="Marie Curie")
    await guest.do("finish_writing")
    await host.do("write_name", text="curie", id="again")
    return (
        [host, guest],
        ("write_name", {"text": "curie", "id": "again"}),
        (0, "finish_writing", {}),
    )


async def record(scene):
    with RedisServer() as stored, redis.Redis.from_url(stored.url) as admin:
        async with Server(Config(port=0, redis=stored.url)) as server:
            players, retry, next_move = await scene(server.url)
            pongs = [await player.do("ping") for player in players]
            (key,) = admin.keys("tapage:room:*")
            fields = sorted(admin.hgetall(key).items())
            return {
                "now": pongs[-1]["now"],
                "hashes": {
                    key.decode(): {k.decode(): base64.b64encode(v).decode() for k, v in fields}
                },
                "strings": {k.decode(): admin.get(k).decode() for k in admin.keys("*{code:*")},
                "password": PASSWORD,
                "players": [
                    {"token": p.token, "view": p.view, "events": p.events} for p in players
                ],
                "retry": retry,
                "next_move": next_move,
            }


if __name__ == "__main__":
    for scene in (poing_speaking, devine_tete_fresh_card, devine_tete_writing):
        path = HERE / f"format-{FORMAT}" / f"{scene.__name__}.json"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_text(
                json.dumps(asyncio.run(record(scene)), ensure_ascii=False) + "\n", "utf-8"
            )
