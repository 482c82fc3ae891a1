"""Viewers queue for a seat while the players vote: `python -m benchmarks.queue`.

The servers keep their default limits, and each viewer has an address of its own. All join within a
few seconds. Then the first leaves, again and again, which moves everyone else up.
"""

import argparse
import asyncio
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from ipaddress import IPv4Address
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection
from statistics import quantiles
from time import perf_counter

import uvloop

from benchmarks.audience import time_votes
from benchmarks.light_spectator import LightSpectator
from benchmarks.two_nodes import report
from tapage_sdk import Client
from tapage_server.audience.queue.book import MOST_QUEUED
from tapage_server.hosting.open_files import allow_open_files
from testkit.process import ServerProcess
from testkit.redis import RedisServer

JOINS_PER_SECOND = 1000
AT_ONCE = 20
TARGET_MS = 100
PATIENCE_SECONDS = 120


async def queue_up(ports: list[int], key: str, size: int, rounds: int, pipe: Connection) -> int:
    """In a process of its own. Returns in how many rounds everyone was told their exact place."""

    async def arrive(number: int) -> LightSpectator:
        address = str(IPv4Address("10.0.0.1") + number)
        viewer = await LightSpectator.connect(ports[number % len(ports)], address)
        viewer.send(type="watch_room", key=key, secret=f"the secret of viewer {number}")
        await viewer.wait_for_bytes(b'"type":"welcome"')
        return viewer

    crowd: list[LightSpectator] = []
    for start in range(0, size, AT_ONCE):
        crowd += await asyncio.gather(*map(arrive, range(start, min(start + AT_ONCE, size))))
    pipe.send("watching")
    places = [_Place(viewer) for viewer in crowd]
    for number, viewer in enumerate(crowd):
        viewer.send(type="join_queue", name=f"Viewer {number}")
        if number % AT_ONCE == 0:
            await asyncio.sleep(AT_ONCE / JOINS_PER_SECOND)
    exact = 0
    for _ in range(rounds):
        if not await _are_exact(places):
            break
        exact += 1
        places.sort(key=lambda one: one.number)
        places.pop(0).viewer.send(type="leave_queue")
    return exact


class _Place:
    """The last place that a viewer was told."""

    def __init__(self, viewer: LightSpectator) -> None:
        self.viewer, self.number = viewer, 0
        viewer.on_data = self._read

    def _read(self, data: bytes) -> None:
        _, found, rest = data.rpartition(b'"queue_place","place":')
        digits, end, _ = rest.partition(b"}")
        if found and end and digits.isdigit():
            self.number = int(digits)


async def _are_exact(places: list[_Place]) -> bool:
    give_up_at = perf_counter() + PATIENCE_SECONDS / 4
    while sorted(one.number for one in places) != list(range(1, len(places) + 1)):
        if perf_counter() > give_up_at:
            return False
        await asyncio.sleep(0.05)
    return True


def run_crowd(ports: list[int], key: str, size: int, rounds: int, pipe: Connection) -> int:
    queueing = queue_up(ports, key, size, rounds, pipe)
    return uvloop.run(asyncio.wait_for(queueing, 2 * PATIENCE_SECONDS))


async def measure(nodes: list[ServerProcess], size: int, rounds: int) -> bool:
    async with Client(nodes[0].url) as one, Client(nodes[-1].url) as two:
        host = await one.create_room("poing", name="Host", settings={"vote_ms": 600_000})
        players = [host] + [
            await (one, two)[n % 2].join_room(str(host.code), f"P{n}") for n in range(5)
        ]
        key = str((await host.create_key("audience")).key)
        await host.open_queue(True)
        await host.start_game()
        active = next(player for player in players if player.you == host.view.active)
        await active.wait_for(lambda view: "propose" in view.actions)
        await active.propose("a lamp")
        voter = next(player for player in players if player is not active)
        await voter.wait_for(lambda view: "vote" in view.actions)

        pause = asyncio.ensure_future(asyncio.sleep(rounds / 4, 0))
        report("No queue", "votes", await time_votes(voter, players, pause))
        ours, theirs = Pipe()
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            ports = [node.port for node in nodes]
            crowd = asyncio.wrap_future(pool.submit(run_crowd, ports, key, size, rounds, theirs))
            await asyncio.to_thread(ours.poll, PATIENCE_SECONDS)
            delays = await time_votes(voter, players, crowd)
        report(f"{size} queueing", "votes", delays)
        print(f"Every viewer was told their exact place in {crowd.result()} of {rounds} rounds.")

        await host.end_game()
        began = perf_counter()
        await host.seat_from_queue(draw=True)
        print(f"A draw took {(perf_counter() - began) * 1000:.0f} ms.")
        is_fast = quantiles(delays, n=100, method="inclusive")[98] < TARGET_MS
        return is_fast and crowd.result() == rounds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = range(100, MOST_QUEUED + 1)
    parser.add_argument("--viewers", type=int, default=5000, choices=sizes, metavar="N")
    parser.add_argument("--rounds", type=int, default=20, choices=range(2, 51), metavar="N")
    parser.add_argument("--redis", action="store_true", help="two nodes, and not one on SQLite")
    args = parser.parse_args()
    allow_open_files(args.viewers + 1024)
    with ExitStack() as stack:
        flags = ["--trusted-proxies=127.0.0.1"]
        if args.redis:
            flags.append(f"--redis={stack.enter_context(RedisServer()).url}")
        nodes = [stack.enter_context(ServerProcess(*flags)) for _ in range(1 + args.redis)]
        return 0 if uvloop.run(measure(nodes, args.viewers, args.rounds)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
