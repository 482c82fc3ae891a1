"""A file that this release can't use is refused in one line, and left as it was."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite import SqliteStore
from tapage_server.store.sqlite.backup import back_up
from tapage_server.store.sqlite.file_format import FORMAT
from tapage_server.store.sqlite.folder import DATABASE, lock
from tests.store.commits import TTL, play, step

PAGE = 4096
FORMAT_1 = Path(__file__).parents[2] / "stored/sqlite-1/rooms-2.sqlite.gz"


def overwrite(offset, data):
    def damage(path):
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(data)

    return damage


def truncate(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


def execute(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db:
            db.execute(statement)

    return change


def contents(folder):
    """The `-shm` file is only an index of the log, which any reader rebuilds."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if "-shm" not in path.name}


async def assert_refused_untouched(folder, words):
    before = contents(folder)
    with pytest.raises(StoreUnavailable, match=words) as refusal:
        await SqliteStore(folder).open()
    assert "\n" not in str(refusal.value) and str(folder) in str(refusal.value)
    assert contents(folder) == before
    lock(folder).close()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (overwrite(0, b"not a database at all"), "is damaged"),
        (overwrite(PAGE - 200, b"\xff" * 100), "is damaged"),
        (truncate(3 * PAGE), "is damaged"),
        (truncate(0), "is damaged"),
        (execute("DROP TABLE jobs"), "is damaged"),
        (execute("PRAGMA application_id = 0"), "isn't marked as Tapage's"),
        (execute(f"PRAGMA user_version = {FORMAT + 1}"), "from a later release"),
    ],
    ids=["header", "schema", "cut short", "empty", "table", "foreign", "later"],
)
async def test_an_unusable_file_is_left_untouched(opened, tmp_path, spoil, words):
    store = await opened(SqliteStore(tmp_path))
    await play(store, 3)
    await store.close()
    spoil(tmp_path / DATABASE)
    await assert_refused_untouched(tmp_path, words)


@pytest.mark.parametrize("case", ["later", "empty", "missing", "sound"])
async def test_the_log_that_a_crash_leaves_is_used_or_left_untouched(opened, tmp_path, case):
    running, crashed = tmp_path / "running", tmp_path / "crashed ?#%é"
    store = await opened(SqliteStore(running))
    await play(store, 3)
    if case == "later":
        await store._run(lambda db: db.execute(f"PRAGMA user_version = {FORMAT + 1}").fetchall())
    shutil.copytree(running, crashed)
    assert (crashed / f"{DATABASE}-wal").stat().st_size
    if case == "sound":
        assert await (await opened(SqliteStore(crashed))).versions(["room"]) == [step(3).version]
        return
    if case == "empty":
        truncate(0)(crashed / DATABASE)
    if case == "missing":
        (crashed / DATABASE).unlink()
    await assert_refused_untouched(crashed, case)


async def test_a_new_folder_is_private_and_serves_one_store_at_a_time(opened, tmp_path):
    folder = tmp_path / "new" / "data"
    first = await opened(SqliteStore(folder))
    assert [path.stat().st_mode & 0o077 for path in (folder, folder / DATABASE)] == [0, 0]
    with pytest.raises(StoreUnavailable, match="Another server is using"):
        await SqliteStore(folder).open()
    await play(first, 1)
    await first.close()
    assert await (await opened(SqliteStore(folder))).read("room")


async def test_a_start_reads_no_rows_and_damage_is_reported_where_it_is_met(
    opened, tmp_path, caplog
):
    folder = tmp_path / "data"
    store = await opened(SqliteStore(folder))
    await play(store, 3)
    await store.records.put("recap", b"the recap", TTL)
    await store.close()
    page = (folder / DATABASE).read_bytes().index(b"the recap") // PAGE
    overwrite(page * PAGE, b"\xff" * PAGE)(folder / DATABASE)

    store = await opened(SqliteStore(folder))
    assert not caplog.messages
    words = f"{folder / DATABASE} is damaged .* Restore a backup"
    for _ in range(2):
        with pytest.raises(StoreUnavailable, match=words) as refusal:
            await store.records.get("recap")
    assert caplog.messages == [str(refusal.value)]
    assert await store.commit("room", step(4), TTL)
    with pytest.raises(StoreUnavailable, match=words):
        back_up(folder, tmp_path / "copy")
    assert not any((tmp_path / "copy").iterdir())


def format_and_rows(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        rows = [line for line in db.iterdump() if line.startswith("INSERT")]
        return db.execute("PRAGMA user_version").fetchone()[0], rows


async def test_format_1_gains_every_table_and_index_of_a_new_file(opened, tmp_path):
    (tmp_path / DATABASE).write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    stores = [await opened(SqliteStore(folder)) for folder in (tmp_path, tmp_path / "new")]
    upgraded, new = [
        await store._run(lambda db: set(db.execute("SELECT type, name FROM sqlite_master")))
        for store in stores
    ]
    assert upgraded == new


@pytest.mark.parametrize("written", [0, 20, 32, 40, 2000, 32 + 24 + PAGE - 1, None])
async def test_format_1_becomes_format_2_whole_wherever_that_is_cut_short(
    opened, tmp_path, written
):
    running, crashed = tmp_path / "running", tmp_path / "crashed"
    running.mkdir()
    (running / DATABASE).write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    before, rows = format_and_rows(running)
    await opened(SqliteStore(running, lambda: 0))
    shutil.copytree(running, crashed)
    truncate(written)(crashed / f"{DATABASE}-wal")
    shutil.copytree(crashed, tmp_path / "as left")
    assert (before, format_and_rows(tmp_path / "as left")) == (
        1,
        (2 if written is None else 1, rows),
    )

    await (await opened(SqliteStore(crashed, lambda: 0))).close()
    assert format_and_rows(crashed) == (2, rows)
