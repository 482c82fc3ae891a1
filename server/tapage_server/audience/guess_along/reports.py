"""Telling everyone how many had a card, and each viewer their own score and tries."""

import asyncio
from collections.abc import Callable, Iterable

from tapage_protocol.v1.frames import GuessScore, GuessTally
from tapage_server.audience.guess_along.book import GuessBook
from tapage_server.audience.guess_along.cards import hidden_cards
from tapage_server.audience.voters import voter_in
from tapage_server.runtime.broadcast.subscriber import Subscriber, Voter
from tapage_server.runtime.broadcast.viewer_group import SLICE, SLICE_SECONDS
from tapage_server.runtime.live_room import LiveRoom

GATHER_SECONDS = 0.05

_NOTHING_YET = GuessScore(score=0, right=False, tries_left={})


class Reports:
    def __init__(self, live: LiveRoom, current_book: Callable[[], GuessBook | None]) -> None:
        self._replica, self._broadcaster = live.replica, live.broadcaster
        self._current_book = current_book
        self._sending = live.background(self._send)
        self._tally: GuessTally | None = None
        self._told: tuple[int, str] | None = None
        self._sent: dict[Subscriber, GuessScore] = {}
        self._guessers: set[Voter] = set()
        self._newcomers: set[Subscriber] = set()
        self._to_check: set[Subscriber] = set()
        self._not_before_seq = 0
        """A crowd's updates are written late, and a score mustn't overtake this one."""

    def start_again(self) -> None:
        """Clients have forgotten what they were told."""
        self._tally = self._told = None
        self._sent, self._not_before_seq = {}, self._replica.seq

    def welcome(self, subscriber: Subscriber) -> None:
        self._newcomers.add(subscriber)
        self._sending.request()

    def answer(self, guessers: Iterable[Voter]) -> None:
        """They are told their tries, even if a guess cost none."""
        self._guessers.update(guessers)
        self._sending.request()

    def check_everyone(self) -> None:
        """Anyone's score or tries may have changed."""
        self._not_before_seq = self._replica.seq
        self._to_check.update(self._broadcaster)
        self._sending.request()

    async def _send(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        guessers, self._guessers = self._guessers, set()
        newcomers, self._newcomers = self._newcomers, set()
        to_check, self._to_check = self._to_check | newcomers, set()
        if self._announce_tally():
            newcomers.clear()
        self._sent = {s: sent for s, sent in self._sent.items() if s.present}
        owed = [s for s in self._broadcaster if s in to_check or self._voter(s) in guessers]
        for start in range(0, len(owed), SLICE):
            if start:
                await asyncio.sleep(SLICE_SECONDS)
            if (book := self._current_book()) is not None:
                self._send_to(owed[start : start + SLICE], book, newcomers, guessers)

    def _voter(self, subscriber: Subscriber) -> Voter:
        return subscriber.voter or voter_in(self._replica.room, subscriber) or b""

    def _announce_tally(self) -> bool:
        last = book.latest if (book := self._current_book()) else None
        if last is None or last.seq > self._replica.seq or (last.seq, last.player) == self._told:
            return False
        self._told = last.seq, last.player
        self._tally = GuessTally(last.player, last.found, last.at, last.guessers, len(last.right))
        self._broadcaster.announce(self._tally)
        return True

    def _send_to(
        self,
        owed: list[Subscriber],
        book: GuessBook,
        newcomers: set[Subscriber],
        guessers: set[Voter],
    ) -> None:
        cards, latest = hidden_cards(self._replica.room), book.latest
        not_before = max(self._not_before_seq, latest.seq if latest else 0)
        for subscriber in (s for s in owed if s.present):
            peer, voter = subscriber.peer, self._voter(subscriber)
            if self._replica.seq - self._broadcaster.updates_behind(subscriber) < not_before:
                self._newcomers.update({subscriber} & newcomers)
                self._to_check.add(subscriber)
                self.answer({voter} & guessers)
                continue
            if subscriber in newcomers and self._tally is not None:
                peer.write(peer.pack(self._tally))
            right = latest is not None and voter in latest.right
            own = GuessScore(book.scores[voter], right, book.tries_left(voter, cards))
            if voter in guessers or own != self._sent.get(subscriber, _NOTHING_YET):
                self._sent[subscriber] = own
                peer.write(peer.pack(own))
