"""Follows a room's polls, and sends it the chat's count for each."""

import asyncio
from collections.abc import Callable

from tapage_sdk import Room, StateChanged, TapageError
from tapage_server.terminal.failure import Failure
from tapage_server.terminal.text import counted
from tapage_server.tools.twitch.ballot import Ballot, Count
from tapage_server.tools.twitch.irc import Line
from tapage_server.tools.twitch.vote_words import fist_words

SECONDS_BETWEEN_TALLIES = 0.25

TOO_LATE = ("stale_step", "not_allowed")
TRANSIENT = ("rate_limited", "unavailable", "timeout", "connection_failed", "closed")


class Relay:
    def __init__(self, room: Room, say: Callable[[str], None]) -> None:
        self._room = room
        self._say = say
        self._ballot = Ballot(fist_words([room.view.game]))
        self._step: int | None = None
        """The step of the open poll, if there is one."""
        self._sent = Count()
        self._resend = False
        room.on(StateChanged, self._mark_for_resend)

    async def check_key(self) -> None:
        """Fail now, not at the first vote on air. Only a tally tells what kind a key is."""
        poll = self._room.view.poll
        await self._send(Count(), poll.step if poll else self._room.view.step)

    def handle(self, line: Line) -> None:
        self._follow_poll()
        self._ballot.handle(line)

    async def run(self) -> None:
        while True:
            self._follow_poll()
            step, count = self._step, self._ballot.count()
            due = count != self._sent or self._resend
            if step is not None and due and self._room.state == "connected":
                self._resend = False
                if not await self._send(count, step):
                    self._resend = True
                elif step == self._step:
                    self._sent = count
            await asyncio.sleep(SECONDS_BETWEEN_TALLIES)

    def _mark_for_resend(self, _: StateChanged) -> None:
        # A server that keeps its rooms in memory may have lost our tally.
        self._resend = True

    def _follow_poll(self) -> None:
        poll = self._room.view.poll
        is_open = poll and (poll.closes_at is None or self._room.ms_until(poll.closes_at))
        step = poll.step if poll and is_open else None
        if step == self._step:
            return
        if self._step is not None:
            fists, approvals = self._sent
            self._say(f"Chat's vote: {counted(fists, 'fist')}, {counted(approvals, 'approval')}.")
        self._step, self._sent, self._resend = step, Count(), False
        self._ballot.clear()
        self._ballot.set_fist_words(fist_words([self._room.view.game]))

    async def _send(self, count: Count, step: int) -> bool:
        """Whether the server took it."""
        try:
            await self._room.audience_tally(*count, step=step)
        except TapageError as error:
            if error.reason == "wrong_key":
                raise Failure("This isn't a chat key. Ask the room's creator for one.") from None
            if error.code not in TOO_LATE + TRANSIENT:
                raise
            await asyncio.sleep((error.retry_after_ms or 0) / 1000)
            return False
        return True
