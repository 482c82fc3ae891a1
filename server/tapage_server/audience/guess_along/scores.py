"""Who was right about each card that one game has shown."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tapage_protocol.v1.frames import GuessTally
from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_server.runtime.subscriber import Voter

MAX_CARDS = 500
MAX_POINTS = 100_000
"""Beyond either, the oldest cards no longer count."""


class Outcome(Struct, frozen=True, array_like=True):
    seq: int
    """That of the commit which showed the card."""
    player: PlayerId
    found: bool
    at: Millis
    guessers: int
    right: frozenset[Voter]


class Scores:
    """An outcome counts once, however many nodes tell of it."""

    def __init__(self) -> None:
        self._outcomes: dict[tuple[int, PlayerId], Outcome] = {}
        """Oldest first."""

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self._outcomes.values())

    def merge(self, outcome: Outcome) -> None:
        key = outcome.seq, outcome.player
        known = self._outcomes.get(key, outcome)
        right = known.right | outcome.right
        guessers = max(known.guessers, outcome.guessers, len(right))
        self._outcomes[key] = replace(outcome, guessers=guessers, right=right)
        self._outcomes = dict(sorted(self._outcomes.items())[-MAX_CARDS:])
        while sum(len(kept.right) for kept in self) > MAX_POINTS:
            del self._outcomes[next(iter(self._outcomes))]

    def tally(self) -> GuessTally | None:
        """That of the latest card that anyone guessed at."""
        if (last := self._latest()) is None:
            return None
        return GuessTally(last.player, last.found, last.at, last.guessers, len(last.right))

    def score(self, voter: Voter) -> int:
        return sum(voter in outcome.right for outcome in self)

    def latest_winners(self) -> frozenset[Voter]:
        last = self._latest()
        return last.right if last else frozenset()

    def _latest(self) -> Outcome | None:
        return next(reversed(self._outcomes.values()), None)
