"""The queries on the lists that are written outside a room's commits."""

from collections.abc import Sequence
from sqlite3 import Connection

from tapage_server.store.contract import Cursor, Tail

_OF_LIST = "list = (SELECT id FROM lists WHERE room = ? AND name = ?)"
_APPEND = "INSERT INTO list_items SELECT NULL, id, ? FROM lists WHERE room = ? AND name = ?"


def follow(db: Connection, now: int, room: str, name: str, after: Cursor, item: bytes) -> Tail:
    found = db.execute("SELECT expires_at FROM rooms WHERE room = ?", (room,)).fetchone()
    expires_at = found[0] if found else now
    db.execute(
        "DELETE FROM lists WHERE room = ? AND name = ? AND min(expires_at, ?) <= ?",
        (room, name, expires_at, now),
    )
    db.execute(
        "UPDATE lists SET expires_at = ? WHERE room = ? AND name = ? AND expires_at != ?",
        (expires_at, room, name, expires_at),
    )
    start = after.length if _holds(db, room, name, after) else 0
    if item and expires_at > now:
        db.execute("INSERT OR IGNORE INTO lists VALUES (NULL, ?, ?, ?)", (room, name, expires_at))
        db.execute(_APPEND, (item, room, name))
    return Tail(start, _items_from(db, room, name, start))


def compact(db: Connection, room: str, name: str, upto: Cursor, items: Sequence[bytes]) -> None:
    if _holds(db, room, name, upto):
        kept = _items_from(db, room, name, upto.length)
        db.execute(f"DELETE FROM list_items WHERE {_OF_LIST}", (room, name))
        db.executemany(_APPEND, [(item, room, name) for item in (*items, *kept)])


def _holds(db: Connection, room: str, name: str, cursor: Cursor) -> bool:
    found = db.execute(
        f"SELECT substr(item, 1, ?) FROM list_items WHERE {_OF_LIST} ORDER BY id LIMIT 1 OFFSET ?",
        (len(cursor.stamp), room, name, cursor.length - 1),
    )
    return cursor.length > 0 and found.fetchone() == (cursor.stamp,)


def _items_from(db: Connection, room: str, name: str, start: int) -> list[bytes]:
    rows = db.execute(
        f"SELECT item FROM list_items WHERE {_OF_LIST} ORDER BY id LIMIT -1 OFFSET ?",
        (room, name, start),
    )
    return [item for (item,) in rows]
