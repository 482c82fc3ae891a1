"""`python -m benchmarks.big_folder`: starting on a 2 GB data folder, and purging it.

Before each measure the folder's files are dropped from the page cache, as by a reboot. Linux only.
"""

import asyncio
import os
from pathlib import Path
from random import randbytes
from tempfile import TemporaryDirectory
from time import perf_counter

from tapage_server.store.sqlite import SqliteStore
from testkit.process import ServerProcess

RECAPS, RECAP_BYTES = 250_000, 8000
AT_ONCE = 250
TTL_MS = 3_600_000


def drop_from_cache(folder: Path) -> None:
    for path in folder.iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


async def fill(folder: Path) -> None:
    await (store := SqliteStore(folder)).open()
    for _ in range(RECAPS // AT_ONCE):
        names = (randbytes(16).hex() for _ in range(AT_ONCE))
        await asyncio.gather(*(store.records.put(n, randbytes(RECAP_BYTES), TTL_MS) for n in names))
    await store.close()


def start(folder: Path, after: str) -> None:
    drop_from_cache(folder)
    started = perf_counter()
    with ServerProcess("--data", folder):  # It ends with kill -9.
        print(f"Listening {perf_counter() - started:.1f} s after {after}")


async def purge(folder: Path) -> None:
    drop_from_cache(folder)
    await (store := SqliteStore(folder)).open()
    started, purging, waits = perf_counter(), asyncio.create_task(store.purge()), []
    while not purging.done():
        asked = perf_counter()
        await store.records.put("name", randbytes(2000), TTL_MS)
        waits.append(perf_counter() - asked)
    await purging
    print(f"Purged in {perf_counter() - started:.1f} s. Meanwhile a write waited", end=" ")
    print(f"{1e3 * sum(waits) / len(waits):.0f} ms on average, and {1e3 * max(waits):.0f} at most")
    await store.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(fill(folder := Path(scratch)))
        print(f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e9:.1f} GB")
        start(folder, "a clean stop")
        start(folder, "kill -9")
        asyncio.run(purge(folder))
