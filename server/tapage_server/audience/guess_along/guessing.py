"""One room's guessing on this node.

Guesses are judged only once their card has been shown, a few at a time, so that the players never
wait. The ledger holds all that judging needs, so any node can take it up.
"""

import asyncio
from collections.abc import Sequence
from functools import cache
from time import perf_counter
from typing import Any, NamedTuple, cast

from msgspec import msgpack

from tapage_protocol.v1.commands import AudienceGuess, RelayGuesses
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import GameStarted
from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_server.audience.guess_along.book import CardGone, Entry, Guess, GuessBook, Outcome
from tapage_server.audience.guess_along.cards import Cards, cards_gone, game_of
from tapage_server.audience.guess_along.reports import Reports
from tapage_server.audience.ledger import Ledger
from tapage_server.audience.voters import voter_in
from tapage_server.engine.errors import Objection
from tapage_server.engine.play import AUDIENCE_LAG_MS
from tapage_server.engine.scene import CHAT, Scene
from tapage_server.rooms.room import AnyRoom, rules, step
from tapage_server.runtime.broadcast.subscriber import Subscriber, Voter
from tapage_server.runtime.codec import HistoryEntry
from tapage_server.runtime.digest import digest
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.replica import Transition
from tapage_server.runtime.services import Services
from tapage_server.store.contract import ListPush

JUDGING_SECONDS = 0.002
"""A node judges for this long, whatever the number of its rooms, then rests for as long."""

WRONG_KEY = Objection(
    Reason.WRONG_KEY,
    "`audience_guess` takes the code, an audience key or a place on the bench, "
    "and `relay_guesses` a chat key.",
)

_decode = msgpack.Decoder(list[Entry]).decode


class Target(NamedTuple):
    """The card that some guesses are for, and where the room was when they came."""

    game: str
    seq: int
    player: PlayerId
    card: str
    at: Millis

    def guess(self, voter: Voter, text: str, chat: bytes = b"") -> Guess:
        return Guess(*self, voter, text, chat)


class Guessing(Ledger[Entry]):
    name = "guesses"
    commands = (AudienceGuess, RelayGuesses)
    book: GuessBook

    def __init__(self, live: LiveRoom, services: Services) -> None:
        super().__init__(live, services, _decode)
        self._load_deck = live.load_deck
        self._cards = Cards()
        self._reports = Reports(live, lambda: None if self.is_outdated() else self.book)
        self._judging = live.background(self._judge)

    async def handle(self, sender: Subscriber, command: AudienceGuess | RelayGuesses) -> None:
        now, key = self._replica.moment().now, sender.credential
        if isinstance(command, AudienceGuess) and (voter := voter_in(self._replica.room, sender)):
            guesses = [self._target(command.player, command.step, now).guess(voter, command.text)]
        elif isinstance(command, RelayGuesses) and key and sender.viewer == CHAT:
            card = self._target(command.player, command.step, now - AUDIENCE_LAG_MS)
            guesses = [
                card.guess(digest(f"{key} {one.viewer}"), one.text, digest(key))
                for one in command.guesses
            ]
        else:
            raise WRONG_KEY.refused()
        for refusal in await self.submit(guesses):
            if refusal and not (sender.viewer == CHAT and refusal.reason == Reason.NO_TRIES):
                raise refusal

    def card_on_stream(self, seen_step: int | None) -> Target:
        """The card that a late stream showed while the room was at this step, or raise Refused."""
        read_at = self._cards.last_instant(seen_step, self._replica.moment().now)
        return self._target(None, seen_step, read_at - AUDIENCE_LAG_MS)

    def _target(self, player: PlayerId | None, seen_step: int | None, seen_at: Millis) -> Target:
        room, now = self._replica.room, self._replica.moment().now
        player, card = self._cards.target(room, player, seen_step, seen_at)
        return Target(game_of(room), self._replica.seq, player, card, now)

    def welcome(self, subscriber: Subscriber) -> None:
        super().welcome(subscriber)
        if self.book and (subscriber.credential or voter_in(self._replica.room, subscriber)):
            self._reports.welcome(subscriber)

    def pushes(self, before: AnyRoom, room: AnyRoom, entry: HistoryEntry[Event]) -> list[ListPush]:
        """The commit that shows a card says so itself, so no crash can come in between."""
        gone = cards_gone(before, room, entry)
        return self.with_commit(room, gone) if gone else []

    def follow(self, transition: Transition) -> None:
        before, room, entries, _ = transition
        goes_on = bool(entries) and before.game == room.game
        if goes_on and rules(room).guess_along is None:
            return
        if not goes_on or any(GameStarted() in entry.events for entry in entries):
            self._cards = Cards(step(room))
            self._reports.start_again()
            if self.book or not entries:
                self.catch_up()
        elif self._cards.follow(transition):
            self._syncing.request()
            if self.book:
                self._reports.check_everyone()
        if self.book and (room.closed or room.keys != before.keys):
            self.catch_up()

    def new_book(self) -> GuessBook:
        return GuessBook()

    def applies_to(self, room: AnyRoom) -> bool:
        return room.play is not None and rules(room).guess_along is not None

    def is_outdated(self) -> bool:
        room = self._replica.room
        is_current = self.applies_to(room) and self.book.is_of(game_of(room))
        return not is_current and self.book.seq <= self._replica.seq

    def on_entries(self, entries: Sequence[Entry] | None) -> None:
        guessers = [entry.voter for entry in entries or () if type(entry) is Guess]
        self._reports.answer(guessers)
        if entries is None or len(guessers) < len(entries):
            self._reports.check_everyone()
        if self.book.unjudged:
            self._judging.request()

    async def _judge(self) -> None:
        await self._load_deck()
        for key, (card, guesses) in sorted(self.book.unjudged.items()):
            if self.is_outdated() or not self.applies_to(self._replica.room):
                return
            right = await self._who_was_right(card, guesses)
            if key in self.book.unjudged:
                guessers = len({guess.voter for guess in guesses})
                outcome = Outcome(card.game, *key, card.found, card.at, guessers, right)
                await self.append([outcome])

    async def _who_was_right(self, card: CardGone, guesses: Sequence[Guess]) -> frozenset[Voter]:
        """It stops short if another node finishes first. Each distinct text is matched once."""
        room = self._replica.room
        game: Any = rules(room)
        kinds = cast(Any, tuple)[game.protocol.settings, game.state]
        settings, play = msgpack.decode(card.state, type=kinds)
        table = Scene(self._replica.moment(), settings, room.members)
        is_right = cache(lambda text: game.guess_along.is_right(text, card.player, play, table))
        left, right = list(guesses), set()
        while left and (card.seq, card.player) in self.book.unjudged:
            async with self._services.judging:
                until = perf_counter() + JUDGING_SECONDS
                while left and perf_counter() < until:
                    if is_right((guess := left.pop()).text):
                        right.add(guess.voter)
                await asyncio.sleep(JUDGING_SECONDS)
        return frozenset(right)
