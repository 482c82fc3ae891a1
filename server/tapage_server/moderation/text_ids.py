"""Naming a text without quoting it.

An id is a hash keyed by a secret of the room, so that whoever reads one can't try words against it.
"""

from hashlib import blake2s

from msgspec.structs import replace

from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import OVERLAY, SPOILER
from tapage_server.moderation import screening as moderation
from tapage_server.moderation.recent_texts import outside_logs
from tapage_server.rooms.room import AnyRoom

READERS = (OVERLAY, SPOILER)
"""The viewers who may show a view late, and so must learn what became of its texts."""


def of_digest(room: AnyRoom, digest: bytes) -> str:
    return blake2s(digest, key=_secret(room), digest_size=6).hexdigest()


def of_text(room: AnyRoom, text: str) -> str:
    return of_digest(room, moderation.digests(room.screening)[text])


def by_pointer(room: AnyRoom, fields: Fields) -> dict[str, str]:
    """The ids in an unmasked view, apart from its text logs."""
    mask = moderation.masker(room.screening, room.game, for_key=True) or str
    return {place.pointer: of_text(room, text) for text, place in outside_logs(room, fields, mask)}


def updated(ids: dict[str, str], room: AnyRoom, changes: Fields) -> dict[str, str]:
    """The ids of a view, once these unmasked fields of it have changed."""
    kept = {pointer: id for pointer, id in ids.items() if pointer.split("/")[1] not in changes}
    return kept | by_pointer(room, changes)


def pin_hash_key(before: AnyRoom, room: AnyRoom) -> AnyRoom:
    """Called at each commit, so that no id changes once somebody may have read it."""
    if (room.keys or room.screening.hidden) and _secret(room) != (secret := _secret(before)):
        return replace(room, text_id_secret=secret)
    return room


def _secret(room: AnyRoom) -> bytes:
    """The hash of its first member's token, so that a room of format 1 has one too."""
    hashes = (member.token_hash for member in room.members if member.token_hash)
    return room.text_id_secret or next(hashes, b"")
