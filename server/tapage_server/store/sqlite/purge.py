"""Removing from the files the last copies of what was overwritten or deleted.

`secure_delete` zeroes a row where it stands, and leaves two kinds of copy. The log keeps earlier
versions of pages. And when SQLite moves rows between pages, it may leave their bytes in a page's
unallocated region, which only VACUUM would clear, by rewriting everything while all play waits.
So the log is emptied, and those regions are zeroed in place. SQLite never reads them, so this can
stop at any byte. It is done on the database's thread, so no checkpoint writes a page meanwhile.
"""

import asyncio
import os
import struct
from collections.abc import Iterable
from sqlite3 import Connection

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite.database import Database
from tapage_server.store.sqlite.file_format import log_of

PAGES_AT_ONCE = 256
"""Commits get their turn in between, however big the file is."""

# These are from SQLite's description of its file format.
_HEADER_BYTES_BY_PAGE_TYPE = {2: 12, 5: 12, 10: 8, 13: 8}
_PAGE_HEADER = struct.Struct(">BxxHH")
"""A b-tree page's type, its number of cells, and where its cells start."""
_LOG_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24


class Purge:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._one_at_a_time = asyncio.Lock()
        self._started = self._finished = 0

    async def run(self) -> None:
        """Callers who wait together share a pass."""
        too_early = self._started
        async with self._one_at_a_time:
            if self._finished <= too_early:
                self._started += 1
                await self._pass_over_the_file()
                self._finished = self._started

    async def _pass_over_the_file(self) -> None:
        run = self._database.run_between_transactions
        # A page that changes meanwhile may bring a copy back, and the log lists all such pages.
        self._database.keeps_log = True
        try:
            pages = await run(self._empty_log)
            for start in range(0, len(pages), PAGES_AT_ONCE):
                await run(self._zero_unallocated, pages[start : start + PAGES_AT_ONCE])
            await run(self._finish)
        finally:
            self._database.keeps_log = False

    # What follows runs on the thread.

    def _finish(self, db: Connection) -> None:
        changed = self._pages_in_log(db)
        self._empty_log(db)
        self._zero_unallocated(db, sorted(changed))
        db.execute("PRAGMA shrink_memory")  # Its cached pages would be written back as they were.

    def _empty_log(self, db: Connection) -> range:
        """Returns the numbers of all the file's pages."""
        patience = _pragma(db, "busy_timeout")
        _pragma(db, "busy_timeout = 0")  # Play would wait too.
        try:
            busy = _pragma(db, "wal_checkpoint(TRUNCATE)")
        finally:
            _pragma(db, f"busy_timeout = {patience}")
        if busy:
            raise StoreUnavailable(f"Can't purge {self._database.path} while a backup reads it.")
        return range(1, _pragma(db, "page_count") + 1)

    def _pages_in_log(self, db: Connection) -> set[int]:
        path, pages = log_of(self._database.path), set()
        frame_bytes = _FRAME_HEADER_BYTES + _pragma(db, "page_size")
        with path.open("rb") as log:
            log.seek(_LOG_HEADER_BYTES)
            while frame := log.read(frame_bytes):
                pages.add(int.from_bytes(frame[:4]))
        return pages

    def _zero_unallocated(self, db: Connection, pages: Iterable[int]) -> None:
        file, size, count = self._database.file, _pragma(db, "page_size"), _pragma(db, "page_count")
        written = 0
        for number in pages:
            offset = file.seek((number - 1) * size)
            page = file.read(size).ljust(size, b"\0")
            kind, cells, end = _PAGE_HEADER.unpack_from(page)
            # Any other page starts with a page's number, whose first byte is below every type's.
            if kind not in _HEADER_BYTES_BY_PAGE_TYPE or kind <= count >> 24:
                continue
            start = _HEADER_BYTES_BY_PAGE_TYPE[kind] + 2 * cells
            if page[start:end] != (zeros := bytes(len(page[start:end]))):
                file.seek(offset + start)
                written += file.write(zeros)
        if written:
            os.fsync(file.fileno())


def _pragma(db: Connection, pragma: str) -> int:
    value: int = db.execute(f"PRAGMA {pragma}").fetchall()[0][0]
    return value
