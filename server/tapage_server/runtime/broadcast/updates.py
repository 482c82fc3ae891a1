"""The forms that one commit's update takes, each encoded once for all who get it."""

from tapage_protocol.v1.frames import Append, Update
from tapage_protocol.v1.message import Event
from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import Viewer
from tapage_server.engine.text_log import TextLog
from tapage_server.rooms import view
from tapage_server.rooms.projection import Projection, PublicView
from tapage_server.rooms.room import AnyRoom, rules
from tapage_server.runtime.broadcast.viewer_group import EncodedFrames
from tapage_server.runtime.codec import HistoryEntry


class Updates:
    """For the viewers who share a public view, which it advances."""

    __slots__ = ("_entry", "_forms", "_room", "_update", "common")

    def __init__(
        self, room: AnyRoom, entry: HistoryEntry[Event], projection: Projection, public: PublicView
    ) -> None:
        shown, changes, appends = public.fields, public.advance(room, projection), {}
        for name in rules(room).text_logs:
            if type(log := changes.get(name)) is TextLog:
                old = TextLog.of(shown.get(name, ()))
                if moved := log.since(old, old.start):
                    appends[name] = Append(*moved)
        events = view.events_for(room, public.viewer, entry.events, (), entry.at)
        self._room, self._entry = room, entry
        self._update = Update(entry.seq, entry.at, events, changes, appends)
        self._forms: list[tuple[tuple[Event, ...], Fields | None, EncodedFrames]] = []
        self.common = EncodedFrames(self._update)
        """For those who get no secret, and whose own fields haven't changed."""

    def for_viewer(self, viewer: Viewer, own: Fields | None) -> EncodedFrames:
        update, entry = self._update, self._entry
        events = events_of(self._room, viewer, entry) if entry.secrets else update.events
        for their_events, their_own, encoded in self._forms:
            if their_own == own and their_events == events:
                return encoded
        changes = update.changes | own if own else update.changes
        encoded = EncodedFrames(Update(entry.seq, entry.at, events, changes, update.appends))
        self._forms.append((events, own, encoded))
        return encoded


def events_of(room: AnyRoom, viewer: Viewer, entry: HistoryEntry[Event]) -> tuple[Event, ...]:
    return view.events_for(room, viewer, entry.events, entry.secrets, entry.at)
