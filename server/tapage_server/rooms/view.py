"""The one projection of a room for its viewers: it serves welcomes, updates and replays.

A view has a public part, built once for the room and once for its stream, and a private part for
each viewer. No field is in both, and no secret is in the first.
"""

from collections.abc import Sequence
from typing import get_args

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.room import RoomView, Scope
from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import MODERATOR, OVERLAY, SPECTATOR, Secret, Viewer
from tapage_server.engine.texts import Edit, Editor
from tapage_server.moderation import screening as moderation
from tapage_server.moderation import text_ids
from tapage_server.moderation.erasure import Eraser
from tapage_server.moderation.view import moderation_for
from tapage_server.rooms.commands import actions, outsider
from tapage_server.rooms.public_fields import public_fields
from tapage_server.rooms.room import AnyRoom, find, rules

_KEYS = frozenset(get_args(Scope))
_ON_AIR = _KEYS - {MODERATOR}
"""The keys that hold mode keeps waiting."""
_UNSET = object()


def public_viewer(viewer: Viewer) -> Viewer:
    """Whose public part this viewer shares. In hold mode, a stream's has more texts masked."""
    return OVERLAY if viewer in _ON_AIR else SPECTATOR


def public_view(room: AnyRoom, viewer: Viewer = SPECTATOR) -> Fields:
    return masked(room, public_fields(room), viewer)


def private_view(room: AnyRoom, viewer: Viewer) -> Fields:
    member = outsider(viewer) if viewer == MODERATOR else find(room, viewer)
    removed = member is None and viewer != SPECTATOR and viewer not in _KEYS
    if removed:
        # Someone just removed gets one last update, which must hold nothing new of value.
        viewer = OVERLAY
    fields: Fields = {
        "code": None if viewer in _KEYS else room.code,
        "keys": room.keys if viewer == room.creator else (),
        "actions": actions(room, member) if member else (),
        "moderation": moderation_for(room, SPECTATOR if removed else viewer),
    }
    if room.play is not None:
        fields |= rules(room).private_view(room.play, viewer)
    if viewer in text_ids.READERS and not removed:
        fields["text_ids"] = text_ids.by_pointer(room, public_fields(room) | fields)
    return masked(room, fields, viewer)


def whole_view(room: AnyRoom, public: Fields, private: Fields) -> RoomView:
    return rules(room).protocol.view(**public, **private)


def view_for(room: AnyRoom, viewer: Viewer) -> RoomView:
    return whole_view(room, public_view(room, viewer), private_view(room, viewer))


def changes(before: Fields, after: Fields) -> Fields:
    return {
        name: value
        for name, value in after.items()
        if (old := before.get(name, _UNSET)) is not value and old != value
    }


def events_for(
    room: AnyRoom, viewer: Viewer, events: tuple[Event, ...], secrets: Sequence[Secret[Event]]
) -> tuple[Event, ...]:
    """Events as this viewer gets them. Only their screening depends on the room as it is now."""
    events = unmasked_events(viewer, events, secrets)
    if masker := _masker(room, viewer):
        # A later release's event is left out, since nothing says which of its fields to mask.
        known = (event for event in events if isinstance(event, Event))
        events = tuple(map(Editor(masker).of, known))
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


def recap_fields(room: AnyRoom) -> Fields:
    """An overlay's view, unmasked, as a recap may show it."""
    # Sharing one recap must not give away the room's others.
    own = {"result": None if room.record else room.result, "past_games": ()}
    fields = public_fields(room) | own | {"code": None, "keys": (), "actions": ()}
    return fields | rules(room).private_view(room.play, OVERLAY)


def masked(room: AnyRoom, fields: Fields, viewer: Viewer) -> Fields:
    """Some fields of the view, as the room's screening lets this viewer read them."""
    masker = _masker(room, viewer)
    return Editor(masker).of_fields(rules(room).protocol.view, fields) if masker else fields


def _masker(room: AnyRoom, viewer: Viewer) -> Edit | None:
    return moderation.masker(room.screening, room.game, for_key=viewer in _ON_AIR)
