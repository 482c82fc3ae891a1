"""`python -m benchmarks.commit_cpu`: the CPU of one synced commit and its wait, in each store."""

import asyncio
from pathlib import Path
from random import randbytes
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import redis
import uvloop

from tapage_server.store.contract import Commit, ListPush, Store, Version
from tapage_server.store.redis import RedisStore
from tapage_server.store.sqlite import SqliteStore
from testkit.redis import RedisServer

COMMITS = 1024
ROUNDS = 5
TTL_MS = 600_000


async def play(store: Store, room: str, commits: int) -> None:
    """Each commit replaces two parts, as a vote does, and has an entry of history and of log."""
    previous = None
    for seq in range(1, commits + 1):
        version, log = Version(seq, str(seq)), [ListPush("log", randbytes(200), TTL_MS)]
        parts = {"play.turn": randbytes(150), "receipts.p1": randbytes(200)}
        header = b"" if previous else b"header"
        commit = Commit(previous, version, header, randbytes(200), parts, appends=log)
        assert await store.commit(room, commit, TTL_MS)
        previous = version


async def measure(folder: Path, url: str) -> None:
    admin = redis.Redis.from_url(url)

    def cpu_seconds() -> float:
        """Of this process's threads, and of Redis."""
        used = admin.info("cpu")
        return process_time() + float(used["used_cpu_sys"] + used["used_cpu_user"])

    stores: dict[str, Store] = {"SQLite": SqliteStore(folder), "Redis": RedisStore(url)}
    await asyncio.gather(*(store.open() for store in stores.values()))
    for at_once in (1, 8, 64):
        micros: dict[str, list[float]] = {name: [] for name in stores}
        waits: dict[str, list[float]] = {name: [] for name in stores}
        for number in range(ROUNDS):
            for name, store in stores.items():
                rooms = [f"{at_once}-{number}-{room}" for room in range(at_once)]
                before, started = cpu_seconds(), perf_counter()
                await asyncio.gather(*(play(store, room, COMMITS // at_once) for room in rooms))
                micros[name].append((cpu_seconds() - before) / COMMITS * 1e6)
                waits[name].append((perf_counter() - started) / (COMMITS // at_once) * 1e3)
        for name in stores:
            cpu, wait = median(micros[name]), median(waits[name])
            print(f"{at_once:>3} at once, {name}: {cpu:.0f} µs of CPU, told after {wait:.1f} ms")
    await asyncio.gather(*(store.close() for store in stores.values()))


if __name__ == "__main__":
    synced = RedisServer("--appendonly", "yes", "--appendfsync", "always")
    with TemporaryDirectory() as folder, synced as server:
        uvloop.run(measure(Path(folder), server.url))
