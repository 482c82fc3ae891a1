"""The one thread that touches the disk, and the batches of calls that the event loop hands it.

One batch is with the thread at a time. The calls that come meanwhile make up the next, which is
one transaction. No call is answered before its transaction is committed.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import SimpleQueue
from time import monotonic
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite import disk_space
from tapage_server.store.sqlite.file_format import open_file
from tapage_server.store.sqlite.folder import DATABASE, cause, lock

STALL_SECONDS = 3.0
"""A batch that takes longer fails, and so does every call until the disk answers."""
SYNC_SECONDS = 2.0
"""How often the log is forced to the disk, which bounds what a power cut can lose."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _Call(NamedTuple):
    query: Callable[..., Any]
    arguments: tuple[Any, ...]
    answer: asyncio.Future[Any]


class Database:
    _loop: asyncio.AbstractEventLoop
    _batches: SimpleQueue[list[_Call] | None]
    _ended: asyncio.Future[None]

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting: list[_Call] = []
        self._stall_timer: asyncio.TimerHandle | None = None
        """Set while the thread has a batch."""
        self._open = False
        self._stalled = False
        self._full = False

    async def open(self) -> None:
        self._loop, self._batches = asyncio.get_running_loop(), SimpleQueue()
        opened, self._ended = self._loop.create_future(), self._loop.create_future()
        threading.Thread(target=self._work, args=(opened,), name="sqlite", daemon=True).start()
        try:
            await opened
        except BaseException:
            await self.close()
            raise
        self._open = True

    async def close(self) -> None:
        """Finish the calls that were made, and free the folder."""
        self._open = False
        self._batches.put(self._waiting)
        self._waiting = []
        self._batches.put(None)
        await asyncio.wait([self._ended], timeout=STALL_SECONDS)

    def run(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **_: _Arguments.kwargs,
    ) -> asyncio.Future[_Result]:
        """Call `query` atomically, on the thread. It may be rolled back and called again."""
        if self._stalled or not self._open:
            raise self._unavailable("the disk doesn't answer" if self._open else "it is closed")
        if not self._waiting and self._stall_timer is None:
            self._loop.call_soon(self._send_batch)
        self._waiting.append(call := _Call(query, arguments, self._loop.create_future()))
        return call.answer

    async def fullness(self) -> float:
        """`require_room` goes by the latest answer."""
        fullness = await self.run(self._measure)
        self._full = fullness == 1
        return fullness

    def require_room(self) -> None:
        if self._full:
            raise self._unavailable("the disk is full")

    async def purge(self) -> None:
        await self.run(lambda db: None)  # What was asked before this call is now committed.
        try:
            await asyncio.to_thread(self._empty_log)
        except sqlite3.Error as error:
            raise self._translated(error) from None

    def _empty_log(self) -> None:
        with closing(sqlite3.connect(self._folder / DATABASE, timeout=0.3)) as db:
            (busy, _, _) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise self._unavailable("a backup is reading it")

    def _send_batch(self) -> None:
        if self._waiting and self._stall_timer is None:
            batch, self._waiting = self._waiting, []
            self._stall_timer = self._loop.call_later(STALL_SECONDS, self._fail_stalled, batch)
            self._batches.put(batch)

    def _finish_batch(self, batch: list[_Call], outcomes: list[Any]) -> None:
        if self._stall_timer is not None:
            self._stall_timer.cancel()
        self._stall_timer, self._stalled = None, False
        for call, outcome in zip(batch, outcomes, strict=True):
            _settle(call.answer, outcome)
        # This runs after the callers who were just answered, so their next calls join the batch.
        self._loop.call_soon(self._send_batch)

    def _fail_stalled(self, batch: list[_Call]) -> None:
        failed, self._waiting, self._stalled = batch + self._waiting, [], True
        for call in failed:
            _settle(call.answer, self._unavailable("the disk doesn't answer"))

    def _unavailable(self, why: str) -> StoreUnavailable:
        return StoreUnavailable(f"Can't use the data folder {self._folder}: {why}.")

    # What follows runs on the thread.

    def _work(self, opened: asyncio.Future[None]) -> None:
        with ExitStack() as stack:
            stack.callback(self._tell_loop, _settle, self._ended, None)
            try:
                stack.enter_context(closing(lock(self._folder)))
                disk_space.release_reserve_if_needed(self._folder)
                db = stack.enter_context(closing(open_file(self._folder / DATABASE)))
            except Exception as error:
                self._tell_loop(_settle, opened, self._translated(error))
                return
            self._tell_loop(_settle, opened, None)
            synced_at = monotonic()
            while (batch := self._batches.get()) is not None:
                self._tell_loop(self._finish_batch, batch, self._transact(db, batch))
                if monotonic() - synced_at >= SYNC_SECONDS:
                    synced_at = monotonic()
                    with suppress(sqlite3.Error):  # The log keeps what a full disk refuses.
                        db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _measure(self, db: sqlite3.Connection) -> float:
        disk_space.release_reserve_if_needed(self._folder)
        disk_space.make_reserve_if_possible(self._folder)
        return disk_space.fullness(db, self._folder)

    def _transact(self, db: sqlite3.Connection, batch: list[_Call]) -> list[Any]:
        """Each call's result, or its exception."""
        try:
            db.execute("BEGIN")
            results = [call.query(db, *call.arguments) for call in batch]
            db.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):
                db.rollback()
            if len(batch) == 1:
                return [self._translated(error)]
            # One at a time, so that a write that doesn't fit fails no read and no other room.
            return [self._transact(db, [call])[0] for call in batch]
        return results

    def _translated(self, error: Exception) -> Exception:
        from_disk = isinstance(error, OSError | sqlite3.Error)
        return self._unavailable(cause(error)) if from_disk else error

    def _tell_loop(self, callback: Callable[..., None], *arguments: Any) -> None:
        with suppress(RuntimeError):  # The loop may have closed while the disk was stalled.
            self._loop.call_soon_threadsafe(callback, *arguments)


def _settle(answer: asyncio.Future[Any], outcome: Any) -> None:
    if answer.done():
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)
