"""Freeing what has expired. It stops being visible the moment it expires."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite.database import Database
from tapage_server.store.sqlite.purge import Purge

SWEEP_SECONDS = 5.0
SWEEPS_PER_PURGE = 17_280
"""A day's worth. Until a purge, the files may hold stray copies of what has expired."""
ROWS_AT_ONCE = 25
"""From each table. Commits get their turn in between, however much has expired."""
TABLES = ("rooms", "lists", "names", "counted_rooms", "records", "index_entries", "scores")
"""Parts, history, attachments and lists' items go with the row that they belong to."""


async def sweep_for_ever(database: Database, purge: Purge, now: Callable[[], int]) -> None:
    sweeps = 0
    while True:
        with suppress(StoreUnavailable):
            await sweep(database, now)
            if (sweeps := sweeps + 1) >= SWEEPS_PER_PURGE:
                await purge.run()
                sweeps = 0
        await asyncio.sleep(SWEEP_SECONDS)


async def sweep(database: Database, now: Callable[[], int]) -> None:
    while await database.run(_free_some, now()):
        pass


def _free_some(db: Connection, now: int) -> bool:
    """Whether more may be left."""
    freed = [
        db.execute(
            f"DELETE FROM {table}"
            f" WHERE rowid IN (SELECT rowid FROM {table} WHERE expires_at <= ? LIMIT ?)",
            (now, ROWS_AT_ONCE),
        ).rowcount
        for table in TABLES
    ]
    return ROWS_AT_ONCE in freed
