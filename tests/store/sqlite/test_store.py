"""What only the SQLite store promises: its thread, its batches, a bad disk, and expiry."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from tapage_server.store.contract import Job, ListPush, StoreUnavailable
from tapage_server.store.sqlite import SqliteStore, database, expiry
from tapage_server.store.sqlite.folder import DATABASE
from testkit.waiting import until
from tests.store.commits import TTL, answers, entries, play, step


@pytest.fixture
async def store(opened, tmp_path):
    return await opened(SqliteStore(tmp_path))


def on_disk(folder, query):
    """What another connection sees, which is only what has been committed."""
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        return db.execute(query).fetchall()


async def test_commits_that_wait_together_are_one_transaction_and_synced_before_told(
    store, tmp_path
):
    statements = []
    await store._run(lambda db: db.set_trace_callback(statements.append))
    await store.holder("so that the first sweep is over")
    statements.clear()

    async def commit(room):
        assert await store.commit(room, step(1), TTL)
        assert (room,) in on_disk(tmp_path, "SELECT room FROM rooms")

    await asyncio.gather(*(commit(f"room {number}") for number in range(20)))
    assert statements.count("COMMIT") == 1
    # FULL, which is 2, syncs the log at each COMMIT. On macOS only `fullfsync` reaches the drive.
    for pragma, value in (("synchronous", 2), ("fullfsync", 1)):
        assert await store._run(lambda db, p: db.execute(f"PRAGMA {p}").fetchone(), pragma) == (
            value,
        )


async def test_a_stalled_disk_fails_calls_without_holding_the_event_loop(store, monkeypatch):
    monkeypatch.setattr(database, "STALL_SECONDS", 0.05)
    disk = threading.Event()
    stuck = store._run(lambda db: disk.wait(30))
    for call in (store.commit("room", step(1), TTL), stuck, store.read("room")):
        with pytest.raises(StoreUnavailable, match="the disk doesn't answer"):
            await call
    monkeypatch.undo()
    disk.set()
    await until(lambda: answers(store))
    await play(store, 2, "another")


async def test_a_write_that_does_not_fit_fails_alone_and_whole_until_there_is_room(store):
    await play(store, 1)
    await store._run(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    big = step(2)._replace(appends=[ListPush("log", b"x" * 100_000, TTL)])
    before, refused, read, after = await asyncio.gather(
        store.commit("before", step(1), TTL),
        store.commit("room", big, TTL),
        store.read("room", 0),
        store.commit("after", step(1), TTL),
        return_exceptions=True,
    )
    assert isinstance(refused, StoreUnavailable) and "disk is full" in str(refused)
    assert (before, read, after) == (
        True,
        (step(1).version, step(1).state, entries(1, 1), {}),
        True,
    )
    assert await store.versions(["before", "after"]) == [step(1).version] * 2

    await store._run(lambda db: db.execute("PRAGMA max_page_count = 100000").fetchall())
    assert await store.commit("room", big, TTL)
    assert await store.read_list("room", "log") == [big.appends[0].item]


async def test_what_has_expired_is_freed_with_nobody_asking_for_it(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(expiry, "SWEEP_SECONDS", 0.01)
    now = 0
    store = await opened(SqliteStore(tmp_path, lambda: now))

    async def fill(name, ttl_ms):
        log = [ListPush("log", b"item", ttl_ms)]
        commit = step(1)._replace(parts={"part": b"1"}, attachment=b"deck", appends=log)
        await store.commit(name, commit, ttl_ms)
        await store.claim(name, name, ttl_ms)
        await store.count_room(name, ttl_ms)
        await store.records.put(name, b"value", ttl_ms)
        await store.records.add_to_index("index", name, ttl_ms)
        await store.records.set_score("ranking", name, 1, ttl_ms)

    await asyncio.gather(fill("kept", 11), *(fill(f"brief {n}", 10) for n in range(60)))
    await store.jobs.put("queue", Job("kept", b""), 0)
    tables = "SELECT name FROM sqlite_master WHERE type = 'table'"

    def sizes():
        names = [name for (name,) in on_disk(tmp_path, tables)]
        return {on_disk(tmp_path, f"SELECT count(*) FROM {name}")[0][0] for name in names}

    assert sizes() == {1, 61}
    now = 10
    assert await store.room_total() == 1
    await until(lambda: sizes() == {1})
    assert await store.read("kept")


async def test_a_listing_skips_the_expired_rooms_that_no_sweep_has_reached(
    opened, tmp_path, monkeypatch
):
    monkeypatch.setattr(expiry, "TABLES", ())
    now = 0
    store = await opened(SqliteStore(tmp_path, lambda: now))
    await asyncio.gather(*(store.count_room(f"brief {n}", 10) for n in range(60)))
    await store.count_room("kept", 11)
    now = 10
    assert await store.list_rooms("", 1) == ["kept"]
    assert on_disk(tmp_path, "SELECT count(*) FROM counted_rooms") == [(61,)]


async def test_a_deleted_record_leaves_no_trace_in_the_files(store, tmp_path):
    await store.records.put("deleted", b"Camille " * 2000, TTL)
    await store.records.put("kept", b"Malik", TTL)
    await store.records.delete("deleted")
    await store.close()
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"Malik" in stored and b"Camille" not in stored


async def test_a_position_is_not_given_again_after_a_restart_on_an_earlier_clock(opened, tmp_path):
    store = await opened(SqliteStore(tmp_path, lambda: 2000))
    await store.records.add_to_index("index", "first", TTL)
    ((cursor, _),) = await store.records.read_index("index", 0, 9)
    await store.records.remove_from_index("index", "first")
    await store.close()
    store = await opened(SqliteStore(tmp_path, lambda: 1000))
    await store.records.add_to_index("index", "second", TTL)
    assert await store.records.read_index("index", cursor, 9) == [(cursor + 1, "second")]


async def test_names_stay_text_and_numbers_may_be_huge(store):
    name = "'); DROP TABLE rooms; -- \"%_\\ 🐈"
    await play(store, 1, name)
    assert await store.claim(name, name, TTL) and await store.holder(name) == name
    assert await store.versions([name, "%"]) == [step(1).version, None]
    assert (await store.read(name, 10**30)).history == []
    assert (await store.read(name, -(10**30))).history == entries(1, 1)
    assert await store.records.read_index(name, 10**30, 9) == []
