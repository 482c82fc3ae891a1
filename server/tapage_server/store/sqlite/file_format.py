"""The database file: making one, checking one without changing it, and opening it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.sqlite.folder import cause

FORMAT = 2
"""Kept in the file's `user_version`. Any change to `schema.sql` after a release raises it."""
APPLICATION_ID = int.from_bytes(b"Tapg")
SCHEMA = files(__package__).joinpath("schema.sql").read_text("utf-8")

_NEW_IN_FORMAT_2 = re.compile(r"CREATE \w+ (?:parts|scores)[^;]*;")
"""The statements that make the tables which format 1 lacks, and their indexes."""
_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA journal_size_limit = 16777216;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
"""
_COLUMNS = """
SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_file(path: Path) -> sqlite3.Connection:
    """The caller holds the folder's lock."""
    if path.exists() or log_of(path).exists():
        check(path)
    else:
        _create(path)
    db = sqlite3.connect(path, timeout=0.5, isolation_level=None)
    try:
        db.executescript(_SETTINGS)
        if db.execute("PRAGMA user_version").fetchone() != (FORMAT,):
            added = "".join(_NEW_IN_FORMAT_2.findall(SCHEMA))
            db.executescript(f"BEGIN; {added} PRAGMA user_version = {FORMAT}; COMMIT;")
    except sqlite3.Error:
        db.close()
        raise
    return db


def check(path: Path, *, every_page: bool = False) -> None:
    """Raise StoreUnavailable unless this release can use the file. Nothing is written.

    Without `every_page`, only its header and its schema are read, however big it is.
    """
    # SQLite would take this for a new database, and delete the log beside it.
    if not path.exists() or not path.stat().st_size:
        raise damaged(path, "it is empty or missing")
    # A connection that may write folds the log into the file when it closes. With no log to
    # read, `immutable` also keeps SQLite from making one.
    mode = "mode=ro" if log_of(path).exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as db:
            _check_schema(path, db)
            if every_page and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(path, "it fails SQLite's check")
    except UnicodeDecodeError:
        raise damaged(path, "its tables can't be read") from None
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise damaged(path, cause(error)) from None
        raise


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives an empty private file to fill, which takes the name `path` once it is on the disk."""
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _create(path: Path) -> None:
    with written_whole(path) as draft, closing(sqlite3.connect(draft)) as db:
        db.executescript(
            f"""
            PRAGMA journal_mode = OFF;
            PRAGMA synchronous = OFF;
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {FORMAT};
            {SCHEMA}
            """
        )


def _check_schema(path: Path, db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise damaged(path, "it isn't marked as Tapage's")
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise StoreUnavailable(
            f"{path} is from a later release of Tapage (format {found}; this one reads up to "
            f"{FORMAT}), and was left untouched. Upgrade, or use another folder."
        )
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(SCHEMA if found == FORMAT else _NEW_IN_FORMAT_2.sub("", SCHEMA))
        if not set(model.execute(_COLUMNS)) <= set(db.execute(_COLUMNS)):
            raise damaged(path, "a table or a column is missing")


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK) & 0xFF in _DAMAGE


def damaged(path: Path, why: str) -> StoreUnavailable:
    advice = "Restore a backup, or move its folder away to start empty."
    return StoreUnavailable(f"{path} is damaged ({why}). {advice}")


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")
