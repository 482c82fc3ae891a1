"""Telling everyone how many had a card, and each viewer their own score and tries."""

import asyncio
from collections.abc import Callable, Iterable

from tapage_protocol.v1.frames import GuessScore, GuessTally
from tapage_server.runtime.broadcaster import Broadcaster
from tapage_server.runtime.replica import RoomReplica
from tapage_server.runtime.subscriber import Subscriber, Voter
from tapage_server.runtime.viewer_group import SLICE, SLICE_SECONDS

_NOTHING_YET = GuessScore(score=0, right=False, tries_left={})


class Reports:
    def __init__(
        self,
        replica: RoomReplica,
        broadcaster: Broadcaster,
        score_of: Callable[[Voter], GuessScore],
    ) -> None:
        self._score_of = score_of
        self._replica = replica
        self._broadcaster = broadcaster
        self._tally: GuessTally | None = None
        self._voters: set[Voter] = set()
        self._newcomers: set[Subscriber] = set()
        self._not_before_seq = 0

    @property
    def are_due(self) -> bool:
        return bool(self._voters or self._newcomers)

    def welcome(self, subscriber: Subscriber) -> None:
        self._newcomers.add(subscriber)

    def mark(self, voters: Iterable[Voter]) -> None:
        """These viewers' scores or tries may have changed."""
        self._voters.update(voters)

    def wait_for_update(self) -> None:
        """A crowd's updates are written late, and a score mustn't overtake the current one."""
        self._not_before_seq = self._replica.seq

    def announce(self, tally: GuessTally | None) -> None:
        if tally is not None and tally != self._tally:
            self._broadcaster.announce(tally)
        self._tally = tally

    async def send(self) -> None:
        voters, self._voters = self._voters, set()
        newcomers, self._newcomers = self._newcomers, set()
        owed = [s for s in self._broadcaster if s in newcomers or s.voter in voters]
        for start in range(0, len(owed), SLICE):
            if start:
                await asyncio.sleep(SLICE_SECONDS)
            for subscriber in owed[start : start + SLICE]:
                is_new = subscriber in newcomers
                if not self._is_behind(subscriber):
                    self._send_to(subscriber, is_new=is_new)
                elif is_new:
                    self.welcome(subscriber)
                else:
                    self.mark([subscriber.voter])

    def _is_behind(self, subscriber: Subscriber) -> bool:
        seq = self._replica.seq - self._broadcaster.updates_behind(subscriber)
        return seq < self._not_before_seq

    def _send_to(self, subscriber: Subscriber, *, is_new: bool) -> None:
        peer = subscriber.peer
        if not subscriber.present:
            return
        if is_new and self._tally is not None:
            peer.write(peer.pack(self._tally))
        own = self._score_of(subscriber.voter)
        if not (is_new and own == _NOTHING_YET):
            peer.write(peer.pack(own))
