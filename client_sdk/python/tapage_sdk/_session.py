"""The state of one client in one room, across reconnections: what to send, and what frames mean.

There is no I/O here. Times are arguments, in seconds on a monotonic clock. A socket begins with
`entry_frame`, is fed to `receive`, is drained by `outgoing`, and ends with `socket_lost`.
"""

import secrets
from collections.abc import Callable
from itertools import count
from math import inf

from msgspec.structs import replace

from tapage_protocol.codec import Encoding
from tapage_protocol.v1.catalog import PUSHED_FRAMES, STEPLESS_COMMANDS
from tapage_protocol.v1.commands import Entry, QuickPlay, RejoinRoom, WatchRoom
from tapage_protocol.v1.errors import CloseCode, is_final
from tapage_protocol.v1.frames import Ack, Error, Pong, Pulse, Update, Welcome
from tapage_protocol.v1.message import Command, Message
from tapage_protocol.v1.room import Farewell
from tapage_protocol.v1.scalars import PlayerId
from tapage_sdk._catalog import BUILT_IN, Catalog
from tapage_sdk._codec import Fields, FrameBuilder, FrameCodec
from tapage_sdk._errors import TapageError
from tapage_sdk._heartbeat import Heartbeat
from tapage_sdk._notices import State, StateChanged
from tapage_sdk._outbox import Outbox, Outcome, Pending
from tapage_sdk._replica import Replica

_PUSHED = tuple(PUSHED_FRAMES.values())
_DEPARTURES = {"leave_room": CloseCode.NORMAL, "close_room": CloseCode.ROOM_CLOSED}

CLOSE_REASONS: dict[int, str] = {
    CloseCode.NORMAL: "You are no longer in this room.",
    CloseCode.REPLACED: "Another connection took this seat.",
    CloseCode.KICKED: "You were removed from the room.",
    CloseCode.ROOM_CLOSED: "The room was closed.",
}


