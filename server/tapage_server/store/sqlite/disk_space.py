"""How full a data folder's disk is, and the room that is kept for deleting and starting."""

import shutil
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

RESERVE = "tapage.reserve"
RESERVE_BYTES = 8 * 2**20
"""Twice what the log holds between two checkpoints."""
FLOOR_BYTES = 2 * RESERVE_BYTES
"""With less room than this the store is full, so giving up the reserve leaves it full."""
SCALE_BYTES = 5 * 10**9
"""A bigger disk counts as this big, since a tenth of it may be ample."""


def make_reserve_if_possible(folder: Path) -> None:
    """Hold some of the disk in a file, since another program may fill the rest."""
    reserve = folder / RESERVE
    if not reserve.exists() and shutil.disk_usage(folder).free > FLOOR_BYTES + 2 * RESERVE_BYTES:
        with suppress(OSError):  # The store works without one.
            reserve.write_bytes(bytes(RESERVE_BYTES))


def release_reserve_if_needed(folder: Path) -> None:
    if shutil.disk_usage(folder).free < RESERVE_BYTES:
        (folder / RESERVE).unlink(missing_ok=True)


def fullness(db: Connection, folder: Path) -> float:
    """The file doesn't shrink, so its free pages count as room."""
    (reusable,) = db.execute(
        "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
    ).fetchone()
    disk = shutil.disk_usage(folder)
    if not disk.total:
        return 0.0  # This file system doesn't tell its size.
    room: int = max(disk.free + reusable - FLOOR_BYTES, 0)
    return max(1 - room / min(disk.total, SCALE_BYTES), 0.0)
