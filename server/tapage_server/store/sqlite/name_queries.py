"""The queries on claimed names, and on the count of rooms."""

import json
from sqlite3 import Connection


def claim(db: Connection, now: int, name: str, holder: str, ttl_ms: int) -> bool:
    claimed = db.execute(
        "INSERT INTO names VALUES (?, ?, ?) ON CONFLICT (name)"
        " DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at"
        " WHERE holder = excluded.holder OR expires_at <= ?",
        (name, holder, now + ttl_ms, now),
    )
    return claimed.rowcount == 1


def holder(db: Connection, now: int, name: str) -> str | None:
    found = db.execute(
        "SELECT holder FROM names WHERE name = ? AND expires_at > ?", (name, now)
    ).fetchone()
    return found[0] if found else None


def release(db: Connection, name: str, holder: str) -> None:
    db.execute("DELETE FROM names WHERE name = ? AND holder = ?", (name, holder))


def list_rooms(db: Connection, now: int, after: str, limit: int) -> list[str]:
    """As one row, since the thread must win the GIL back for each."""
    (rooms,) = db.execute(
        "SELECT json_group_array(room) FROM ("
        "SELECT room FROM counted_rooms WHERE room > ? AND +expires_at > ? ORDER BY room LIMIT ?)",
        (after, now, limit),
    ).fetchone()
    return sorted(json.loads(rooms))


def count_room(db: Connection, now: int, room: str, ttl_ms: int, most: int | None) -> bool:
    if most is not None and room_total(db, now) >= most:
        counted = "SELECT 1 FROM counted_rooms WHERE room = ? AND expires_at > ?"
        if not db.execute(counted, (room, now)).fetchone():
            return False
    db.execute("REPLACE INTO counted_rooms VALUES (?, ?)", (room, now + ttl_ms))
    return True


def room_total(db: Connection, now: int) -> int:
    # SQLite counts a whole table by its pages, and the expired rows are few.
    (total,) = db.execute(
        "SELECT (SELECT count(*) FROM counted_rooms)"
        " - (SELECT count(*) FROM counted_rooms WHERE expires_at <= ?)",
        (now,),
    ).fetchone()
    return int(total)
