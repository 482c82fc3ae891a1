"""Keys: revocable ways to watch a room without its code or its password."""

from hmac import compare_digest

from msgspec.structs import replace

from tapage_protocol.v1.commands import CreateKey, RevokeKey
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import SpoilersChanged
from tapage_protocol.v1.room import Key
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import AUDIENCE, OVERLAY, SPECTATOR, SPOILER, Moment, Viewer
from tapage_server.rooms.room import AnyRoom

MOST_KEYS = 16

TOO_MANY = Objection(
    Reason.TOO_MANY_KEYS, f"A room has {MOST_KEYS} keys at most: revoke one first."
)
NONE_YET = Objection(Reason.NO_KEYS, "This room has no key.")


def can_create(room: AnyRoom) -> Objection | None:
    return TOO_MANY if len(room.keys) >= MOST_KEYS else None


def can_revoke(room: AnyRoom) -> Objection | None:
    return None if room.keys else NONE_YET


def create(room: AnyRoom, command: CreateKey, moment: Moment) -> AnyRoom:
    key = Key(f"{room.id}.{moment.random.randbytes(16).hex()}", command.scope)
    return _with_keys(room, (*room.keys, key), moment)


def revoke(room: AnyRoom, command: RevokeKey, moment: Moment) -> AnyRoom:
    if (key := _find(room, command.key)) is None:
        raise unknown_key()
    return _with_keys(room, tuple(other for other in room.keys if other is not key), moment)


def revoke_all(room: AnyRoom, moment: Moment) -> AnyRoom:
    return _with_keys(room, (), moment)


def admits(room: AnyRoom, credential: str) -> Viewer | None:
    """The kind of spectator that this code or key makes of its bearer, if it is still good."""
    if credential == room.code:
        return SPECTATOR
    key = _find(room, credential)
    return key.scope if key else None


def note_use(room: AnyRoom, key: str, delay_ms: int) -> AnyRoom:
    """A key's link may now be in someone's broadcast software, which shows the room this late."""
    if (viewer := admits(room, key)) is None:
        return room
    if viewer in (OVERLAY, SPOILER) and delay_ms > room.delay_ms:
        room = replace(room, delay_ms=delay_ms)
    return replace(room, never_played_or_watched=False) if room.never_played_or_watched else room


def has_spoilers(room: AnyRoom) -> bool:
    return any(key.scope == "spoiler" for key in room.keys)


def unknown_key() -> Refused:
    return Refused(
        "bad_token", "This key opens nothing: it is wrong, or revoked.", Reason.UNKNOWN_KEY
    )


def _has_audience(room: AnyRoom) -> bool:
    return any(key.scope == AUDIENCE for key in room.keys)


def _find(room: AnyRoom, text: str) -> Key | None:
    return next((k for k in room.keys if compare_digest(k.key.encode(), text.encode())), None)


def _with_keys(room: AnyRoom, keys: tuple[Key, ...], moment: Moment) -> AnyRoom:
    after = replace(room, keys=keys)
    if _has_audience(room) and not _has_audience(after):
        after = replace(after, queue=room.queue.closed())
    # An event too, so that a spoiler key that comes and goes leaves a trace.
    if has_spoilers(after) != has_spoilers(room):
        moment.tell(SpoilersChanged(has_spoilers(after)))
    return after
