"""`python -m benchmarks.lobby`: `quick_play` and `/api/lobby` among 1,000 and 10,000 open tables.

For each store, two real servers run side by side, one for each number of tables, and are asked in
turn. The tables are stored beforehand, and their people count as connected to another node. Each
figure is the median wait of one client on loopback.
"""

import argparse
import asyncio
import json
from collections import defaultdict
from contextlib import AsyncExitStack
from http.client import HTTPConnection
from multiprocessing import get_context
from multiprocessing.connection import Connection
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import get_args

from tapage_protocol.v1.room import Language
from tapage_server.api.v1.lobby import MOST_LISTED
from tapage_server.config import Config
from tapage_server.hosting.event_loop import new_event_loop
from tapage_server.hosting.server import Server
from tapage_server.lobby import standing
from tapage_server.registry import GAMES
from tapage_server.rooms import codes, public_table, seats, tokens
from tapage_server.rooms.room import ConnectionId
from tapage_server.runtime.entry.creation import store_new
from tapage_server.runtime.node import Node
from testkit.bare import Bare
from testkit.redis import RedisServer

STORES = ("Memory", "SQLite", "Redis")
AT_ONCE = 100
ELSEWHERE = "elsewhere"
HOUR_MS = 3_600_000


async def open_table(node: Node, number: int) -> None:
    """Of any game and language, with one to five people."""
    random, room_id = node.services.random, f"{number:016x}"
    game, language = random.choice(list(GAMES)), random.choice(get_args(Language))
    first, *others = (
        seats.Newcomer(name, tokens.hash_token(name), ConnectionId(ELSEWHERE, 1))
        for name in ("Ana", "Bob", "Cléo", "Dan", "Éva")[: 1 + number % 5]
    )
    with node.hold(room_id) as live:
        async with live.queue:
            while not live.replica.version:
                moment, code = live.replica.moment(), codes.draw(random)
                room = public_table.open_hostless(
                    game, language, first, moment, room_id=room_id, code=code
                )
                for other in others:
                    room = seats.join(room, other, moment)
                await store_new(live, room, moment)


async def serve(config: Config, tables: int, parent: Connection) -> None:
    # No node renews these tables, and their games aren't what is measured.
    standing.INDEXED_MS = public_table.WAIT_MS = HOUR_MS
    async with Server(config) as server:
        await server.node.services.store.claim(f"node:{ELSEWHERE}", ELSEWHERE, HOUR_MS)
        for start in range(0, tables, AT_ONCE):
            numbers = range(tables)[start : start + AT_ONCE]
            await asyncio.gather(*(open_table(server.node, number) for number in numbers))
        await server.node.settle()
        parent.send(server.port)
        while await asyncio.to_thread(parent.recv):
            server.node.open_tables._read.clear()
            parent.send(True)


def run_server(config: Config, tables: int, parent: Connection) -> None:
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(serve(config, tables, parent))


class Site:
    def __init__(self, stack: AsyncExitStack, store: str, tables: int) -> None:
        data = stack.enter_context(TemporaryDirectory()) if store == "SQLite" else ""
        redis = stack.enter_context(RedisServer()).url if store == "Redis" else ""
        config = Config(port=0, public=True, no_rate_limits=True, data=data, redis=redis)
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=run_server, args=(config, tables, theirs))
        process.start()
        theirs.close()
        stack.callback(process.join)
        stack.callback(self._pipe.send, False)
        self._port = self._pipe.recv()
        self.seconds: dict[str, list[float]] = defaultdict(list)

    async def quick_play(self, number: int) -> Bare:
        person = await Bare().open(f"ws://127.0.0.1:{self._port}/ws")
        began = perf_counter()
        await person.do("quick_play", name="Zoé", language="fr", secret=f"secret {number}")
        self.seconds["`quick_play`"].append(perf_counter() - began)
        assert len(person.view["players"]) > 1
        return person

    def list_tables(self) -> None:
        """Once as if each of the tables had changed since the last request, and once as if none."""
        self._pipe.send(True)
        self._pipe.recv()
        (http := HTTPConnection("127.0.0.1", self._port)).connect()
        for case in ("`/api/lobby`, all changed", "`/api/lobby`, none changed"):
            began = perf_counter()
            http.request("GET", "/api/lobby")
            body = http.getresponse().read()
            self.seconds[case].append(perf_counter() - began)
            assert len(json.loads(body)["rooms"]) == MOST_LISTED
        http.close()


async def measure(store: str, sizes: list[int], rounds: int) -> None:
    async with AsyncExitStack() as stack:
        sites = [Site(stack, store, tables) for tables in sizes]
        for number in range(rounds):
            for site in sites:
                person = await site.quick_play(number)
                await person.do("leave_room")
                await person.socket.close()
                site.list_tables()
    for case in sites[0].seconds:
        low, high = (1000 * median(site.seconds[case]) for site in sites)
        print(f"| {store} | {case} | {low:.2f} ms | {high:.2f} ms | {high / low:.2f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs=2, default=[1000, 10_000])
    parser.add_argument("--rounds", type=int, default=300)
    options = parser.parse_args()
    print("| Store | Call | {:,} tables | {:,} tables | Ratio |".format(*options.tables))
    print("| --- | --- | --- | --- | --- |")
    for name in STORES:
        asyncio.run(measure(name, options.tables, options.rounds))
