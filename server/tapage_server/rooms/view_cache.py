"""A view that follows its room, and works out only what may have changed.

Most commits are a move in a game, which leaves the seats, the host and the rest as they were.
`view` is the definition: a property test holds this shortcut to it.
"""

from typing import NamedTuple

from msgspec.structs import replace

from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.contract import Fields
from tapage_server.engine.play import Play
from tapage_server.engine.scene import Viewer
from tapage_server.moderation import text_ids
from tapage_server.moderation.view import moderation_for
from tapage_server.rooms import commands, view
from tapage_server.rooms.public_fields import play_fields, public_fields
from tapage_server.rooms.room import AnyRoom, find, rules


class MoveChanges(NamedTuple):
    """What a commit that is just a move has changed in the views."""

    public: Fields
    """Unmasked."""
    only_public: bool
    """Whether the game knows that nobody's own fields have changed."""


class MoveProjector:
    """Projects each move once, for both the game's log and the updates."""

    __slots__ = ("_fields", "_play")

    def __init__(self) -> None:
        self._play: Play | None = None
        self._fields: Fields = {}
        """Those of `_play`, since the next move nearly always starts from it."""

    def changes(self, before: AnyRoom, room: AnyRoom) -> MoveChanges | None:
        """None unless all that happened is a move."""
        if not _is_just_a_move(before, room):
            return None
        if before.play is not self._play:
            self._fields = play_fields(before)
        changes = rules(room).shared_changes(before.play, room.play)
        only_public = changes is not None and room.recent_texts == before.recent_texts
        if changes is None:
            changes = view.changes(self._fields, play_fields(room))
        self._fields |= changes
        self._play = room.play
        return MoveChanges(changes, only_public)


def _is_just_a_move(before: AnyRoom, room: AnyRoom) -> bool:
    old, new = before.play, room.play
    if not (old and new and old.phase and new.phase) or old.tokens != new.tokens or room.pause:
        return False
    return room == replace(
        before,
        play=new,
        receipts=room.receipts,
        intents=room.intents,
        recent_texts=room.recent_texts,
    )


class PublicViewCache:
    def __init__(self, room: AnyRoom, viewer: Viewer) -> None:
        self.viewer = viewer
        self.fields = view.public_view(room, viewer)

    def advance(self, room: AnyRoom, move: MoveChanges | None) -> Fields:
        """Returns the fields that changed."""
        fresh = view.masked(room, move.public if move else public_fields(room), self.viewer)
        # Two texts that differ may be masked alike.
        changes = fresh if move and fresh is move.public else view.changes(self.fields, fresh)
        self.fields = self.fields | changes if move else fresh
        return changes


class PrivateViewCache:
    __slots__ = ("_game", "_host_actions", "_playing", "fields", "public_viewer", "viewer")

    fields: Fields
    _playing: PlayerId | None
    _host_actions: tuple[str, ...]

    def __init__(self, room: AnyRoom, viewer: Viewer) -> None:
        self.viewer = viewer
        self.public_viewer = view.public_viewer(viewer)
        self._game = rules(room)
        self._look(room)

    def advance(self, room: AnyRoom, move: MoveChanges | None) -> Fields:
        """Returns the fields that changed."""
        before = self.fields
        if move is None:
            self._look(room)
            return view.changes(before, self.fields)
        if move.only_public:
            return {}
        fresh = self._game.private_view(room.play, self.viewer)
        if self.viewer in text_ids.READERS:
            fresh["text_ids"] = text_ids.updated(before["text_ids"], room, move.public | fresh)
        if room.keys or room.screening.hold:  # Only then does it list any text.
            fresh["moderation"] = moderation_for(room, self.viewer)
        if self._playing:
            fresh["actions"] = self._game.allowed(room.play, self._playing) + self._host_actions
        if fresh.items() <= before.items():
            return {}
        fresh = view.masked(room, fresh, self.viewer)
        self.fields = before | fresh
        return view.changes(before, fresh)

    def _look(self, room: AnyRoom) -> None:
        member = find(room, self.viewer)
        self.fields = view.private_view(room, self.viewer)
        self._playing = member.id if member and member.playing else None
        self._host_actions = commands.host_actions(room, member) if member else ()
