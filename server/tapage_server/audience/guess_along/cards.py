"""The guesses at one card, while it is hidden and once it has been shown."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.digest import digest
from tapage_server.runtime.subscriber import Voter

TRIES = 3


class Guess(Struct, frozen=True, order=True, array_like=True):
    """One try, as nodes tell each other of it."""

    at: Millis
    text: str
    voter: Voter
    player: PlayerId
    card: str
    seq: int
    """The room's when it was made, since a player may be dealt the same card twice."""
    chat: bytes
    """The digest of the key that relayed it. Empty if its viewer sent it."""


@dataclass(slots=True)
class CardGuesses:
    """Nodes that hear of the same guesses, in any order, keep the same ones."""

    by_voter: dict[Voter, list[Guess]] = field(default_factory=dict)
    count: int = 0

    def tries_left(self, voter: Voter) -> int:
        return TRIES - len(self.by_voter.get(voter, ()))

    def repeats(self, guess: Guess) -> bool:
        earlier = self.by_voter.get(guess.voter, ())
        return any(other.text.casefold() == guess.text.casefold() for other in earlier)

    def add(self, guess: Guess) -> None:
        """A viewer who guessed on several nodes at once keeps their earliest tries."""
        if not self.repeats(guess):
            earlier = self.by_voter.get(guess.voter, [])
            kept = self.by_voter[guess.voter] = sorted([*earlier, guess])[:TRIES]
            self.count += len(kept) - len(earlier)


@dataclass(slots=True, kw_only=True)
class ShownCard:
    """It is kept for a few seconds, since other nodes' last guesses may still be on their way."""

    room: AnyRoom
    """A state in which the card was still hidden."""
    player: PlayerId
    card: str
    found: bool
    seqs: range
    """Those of the states in which it was hidden."""
    at: Millis
    guesses: CardGuesses
    unjudged: set[Voter]
    guessers: set[Voter] = field(default_factory=set)
    right: set[Voter] = field(default_factory=set)
    _verdicts: dict[str, bool] = field(default_factory=dict)

    def owns(self, guess: Guess) -> bool:
        return (guess.player, guess.card) == (self.player, self.card) and guess.seq in self.seqs

    def judge_next(self, is_right: Callable[[str], bool]) -> None:
        """Judge one viewer. Each distinct text is matched only once."""
        voter = self.unjudged.pop()
        for guess in filter(self._counts, self.guesses.by_voter[voter]):
            self.guessers.add(voter)
            if guess.text not in self._verdicts:
                self._verdicts[guess.text] = is_right(guess.text)
            if self._verdicts[guess.text]:
                self.right.add(voter)

    def _counts(self, guess: Guess) -> bool:
        """A node that is behind may take a guess after the reveal. A key may have been revoked."""
        chats = (digest(key.key) for key in self.room.keys)
        return guess.at <= self.at and (not guess.chat or guess.chat in chats)
