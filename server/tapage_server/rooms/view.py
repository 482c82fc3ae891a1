"""What a viewer may see of a room: the whole view, and the events.

A view has a public part, built once for the room and once for its stream, and a private part for
each viewer. No field is in both, and no secret is in the first. `projection` follows a room from
commit to commit, with the same sections.
"""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from msgspec import Struct

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.room import RoomView, Scope
from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_server.engine.contract import Fields, Game
from tapage_server.engine.scene import MODERATOR, OVERLAY, SPECTATOR, Secret, Viewer
from tapage_server.moderation import chat_lines, text_ids
from tapage_server.moderation import screening as moderation
from tapage_server.moderation.erasure import Eraser
from tapage_server.moderation.texts import Edit, Editor
from tapage_server.moderation.view import moderation_for
from tapage_server.rooms.chat import without_chat
from tapage_server.rooms.commands import can_move, host_actions, outsider
from tapage_server.rooms.public_fields import public_fields
from tapage_server.rooms.room import AnyRoom, find, rules

_KEYS = frozenset(get_args(Scope))
_ON_AIR = _KEYS - {MODERATOR}
"""The keys that hold mode keeps waiting, and that get the chat only if it is on air."""


def public_viewer(viewer: Viewer) -> Viewer:
    """Whose public part this viewer shares. In hold mode, a stream's has more texts masked."""
    return OVERLAY if viewer in _ON_AIR else SPECTATOR


def public_view(room: AnyRoom, viewer: Viewer = SPECTATOR) -> Fields:
    return masked(room, public_fields(room), masker(room, viewer))


class Standpoint(Struct, frozen=True):
    """Who a viewer is in the room. No move in a game changes it, short of ending that game."""

    viewer: Viewer
    """Whose secrets they get. Someone just removed gets one last update, with nothing of value."""
    role: Viewer
    mover: PlayerId | None
    host_actions: tuple[str, ...]
    game: Game[Any, Any]
    mask: Edit | None


def standpoint(room: AnyRoom, viewer: Viewer) -> Standpoint:
    member = outsider(viewer) if viewer == MODERATOR else find(room, viewer)
    mover = member.id if member and can_move(room, member) else None
    actions = host_actions(room, member) if member else ()
    role = viewer
    if not (member or viewer == SPECTATOR or viewer in _KEYS):
        viewer, role = OVERLAY, SPECTATOR
    return Standpoint(viewer, role, mover, actions, rules(room), masker(room, viewer))


def _access(room: AnyRoom, who: Standpoint) -> Fields:
    keys = room.keys if who.viewer == room.creator else ()
    member = find(room, who.viewer)
    is_kept_from = who.viewer in _KEYS or (member is not None and member.from_queue)
    return {"code": None if is_kept_from else room.code, "keys": keys}


def _play(room: AnyRoom, who: Standpoint) -> Fields:
    game, play = who.game, room.play
    fields = {} if play is None else game.private_view(play, who.viewer)
    moves = game.allowed(play, who.mover) if who.mover else ()
    fields["actions"] = moves + who.host_actions
    return fields


def _chat(room: AnyRoom, who: Standpoint) -> Fields:
    lines = chat_lines.on_air(room) if who.viewer in _ON_AIR else chat_lines.kept(room)
    return {"chat": tuple(lines[-chat_lines.SHOWN :])}


def _moderation(room: AnyRoom, who: Standpoint) -> Fields:
    return {"moderation": moderation_for(room, who.role)}


STANDPOINT = frozenset(
    (
        *("game", "settings", "deck", "status", "members", "host", "creator", "pause", "keys"),
        *("past_games", "screening", "listed", "queue", "text_id_secret"),
    )
)
"""The parts that a standpoint and a mask read, and so every private section."""
_CHAT = frozenset({"chat", "chat_aired_from"})
SECTIONS: tuple[tuple[frozenset[str], Callable[[AnyRoom, Standpoint], Fields]], ...] = (
    (frozenset({"code"}), _access),
    (frozenset({"play"}), _play),
    (_CHAT, _chat),
    (_CHAT | {"recaps", "chat_off", "recent_texts", "retracted", "screened"}, _moderation),
)


def private_view(room: AnyRoom, viewer: Viewer) -> Fields:
    return seen_from(room, standpoint(room, viewer))


def seen_from(room: AnyRoom, who: Standpoint) -> Fields:
    fields = {name: value for _, section in SECTIONS for name, value in section(room, who).items()}
    if who.role in text_ids.READERS:
        fields["text_ids"] = text_ids.by_pointer(room, public_fields(room) | fields)
    return masked(room, fields, who.mask)


def whole_view(room: AnyRoom, public: Fields, private: Fields) -> RoomView:
    return rules(room).protocol.view(**public, **private)


def view_for(room: AnyRoom, viewer: Viewer) -> RoomView:
    return whole_view(room, public_view(room, viewer), private_view(room, viewer))


def events_for(
    room: AnyRoom,
    viewer: Viewer,
    events: tuple[Event, ...],
    secrets: Sequence[Secret[Event]],
    at: Millis,
) -> tuple[Event, ...]:
    """Events as this viewer gets them. Only their moderation depends on the room as it is now."""
    events = unmasked_events(viewer, events, secrets)
    if at < room.chat_cleared_at or (viewer in _ON_AIR and not chat_lines.is_on_air(room, at)):
        events = without_chat(events)
    if mask := masker(room, viewer):
        # A later release's event is left out, since nothing says which of its fields to mask.
        known = (event for event in events if isinstance(event, Event))
        events = tuple(map(Editor(mask).of, known))
    if erased := room.screening.erased:
        events = tuple(map(Eraser(format_2=erased).of, events))
    return events


def unmasked_events(
    viewer: Viewer, events: tuple[Event, ...], secrets: Sequence[Secret[Event]]
) -> tuple[Event, ...]:
    if not secrets:
        return events
    readable = {secret.index: secret.event for secret in secrets if viewer in secret.readers}
    return tuple(readable.get(index, event) for index, event in enumerate(events))


def masked(room: AnyRoom, fields: Fields, mask: Edit | None) -> Fields:
    return Editor(mask).of_fields(rules(room).protocol.view, fields) if mask else fields


def masker(room: AnyRoom, viewer: Viewer) -> Edit | None:
    """What the room's screening does to each text on its way to this viewer, if anything."""
    return moderation.masker(room.screening, room.game, for_key=viewer in _ON_AIR)