class Session:
    """Methods that return messages return those that handlers must be given, in order."""

    def __init__(
        self, entry: Entry, encoding: Encoding, heartbeat: float, catalog: Catalog = BUILT_IN
    ) -> None:
        self.state: State = "reconnecting"
        self.close_code: int | None = None
        self.close_reason: str | None = None
        self.farewell: Farewell | None = None
        self.you: PlayerId | None = None
        self.token: str | None = None
        self.replica = Replica(getattr(entry, "after_seq", None), catalog)
        self._frames = FrameBuilder(catalog)
        self.heartbeat = Heartbeat(heartbeat, 0)
        self.outbox = Outbox()
        self.acks = 0
        self.watchers = 0
        self.entry = entry
        self._codec = FrameCodec(encoding)
        self._interval = heartbeat
        # The server remembers this seat's ids from earlier sessions, so ours get a random prefix.
        prefix = secrets.token_urlsafe(6)
        self._ids = (f"{prefix}-{number}" for number in count(1))
        self._leave_ids: set[str | None] = set()
        self._entered_at = 0.0

    def entry_frame(self, now: float) -> bytes:
        """The first frame of a socket."""
        entry = self.entry if self.token is None else RejoinRoom(self.token)
        if isinstance(entry, RejoinRoom | WatchRoom):
            entry = replace(entry, after_seq=self.replica.after_seq)
        self._entered_at = now
        if not isinstance(entry, QuickPlay):
            # Without it, a server of version 0.1 would hang up at a change of game.
            entry = replace(entry, follows_game_changes=True)
        return self._codec.write(replace(entry, follows_appends=True, id=next(self._ids)))

    def with_id_and_step(self, command: Command) -> Command:
        """Give a command the `id` and the `step` that it lacks."""
        if not isinstance(command, Command):
            raise TypeError(f"Give a Command or a mapping, not a {type(command).__name__}.")
        if command.step is None and command.type not in STEPLESS_COMMANDS:
            command = replace(command, step=self.replica.fields["step"])
        return command if command.id is not None else replace(command, id=next(self._ids))

    def submit(self, command: Command, settle: Callable[[Outcome], None]) -> Pending:
        if self.state == "closed":
            raise self.closed_error()
        pending = Pending(command, self._codec.write(command), settle)
        if command.type == "leave_room":
            self._leave_ids.add(command.id)
        self.outbox.add(pending)
        return pending

    @property
    def due_at(self) -> float:
        """When there will next be something to do, if nothing happens first."""
        if self.state != "connected":
            return inf
        return min(self.outbox.due_at, self.heartbeat.due_at)

    def outgoing(self, now: float) -> list[bytes]:
        if self.state != "connected":
            return []
        frames = self.outbox.take_due(now)
        if frames and (head := self.outbox.in_flight):
            self.heartbeat.sent(head.command.id)
        if ping := self.heartbeat.take_ping(now):
            frames.append(self._codec.write(ping))
        return frames

    def receive(self, data: bytes, now: float) -> list[Message]:
        """Raises `TapageError` if the entry is refused, and `SequenceGap` on a gap."""
        fields = self._codec.read(data)
        frame = self._frames.build(fields)
        if self.state == "connected":
            self.heartbeat.heard(frame, now)
        match self.state, frame:
            case "reconnecting", Welcome() as welcome:
                return self._handle_welcome(welcome, fields["view"], now)
            case "reconnecting", Error() as refusal:
                raise TapageError._of(refusal)
            case "connected", Update() as update:
                return self.replica.advance(update)
            case "connected", Pong() as pong:
                self.outbox.answer(Ack(pong.id, self.replica.seq), now)
            case "connected", Error() as refusal:
                self.outbox.answer(refusal, now)
            case "connected", Ack() as ack:
                self.acks += 1
                self.outbox.answer(ack, now)
                if ack.id in self._leave_ids:
                    return self.close(CloseCode.NORMAL)
            case "connected", Pulse() as pulse:
                self.watchers = pulse.watchers
                return [pulse]
            case "connected", _ if isinstance(frame, _PUSHED):
                return [frame]
        return []

    def socket_lost(self, close_code: int, reason: str = "") -> list[Message]:
        if close_code == CloseCode.ROOM_CLOSED:
            self._confirm_departure()
        if is_final(close_code):
            return self.close(close_code, reason)
        if close_code == CloseCode.SEQUENCE_BROKEN and self.replica.fields:
            self.replica.forget_position()
        self.outbox.socket_lost(oversized=close_code == CloseCode.TOO_BIG)
        return self._set_state("reconnecting") if self.state == "connected" else []

    def rejoin_refused(self, refusal: TapageError) -> list[Message]:
        """Close for good, unless the refusal is temporary."""
        if refusal.code in ("unavailable", "rate_limited") or refusal.retry_after_ms is not None:
            return []
        if (close_code := self._confirm_departure()) is not None:
            return self.close(close_code)
        self.farewell = refusal.farewell
        return self.close(None, refusal.message)

    def close(self, code: int | None, reason: str | None = None) -> list[Message]:
        if self.state == "closed":
            return []
        self.close_code = code
        self.close_reason = reason or CLOSE_REASONS.get(
            code or 0, f"The server closed the connection with code {code}."
        )
        self.outbox.fail_all(self.closed_error)
        return self._set_state("closed")

    def closed_error(self) -> TapageError:
        return TapageError("closed", str(self.close_reason), farewell=self.farewell)

    def _handle_welcome(self, welcome: Welcome, view: Fields, now: float) -> list[Message]:
        resumed = bool(self.replica.fields)
        self.you, self.token = welcome.you, welcome.token or self.token
        # This may be another server, with a clock of its own.
        self.heartbeat = Heartbeat(self._interval, self._entered_at)
        self.heartbeat.heard(welcome, now)
        notices = self.replica.restart(welcome, view)
        connected = self._set_state("connected")
        return connected + notices if resumed else notices

    def _confirm_departure(self) -> int | None:
        """If `leave_room` or `close_room` is in flight, losing the room counts as its `ack`."""
        head = self.outbox.in_flight
        if head is None or head.command.type not in _DEPARTURES:
            return None
        self.outbox.settle(Ack(head.command.id, self.replica.seq))
        return _DEPARTURES[head.command.type]

    def _set_state(self, state: State) -> list[Message]:
        self.state = state
        return [StateChanged(state)]
