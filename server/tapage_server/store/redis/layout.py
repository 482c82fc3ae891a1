"""What is kept in Redis, and under which names. Every later release must open this format.

Keys. All but the jobs have an expiry.

    tapage:room:{ROOM}    a hash, so that a room is written, expired and evicted as one
        version           "SEQ:COMMIT"
        state             its format and its game. Before format 3, the whole room
        .NAME             one of its parts
        attachment        a custom deck, if the room has had one
        attachment:GAME   the same, once the room has changed game
        0 ... 255         the history, as a ring: the entry of SEQ is in field SEQ mod 256
    tapage:list:{ROOM}:NAME   a list, such as a game's log or the audience's votes
    tapage:record:{NAME}  a string, such as a result
    tapage:index:{NAME}   a sorted set of names, scored by position. ":last" holds the latest
    tapage:ranking:{NAME} a sorted set of names, by negated score. ":expiries" is another
    tapage:jobs:{QUEUE}   a sorted set of ids, scored by when each is due. ":payloads" is a hash
    tapage:name:{NAME}    a string: its holder. NAME is such as "code:CODE" or "node:ID"
    tapage:rooms          a sorted set of the rooms' ids, scored by when each stops counting
    tapage:ids:{tapage:rooms}   the same ids, in the same slot, in their own order
    tapage:clock:{tapage:rooms} after Redis's clock steps back: when it will have caught up, in ns

Sharded channels, in the room's cluster slot. NODE is 16 hex digits, drawn by each store.

    tapage:room:{ROOM}         commits and signals
    tapage:room:{ROOM}:NODE    carries nothing. A node subscribes to it beside the room's channel,
                               so that its commit can tell whether any other node is listening.

Messages. A kind that this release doesn't know makes it read the room.

    NODE "p" LENGTHS PREVIOUS VERSION STATE PARTS ENTRY
        LENGTHS are those of the next four, as big-endian 32-bit integers.
        PREVIOUS is empty for a new room, and STATE if it is kept.
        Each of PARTS is the lengths of its name and value, in 16 and 32 bits, then those two.
    NODE "s" SIGNAL
"""

import secrets
import struct
from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise

from tapage_server.store.contract import Commit, Version

ROOM_COUNT_KEY = b"tapage:rooms"
ROOM_IDS_KEY = b"tapage:ids:{tapage:rooms}"
CLOCK_KEY = b"tapage:clock:{tapage:rooms}"
RING = 256
NODE_LENGTH = 16
COMMIT = b"p"
SIGNAL = b"s"

_LENGTHS = struct.Struct(">IIII")
_PART = struct.Struct(">HI")


def new_node() -> bytes:
    return secrets.token_hex(NODE_LENGTH // 2).encode()


def room_key(room: str) -> bytes:
    """The name of the room's hash, and of its channel."""
    return b"tapage:room:{%b}" % room.encode()


def attachment_field(slot: str) -> bytes:
    return b"attachment:%b" % slot.encode() if slot else b"attachment"


def list_key(room: str, name: str) -> bytes:
    return b"tapage:list:{%b}:%b" % (room.encode(), name.encode())


def record_key(name: str) -> bytes:
    return b"tapage:record:{%b}" % name.encode()


def index_keys(index: str) -> tuple[bytes, bytes]:
    key = b"tapage:index:{%b}" % index.encode()
    return key, key + b":last"


def ranking_keys(ranking: str) -> tuple[bytes, bytes]:
    key = b"tapage:ranking:{%b}" % ranking.encode()
    return key, key + b":expiries"


def job_keys(queue: str) -> tuple[bytes, bytes]:
    key = b"tapage:jobs:{%b}" % queue.encode()
    return key, key + b":payloads"


def name_key(name: str) -> bytes:
    return b"tapage:name:{%b}" % name.encode()


def node_channel(channel: bytes, node: bytes) -> bytes:
    return b"%b:%b" % (channel, node)


def pack_version(version: Version | None) -> bytes:
    return b"%d:%b" % (version.seq, version.commit.encode()) if version else b""


def unpack_version(packed: bytes) -> Version:
    seq, commit = packed.split(b":", 1)
    return Version(int(seq), commit.decode())


def pack_commit(
    room: str, commit: Commit, ttl_ms: int, node: bytes
) -> tuple[list[bytes], list[bytes | int]]:
    """The keys and the arguments of commit.lua."""
    keys = [room_key(room)]
    arguments: list[bytes | int] = [
        pack_version(commit.previous),
        pack_version(commit.version),
        commit.state,
        _pack_parts(commit.parts),
        commit.version.seq % RING,
        commit.entry,
        ttl_ms,
        node,
        b"" if commit.attachment is None else attachment_field(commit.slot),
        commit.attachment or b"",
    ]
    for append in commit.appends:
        keys.append(list_key(room, append.name))
        arguments += append.item, append.ttl_ms, int(append.alone)
    for seq, entry in commit.rewritten_in_reach():
        arguments += seq % RING, entry
    return keys, arguments


def split_message(message: bytes) -> tuple[bytes, bytes, bytes]:
    """Split a published message into its node, its kind and its body."""
    return message[:NODE_LENGTH], message[NODE_LENGTH : NODE_LENGTH + 1], message[NODE_LENGTH + 1 :]


def unpack_commit(kind: bytes, body: bytes) -> Commit | None:
    """The commit that commit.lua published, or None if this isn't one."""
    if kind != COMMIT:
        return None
    try:
        edges = [*accumulate((_LENGTHS.size, *_LENGTHS.unpack_from(body))), len(body)]
        previous, version, state, parts, entry = (body[a:b] for a, b in pairwise(edges))
        earlier = unpack_version(previous) if previous else None
        return Commit(earlier, unpack_version(version), state, entry, dict(_unpack_parts(parts)))
    except (struct.error, ValueError):
        return None


def _pack_parts(parts: Mapping[str, bytes]) -> bytes:
    packed: list[bytes] = []
    for name, part in parts.items():
        packed += _PART.pack(len(encoded := name.encode()), len(part)), encoded, part
    return b"".join(packed)


def _unpack_parts(packed: bytes) -> Iterator[tuple[str, bytes]]:
    at = 0
    while at < len(packed):
        name_length, length = _PART.unpack_from(packed, at)
        part_at = at + _PART.size + name_length
        at = part_at + length
        yield packed[part_at - name_length : part_at].decode(), packed[part_at:at]
