"""Telling a room's other nodes of guesses and outcomes, in signals that aren't stored."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct, msgpack

from tapage_protocol.codec import DECODE_ERRORS
from tapage_server.audience.guess_along.cards import Guess
from tapage_server.audience.guess_along.scores import Outcome
from tapage_server.runtime.replica import RoomReplica
from tapage_server.store.contract import Store

GUESSES_PER_SIGNAL = 500
EARLY_SIGNALS_KEPT = 100


class GuessSignal(Struct, frozen=True):
    """Hearing one twice does no harm."""

    seq: int
    guesses: tuple[Guess, ...]
    outcomes: tuple[Outcome, ...]
    asks_for_all: bool
    """Its node is new to the room, or may have missed some signals."""


_read_signal = msgpack.Decoder(GuessSignal).decode


class Exchange:
    def __init__(self, replica: RoomReplica, store: Store) -> None:
        self.asks_for_all = False
        self._replica = replica
        self._store = store
        self._guesses: dict[Guess, None] = {}
        self._outcomes: dict[Outcome, None] = {}
        self._heard: deque[GuessSignal] = deque(maxlen=EARLY_SIGNALS_KEPT)

    @property
    def has_unsent(self) -> bool:
        return bool(self.asks_for_all or self._guesses or self._outcomes)

    def queue(self, guesses: Iterable[Guess], outcomes: Iterable[Outcome] = ()) -> None:
        self._guesses.update(dict.fromkeys(guesses))
        self._outcomes.update(dict.fromkeys(outcomes))

    def forget_game(self) -> None:
        self._guesses.clear()
        self._outcomes.clear()

    async def send_some(self) -> None:
        """If the store fails, they stay queued."""
        guesses = tuple(islice(self._guesses, GUESSES_PER_SIGNAL))
        outcomes = tuple(islice(self._outcomes, 1))
        signal = GuessSignal(self._replica.seq, guesses, outcomes, self.asks_for_all)
        await self._store.signal(self._replica.id, msgpack.encode(signal))
        self.asks_for_all &= not signal.asks_for_all
        for guess in guesses:
            self._guesses.pop(guess, None)
        for outcome in outcomes:
            self._outcomes.pop(outcome, None)

    def hear(self, signal: bytes) -> None:
        with suppress(*DECODE_ERRORS):
            self._heard.append(_read_signal(signal))

    def take_heard(self) -> Iterator[GuessSignal]:
        """A signal from a node that is ahead waits until this one has caught up."""
        while self._heard and self._heard[0].seq <= self._replica.seq:
            yield self._heard.popleft()
