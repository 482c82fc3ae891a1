"""The one thread that touches the disk, and the batches of calls that the event loop hands it.

One batch is with the thread at a time. The calls that come meanwhile make up the next, which is
one transaction and so one sync. No call is answered before its transaction is on the disk.
"""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from itertools import groupby
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO, Concatenate, NamedTuple, ParamSpec, TypeVar

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite import disk_space
from tapage_server.store.sqlite.file_format import damaged, is_damage, open_file
from tapage_server.store.sqlite.folder import DATABASE, cause, lock

STALL_SECONDS = 3.0
"""A batch that takes longer fails, and so does every call until the disk answers."""
CHECKPOINT_PAGES = 1000
"""The log is folded into the file when it holds this many."""

log = logging.getLogger(__name__)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _Call(NamedTuple):
    query: Callable[..., Any]
    arguments: tuple[Any, ...]
    answer: asyncio.Future[Any]
    atomic: bool


class Database:
    file: BinaryIO
    """For the thread. It stays open, since closing any handle on it would drop SQLite's locks."""
    _loop: asyncio.AbstractEventLoop
    _batches: SimpleQueue[list[_Call] | None]
    _ended: asyncio.Future[None]

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE
        self.keeps_log = False
        """While this is set, the log is folded into the file only on request."""
        self._folder = folder
        self._waiting: list[_Call] = []
        self._stall_timer: asyncio.TimerHandle | None = None
        """Set while the thread has a batch."""
        self._open = False
        self._stalled = False
        self._full = False
        self._met_damage = False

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
        return self._queue(query, arguments, atomic=True)

    def run_between_transactions(
        self,
        step: Callable[Concatenate[sqlite3.Connection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **_: _Arguments.kwargs,
    ) -> asyncio.Future[_Result]:
        """Call `step` on the thread, once the earlier calls are committed."""
        return self._queue(step, arguments, atomic=False)

    async def fullness(self) -> float:
        """`require_room` goes by the latest answer."""
        fullness = await self.run(self._measure)
        self._full = fullness == 1
        return fullness

    def require_room(self) -> None:
        if self._full:
            raise self._unavailable("the disk is full")

    def _queue(
        self, query: Callable[..., Any], arguments: tuple[Any, ...], atomic: bool
    ) -> asyncio.Future[Any]:
        if self._stalled or not self._open:
            raise self._unavailable("the disk doesn't answer" if self._open else "it is closed")
        if not self._waiting and self._stall_timer is None:
            self._loop.call_soon(self._send_batch)
        self._waiting.append(call := _Call(query, arguments, self._loop.create_future(), atomic))
        return call.answer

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
                db = stack.enter_context(closing(open_file(self.path)))
                self.file = stack.enter_context(self.path.open("r+b", buffering=0))
            except Exception as error:
                self._tell_loop(_settle, opened, self._translated(error))
                return
            self._tell_loop(_settle, opened, None)
            kept_log = None
            while (batch := self._batches.get()) is not None:
                if kept_log != self.keeps_log:
                    kept_log = self.keeps_log
                    db.execute(f"PRAGMA wal_autocheckpoint = {0 if kept_log else CHECKPOINT_PAGES}")
                outcomes = []
                for _, calls in groupby(batch, lambda call: call.atomic):
                    outcomes += self._transact(db, list(calls))
                self._tell_loop(self._finish_batch, batch, outcomes)

    def _measure(self, db: sqlite3.Connection) -> float:
        disk_space.release_reserve_if_needed(self._folder)
        disk_space.make_reserve_if_possible(self._folder)
        return disk_space.fullness(db, self._folder)

    def _transact(self, db: sqlite3.Connection, batch: list[_Call]) -> list[Any]:
        """Each call's result, or its exception."""
        try:
            if batch[0].atomic:
                db.execute("BEGIN")
            results = [call.query(db, *call.arguments) for call in batch]
            db.commit()
        except Exception as error:
            with suppress(sqlite3.Error):
                db.rollback()
            if len(batch) == 1:
                return [self._translated(error)]
            # One at a time, so that a write that doesn't fit fails no read and no other room.
            return [self._transact(db, [call])[0] for call in batch]
        return results

    def _translated(self, error: Exception) -> Exception:
        if is_damage(error):
            report = damaged(self.path, cause(error))
            if not self._met_damage:
                # Whoever made the call may only try again later, as the sweep does.
                self._met_damage = True
                log.error("%s", report)
            return report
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
