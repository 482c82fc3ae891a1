"""The queries on rooms: their state, parts, history, attachments and lists."""

import json
from collections.abc import Sequence
from enum import Enum, auto
from sqlite3 import Connection

from tapage_server.store.contract import HISTORY, Commit, ListPush, Snapshot, Version


class Outcome(Enum):
    STORED = auto()
    REPEATED = auto()
    REFUSED = auto()


def commit(db: Connection, now: int, room: str, commit: Commit, ttl_ms: int) -> Outcome:
    if not _save_state(db, now, room, commit, ttl_ms):
        repeated = versions(db, now, [room]) == [commit.version]
        return Outcome.REPEATED if repeated else Outcome.REFUSED
    if commit.state:
        db.execute("DELETE FROM parts WHERE room = ?", (room,))
    for name, part in commit.parts.items():
        if part:
            db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (room, name, part))
        else:
            db.execute("DELETE FROM parts WHERE room = ? AND name = ?", (room, name))
    seq = commit.version.seq
    db.execute(
        "INSERT INTO history VALUES (?, ?, ?, ?)"
        " ON CONFLICT (room, place) DO UPDATE SET seq = excluded.seq, entry = excluded.entry",
        (room, seq % HISTORY, seq, commit.entry),
    )
    for earlier, entry in commit.rewritten_in_reach():
        db.execute(
            "UPDATE history SET entry = ? WHERE room = ? AND place = ?",
            (entry, room, earlier % HISTORY),
        )
    if commit.attachment is not None:
        db.execute(
            "REPLACE INTO attachments VALUES (?, ?, ?)", (room, commit.slot, commit.attachment)
        )
    for append in commit.appends:
        _append(db, now, room, append)
    return Outcome.STORED


def _save_state(db: Connection, now: int, room: str, commit: Commit, ttl_ms: int) -> bool:
    row = (*commit.version, now + ttl_ms, commit.state)
    if commit.previous is None:
        db.execute("DELETE FROM rooms WHERE room = ? AND expires_at <= ?", (room, now))
        saved = db.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?, ?)", (room, *row))
    else:
        saved = db.execute(
            "UPDATE rooms SET seq = ?, commit_id = ?, expires_at = ?,"
            " state = coalesce(nullif(?, x''), state)"
            " WHERE room = ? AND seq = ? AND commit_id = ? AND expires_at > ?",
            (*row, room, *commit.previous, now),
        )
    return saved.rowcount == 1


def _append(db: Connection, now: int, room: str, append: ListPush) -> None:
    name, expires_at = append.name, now + append.ttl_ms
    renew = "UPDATE lists SET expires_at = ? WHERE room = ? AND name = ? AND expires_at > ?"
    if append.alone or not db.execute(renew, (expires_at, room, name, now)).rowcount:
        delete_list(db, room, name)
        db.execute("INSERT INTO lists VALUES (NULL, ?, ?, ?)", (room, name, expires_at))
    db.execute(
        "INSERT INTO list_items SELECT NULL, id, ? FROM lists WHERE room = ? AND name = ?",
        (append.item, room, name),
    )


def read(db: Connection, now: int, room: str, since_seq: int | None) -> Snapshot | None:
    found = db.execute(
        "SELECT seq, commit_id, state FROM rooms WHERE room = ? AND expires_at > ?", (room, now)
    ).fetchone()
    if found is None:
        return None
    seq, commit_id, state = found
    history = []
    if since_seq is not None and since_seq <= seq:
        rows = db.execute(
            "SELECT entry FROM history WHERE room = ? AND seq >= ? ORDER BY seq",
            (room, max(since_seq, seq - HISTORY + 1)),
        )
        history = [entry for (entry,) in rows]
    parts = dict(db.execute("SELECT name, value FROM parts WHERE room = ?", (room,)))
    return Snapshot(Version(seq, commit_id), state, history, parts)


def versions(db: Connection, now: int, rooms: Sequence[str]) -> list[Version | None]:
    """One row in and one out, since the thread must win the GIL back for each row."""
    (answer,) = db.execute(
        "SELECT json_group_array(json_array(room, seq, commit_id)) FROM rooms"
        " WHERE room IN (SELECT value FROM json_each(?)) AND +expires_at > ?",
        (json.dumps(list(rooms)), now),
    ).fetchone()
    found = {room: Version(seq, commit_id) for room, seq, commit_id in json.loads(answer)}
    return [found.get(room) for room in rooms]


def attachment(db: Connection, now: int, room: str, slot: str) -> bytes | None:
    found = db.execute(
        "SELECT value FROM attachments JOIN rooms USING (room)"
        " WHERE room = ? AND slot = ? AND expires_at > ?",
        (room, slot, now),
    ).fetchone()
    return found[0] if found else None


def read_list(db: Connection, now: int, room: str, name: str) -> list[bytes]:
    rows = db.execute(
        "SELECT item FROM list_items JOIN lists ON lists.id = list"
        " WHERE room = ? AND name = ? AND expires_at > ? ORDER BY list_items.id",
        (room, name, now),
    )
    return [item for (item,) in rows]


def delete_list(db: Connection, room: str, name: str) -> None:
    db.execute("DELETE FROM lists WHERE room = ? AND name = ?", (room, name))
