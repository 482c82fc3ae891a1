"""One room's guessing on this node.

Every node is told of every guess, so tries and scores follow a viewer from node to node. Guesses
are judged only once their card has been shown, a few at a time, so that the players never wait.
"""

import asyncio
from collections.abc import Awaitable, Callable
from time import perf_counter

from tapage_protocol.v1.commands import AudienceGuess, RelayGuesses
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import GameChanged, GameStarted
from tapage_protocol.v1.frames import GuessScore
from tapage_server.audience.guess_along.book import NO_TRIES, GuessBook, hidden_cards
from tapage_server.audience.guess_along.cards import Guess, ShownCard
from tapage_server.audience.guess_along.exchange import Exchange
from tapage_server.audience.guess_along.reports import Reports
from tapage_server.audience.guess_along.scores import Outcome, Scores
from tapage_server.engine.errors import Objection
from tapage_server.engine.play import AUDIENCE_LAG_MS
from tapage_server.engine.scene import AUDIENCE, CHAT, SPECTATOR
from tapage_server.rooms.room import rules, scene
from tapage_server.runtime.background_job import BackgroundJob
from tapage_server.runtime.broadcaster import Broadcaster
from tapage_server.runtime.digest import digest
from tapage_server.runtime.replica import RoomReplica, Transition
from tapage_server.runtime.services import Services
from tapage_server.runtime.subscriber import Subscriber, Voter

GATHER_SECONDS = 0.05
JUDGING_SECONDS = 0.002
"""A node judges for this long, whatever the number of its rooms, then rests for as long."""

WRONG_KEY = Objection(
    Reason.WRONG_KEY,
    "`audience_guess` takes the code or an audience key, and `relay_guesses` a chat key.",
)


class Guessing:
    def __init__(
        self,
        replica: RoomReplica,
        services: Services,
        broadcaster: Broadcaster,
        load_deck: Callable[[], Awaitable[None]],
    ) -> None:
        self._replica = replica
        self._services = services
        self._load_deck = load_deck
        self._book, self._scores = GuessBook(), Scores()
        self._game_seq = 0
        """That of the game's first commit, if this node saw it."""
        self._has_asked = False
        self._exchange = Exchange(replica, services.store)
        self._reports = Reports(replica, broadcaster, self._score_of)
        self._sharing = BackgroundJob(self._share)
        self._reporting = BackgroundJob(self._report)
        self._judging = BackgroundJob(self._judge)

    def guess(self, sender: Subscriber, command: AudienceGuess | RelayGuesses) -> None:
        allowed = (SPECTATOR, AUDIENCE) if isinstance(command, AudienceGuess) else (CHAT,)
        if sender.credential is None or sender.viewer not in allowed:
            raise WRONG_KEY.refused()
        now = self._replica.moment().now
        if isinstance(command, AudienceGuess):
            seen_at, chat, texts = now, b"", [(sender.voter, command.text)]
        else:
            seen_at, chat = now - AUDIENCE_LAG_MS, digest(sender.credential)
            texts = [(digest(f"{sender.credential} {g.viewer}"), g.text) for g in command.guesses]
        player, card = self._book.target(self._replica.room, command.player, command.step, seen_at)
        self._ask_once()
        try:
            for voter, text in texts:
                guess = Guess(now, text, voter, player, card, self._replica.seq, chat)
                if self._book.take(guess):
                    self._exchange.queue([guess])
                    self._reports.mark([voter])
                elif not chat:
                    raise NO_TRIES.refused()
        finally:
            self._request_work()

    def welcome(self, subscriber: Subscriber) -> None:
        if subscriber.credential is not None and rules(self._replica.room).guess_along:
            self._ask_once()
            self._reports.welcome(subscriber)
            self._request_work()

    def follow(self, transition: Transition) -> None:
        before, room, entries, _ = transition
        if rules(room).guess_along is None and before.game == room.game:
            return
        starts = [e.seq for e in entries if {GameStarted, GameChanged} & set(map(type, e.events))]
        if starts or not entries:
            self._book, self._scores = GuessBook(), Scores()
            self._game_seq = max(starts, default=0)
            self._exchange.forget_game()
            self._reports.announce(None)
            self._reports.wait_for_update()
        if not entries:
            self.ask_again()
        elif rules(room).guess_along and (voters := self._book.follow(transition)):
            self._reports.mark(voters)
            self._reports.wait_for_update()
        self._merge_heard()

    def on_signal(self, signal: bytes) -> None:
        self._exchange.hear(signal)
        self._merge_heard()

    def ask_again(self) -> None:
        """Signals may have been missed."""
        self._exchange.asks_for_all |= self._has_asked
        self._request_work()

    def stop(self) -> None:
        for job in (self._sharing, self._reporting, self._judging):
            job.cancel()

    def _ask_once(self) -> None:
        """A room that nobody watches sends no signal."""
        self._exchange.asks_for_all |= not self._has_asked
        self._has_asked = True

    def _merge_heard(self) -> None:
        for signal in self._exchange.take_heard():
            if signal.asks_for_all:
                self._exchange.queue(self._book, self._scores)
            if signal.seq >= self._game_seq and (signal.guesses or signal.outcomes):
                self._ask_once()
                cards, now = hidden_cards(self._replica.room), self._services.store.now()
                for guess in signal.guesses:
                    self._book.merge(guess, cards, now)
                self._reports.mark(guess.voter for guess in signal.guesses)
                for outcome in signal.outcomes:
                    self._record(outcome)
        self._request_work()

    def _record(self, outcome: Outcome) -> None:
        self._reports.mark(self._scores.latest_winners() | outcome.right)
        self._reports.wait_for_update()
        self._scores.merge(outcome)
        self._reports.announce(self._scores.tally())

    def _score_of(self, voter: Voter) -> GuessScore:
        right = voter in self._scores.latest_winners()
        return GuessScore(self._scores.score(voter), right, self._book.tries_left(voter))

    def _request_work(self) -> None:
        if self._exchange.has_unsent:
            self._sharing.request()
        if self._reports.are_due:
            self._reporting.request()
        if any(card.unjudged for card in self._book.shown):
            self._judging.request()

    async def _share(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        while self._exchange.has_unsent:
            await self._exchange.send_some()

    async def _report(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        await self._reports.send()
        self._request_work()

    async def _judge(self) -> None:
        await self._load_deck()
        async with self._services.judging:
            if card := next((card for card in self._book.shown if card.unjudged), None):
                self._judge_a_slice(card)
                await asyncio.sleep(JUDGING_SECONDS)
        self._request_work()

    def _judge_a_slice(self, card: ShownCard) -> None:
        hook, room = rules(card.room).guess_along, card.room
        assert hook is not None
        table, until = scene(room, self._replica.moment()), perf_counter() + JUDGING_SECONDS
        while card.unjudged and perf_counter() < until:
            card.judge_next(lambda text: hook.is_right(text, card.player, room.play, table))
        if card.guessers and not card.unjudged:
            right, guessers = frozenset(card.right), len(card.guessers)
            outcome = Outcome(card.seqs.stop, card.player, card.found, card.at, guessers, right)
            self._record(outcome)
            # Another node may have missed some of these guesses, or come in after the reveal.
            self._exchange.queue((), [outcome])
