"""When to ping, and when to give a socket up. No I/O."""

from math import inf

from tapage_protocol.v1.commands import Ping
from tapage_protocol.v1.frames import Ack, Error, Pong, Update, Welcome
from tapage_sdk._clock import ServerClock

SECOND_LOOK = 0.05
"""After the program was busy, the answer that seems late may be waiting to be read."""


class Heartbeat:
    """One socket's, from its welcome on.

    It pings when nothing has proved the link for an interval, or when the clock is in doubt. Any
    frame proves the link, but while a command awaits its reply only a reply does, since the link
    may be dead one way. Only an unanswered ping ends a socket.
    """

    def __init__(self, interval: float, entered_at: float) -> None:
        self.clock = ServerClock()
        self.proved_at = self._asked_at = entered_at
        self._interval = interval
        self._pings = 0
        self._dead_at = inf
        self._overdue = False
        self._awaited: str | None = None

    @property
    def due_at(self) -> float:
        return min(self._next_ping_at, self._dead_at)

    def sent(self, command_id: str | None) -> None:
        self._awaited = command_id

    def heard(self, frame: object, now: float) -> None:
        if isinstance(frame, Update):
            self.clock.check(frame.at, now)
        if isinstance(frame, Welcome) or (isinstance(frame, Pong) and frame.id == self._ping_id):
            self.clock.observe(frame.now, self._asked_at, now)
        if isinstance(frame, Ack | Error | Pong):
            if frame.id == self._awaited:
                self._awaited = None
        elif self._awaited is not None:
            return
        self.proved_at, self._dead_at, self._overdue = now, inf, False

    def take_ping(self, now: float) -> Ping | None:
        if now < self._next_ping_at:
            return None
        self._dead_at = min(self._dead_at, now + self._interval)
        self._asked_at = now
        self._pings += 1
        return Ping(id=self._ping_id)

    def gives_up(self, now: float) -> bool:
        if now < self._dead_at:
            return False
        if self._overdue:
            return True
        self._overdue, self._dead_at = True, now + SECOND_LOOK
        return False

    @property
    def _ping_id(self) -> str:
        return f"heartbeat-{self._pings}"

    @property
    def _next_ping_at(self) -> float:
        wanted_at = min(self.proved_at + self._interval, self.clock.trusted_until)
        return max(wanted_at, self._asked_at + self._interval)
