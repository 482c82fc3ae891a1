"""A data folder, and the lock that gives it to one process."""

import sqlite3
from pathlib import Path

from tapage_server.store.contract import StoreUnavailable

DATABASE = "tapage.sqlite"
LOCK = "tapage.lock"


class FolderInUse(StoreUnavailable):
    """Another server holds the folder."""


def lock(folder: Path) -> sqlite3.Connection:
    """Make the folder if need be, and hold it until the result is closed or the process dies.

    The lock is SQLite's own, on an empty file, because that works on every system.
    """
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    holder = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)
    try:
        holder.execute("PRAGMA journal_mode = MEMORY")
        holder.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            advice = "Stop it, or give this one another folder."
            raise FolderInUse(f"Another server is using {folder}. {advice}") from None
        raise
    return holder


def cause(error: BaseException) -> str:
    """The system's or SQLite's own words, on one line."""
    return " ".join(str(getattr(error, "strerror", None) or error).split())
