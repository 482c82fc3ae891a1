"""After a purge, the bytes of a data folder hold nothing that was overwritten or deleted."""

import asyncio
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite import SqliteStore, database, expiry, purge
from tapage_server.store.sqlite.folder import DATABASE
from testkit.waiting import until
from tests.store.commits import TTL


@pytest.fixture
async def store(opened, tmp_path):
    return await opened(SqliteStore(tmp_path))


def marks_in(folder):
    stored = b"".join(path.read_bytes() for path in folder.iterdir())
    return set(re.findall(rb"<\d{6}>", stored))


class Churn:
    """Overwrites and deletes records of many sizes, so that SQLite moves them between pages."""

    def __init__(self, store):
        self.records, self.random = store.records, Random(1)
        self.values, self.written = {}, 0

    @property
    def marks(self):
        return {value[:8] for value in self.values.values()}

    async def run(self, steps):
        await asyncio.gather(*(self._step() for _ in range(steps)))

    def _step(self):
        name, self.written = str(self.random.randrange(3000)), self.written + 1
        if self.random.random() < 0.2:
            self.values.pop(name, None)
            return self.records.delete(name)
        repeats = 1500 if self.random.random() < 0.01 else self.random.randrange(3, 60)
        self.values[name] = b"<%06d>" % self.written * repeats
        return self.records.put(name, self.values[name], TTL)

    async def assert_intact(self, folder):
        found = await asyncio.gather(*map(self.records.get, self.values))
        assert found == list(self.values.values())
        with closing(sqlite3.connect(folder / DATABASE)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_purge_removes_the_copies_that_a_checkpoint_leaves(store, tmp_path):
    churn = Churn(store)
    await churn.run(12_000)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert marks_in(tmp_path) > churn.marks
    await store.purge()
    assert marks_in(tmp_path) == churn.marks
    await churn.assert_intact(tmp_path)


@pytest.mark.parametrize("pages_at_once", [4, 64])
async def test_writes_go_on_during_a_purge_and_bring_nothing_back(
    opened, tmp_path, monkeypatch, pages_at_once
):
    monkeypatch.setattr(purge, "PAGES_AT_ONCE", pages_at_once)
    monkeypatch.setattr(database, "CHECKPOINT_PAGES", 10)
    store = await opened(SqliteStore(tmp_path))
    churn = Churn(store)
    await churn.run(12_000)
    erased = marks_in(tmp_path) - churn.marks
    purging, rounds = asyncio.create_task(store.purge()), 0
    while not purging.done():
        await churn.run(40)
        rounds += 1
    await purging
    assert rounds > 2 and erased and not erased & marks_in(tmp_path)
    # SQLite's cache of the pages mustn't write them back either.
    await churn.run(2000)
    assert not erased & marks_in(tmp_path)
    await churn.assert_intact(tmp_path)


async def test_a_purge_fails_while_a_backup_reads_and_play_goes_on(store, tmp_path):
    await store.records.put("name", b"<000001>", TTL)
    with closing(sqlite3.connect(f"{(tmp_path / DATABASE).as_uri()}?mode=ro", uri=True)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM records").fetchall()
        await store.records.put("name", b"<000002>", TTL)
        with pytest.raises(StoreUnavailable, match="while a backup reads it"):
            await store.purge()
        limit = await store._run(lambda db: db.execute("PRAGMA wal_autocheckpoint").fetchone())
        assert limit == (database.CHECKPOINT_PAGES,)
        await store.records.put("name", b"<000003>", TTL)
    await store.purge()
    assert marks_in(tmp_path) == {b"<000003>"}


async def test_purges_that_wait_together_share_a_pass_that_starts_after_them(store):
    statements = []
    await store._run(lambda db: db.set_trace_callback(statements.append))
    await asyncio.gather(*(store.purge() for _ in range(10)))
    assert statements.count("PRAGMA shrink_memory") == 2


async def test_what_has_expired_is_purged_with_nobody_asking(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(expiry, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(expiry, "SWEEPS_PER_PURGE", 3)
    now = 0
    store = await opened(SqliteStore(tmp_path, lambda: now))
    await store.records.put("brief", b"<000001>", 10)
    await store.records.put("kept", b"<000002>", 11)
    now = 10
    await until(lambda: marks_in(tmp_path) == {b"<000002>"})
