"""One game's guesses and scores, as its ledger's entries make them. It does no I/O."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_server.engine.errors import Objection, Refused
from tapage_server.runtime.broadcast.subscriber import Voter

TRIES = 3
MAX_GUESSES = 60_000
MAX_CARDS = 500
MAX_POINTS = 100_000
"""Beyond either of the last two, the oldest cards no longer count."""

NO_TRIES = Objection(Reason.NO_TRIES, f"You have had your {TRIES} tries at this card.")
FULL = Objection(Reason.TOO_MANY_GUESSES, "The room holds all it can until a card is shown.")


class Mark(Struct, frozen=True, array_like=True, tag=0):
    """Where the room was."""

    game: str
    """The start of its game's id. Empty if it had no record of it."""
    seq: int


class Guess(Mark, frozen=True, tag=1, gc=False):
    player: PlayerId
    card: str
    at: Millis
    voter: Voter
    text: str
    chat: bytes
    """The digest of the key that relayed it. Empty if its viewer sent it."""
    other_chats: tuple[bytes, ...] = ()
    """Those of the keys that relayed it again."""


class CardGone(Mark, frozen=True, tag=2):
    player: PlayerId
    card: str
    at: Millis = 0
    state: bytes = b""
    """If it was shown, the settings and the play in which it was still hidden, to judge by."""
    found: bool = False
    chats: frozenset[bytes] = frozenset()
    """The digests of the keys that hadn't been revoked."""

    def counts(self, guess: Guess) -> bool:
        """A node that is behind may take a guess after the reveal."""
        in_time = guess.seq < self.seq and guess.at <= self.at
        has_key = not guess.chat or not self.chats.isdisjoint((guess.chat, *guess.other_chats))
        return bool(self.state) and in_time and has_key


class Outcome(Mark, frozen=True, tag=3):
    """Its `seq` is that of the commit which showed the card."""

    player: PlayerId
    found: bool
    at: Millis
    guessers: int
    right: frozenset[Voter]


Entry = Mark | Guess | CardGone | Outcome


def earlier_card() -> Refused:
    return Refused("stale_step", "That was for an earlier card.")


class GuessBook:
    """Nothing here knows whether a guess is right, so no reply or delay can tell."""

    def __init__(self) -> None:
        self._start("", 0)
        self._has_spent_texts = False

    @property
    def must_compact(self) -> bool:
        """Texts leave the store once their card has gone, and has been judged if it was shown."""
        return self._has_spent_texts and not self.unjudged

    def _start(self, game: str, seq: int) -> None:
        self.game, self.seq = game, seq
        self.hidden: dict[tuple[PlayerId, str], dict[Voter, list[Guess]]] = {}
        self.unjudged: dict[tuple[int, PlayerId], tuple[CardGone, list[Guess]]] = {}
        self.scores: Counter[Voter] = Counter()
        self.latest: Outcome | None = None
        self._outcomes: dict[tuple[int, PlayerId], Outcome] = {}
        self._gone_at: dict[tuple[PlayerId, str], int] = {}
        self._guesses = self._points = 0

    def __iter__(self) -> Iterator[Entry]:
        yield Mark(self.game, self.seq)
        yield from self._outcomes.values()
        for _, (card, guesses) in sorted(self.unjudged.items()):
            yield from (*guesses, card)
        for by_voter in self.hidden.values():
            for tries in by_voter.values():
                yield from tries
        yield from (CardGone(self.game, seq, *card) for card, seq in self._gone_at.items())

    def __len__(self) -> int:
        return len(self._outcomes) + self._guesses

    def is_of(self, game: str) -> bool:
        return game in (self.game, "")

    def tries_left(self, voter: Voter, cards: Mapping[PlayerId, str]) -> dict[PlayerId, int]:
        tried = ((card[0], self.hidden.get(card, {}).get(voter)) for card in cards.items())
        return {player: TRIES - len(tries) for player, tries in tried if tries}

    def refusal(self, entry: Entry) -> Refused | None:
        if not self.is_of(entry.game):
            return None if entry.seq > self.seq else earlier_card()
        if not isinstance(entry, Guess):
            return None
        if entry.seq < self._gone_at.get((entry.player, entry.card), 0):
            return earlier_card()
        if self._repeated(entry):
            return None
        if len(self._tries(entry)) >= TRIES:
            return NO_TRIES.refused()
        return FULL.refused() if self._guesses >= MAX_GUESSES else None

    def take(self, entry: Entry) -> Refused | None:
        if refusal := self.refusal(entry):
            self._has_spent_texts |= refusal.code == "stale_step"
            return refusal
        if not self.is_of(entry.game):
            self._has_spent_texts |= bool(self)
            self._start(entry.game, entry.seq)
        self.seq = max(self.seq, entry.seq)
        if isinstance(entry, Guess):
            self._add(entry)
        elif isinstance(entry, CardGone):
            self._close(entry)
        elif isinstance(entry, Outcome):
            self._score(entry)
        return None

    def _tries(self, guess: Guess) -> list[Guess]:
        return self.hidden.get((guess.player, guess.card), {}).get(guess.voter, [])

    def _repeated(self, guess: Guess) -> Guess | None:
        text = guess.text.casefold()
        return next((other for other in self._tries(guess) if other.text.casefold() == text), None)

    def _add(self, guess: Guess) -> None:
        by_voter = self.hidden.setdefault((guess.player, guess.card), {})
        tries = by_voter.setdefault(guess.voter, [])
        if (first := self._repeated(guess)) is None:
            tries.append(guess)
            self._guesses += 1
        elif guess.chat not in (first.chat, *first.other_chats):
            tries[tries.index(first)] = replace(first, other_chats=(*first.other_chats, guess.chat))

    def _close(self, card: CardGone) -> None:
        key = card.player, card.card
        self._gone_at[key] = max(card.seq, self._gone_at.get(key, 0))
        if len(self._gone_at) > MAX_CARDS:
            del self._gone_at[min(self._gone_at, key=self._gone_at.__getitem__)]
        by_voter = self.hidden.pop(key, {})
        guesses = [guess for tries in by_voter.values() for guess in tries]
        counted = list(filter(card.counts, guesses))
        dealt_again = [guess for guess in guesses if guess.seq >= card.seq]
        if counted:
            self.unjudged[card.seq, card.player] = card, counted
        self._has_spent_texts |= bool(card.state) or len(dealt_again) < len(guesses)
        self._guesses -= len(guesses) - len(counted)
        for guess in dealt_again:
            self._add(guess)

    def _score(self, outcome: Outcome) -> None:
        """Several nodes may judge a card. The first to finish counts."""
        key = outcome.seq, outcome.player
        if judged := self.unjudged.pop(key, None):
            self._guesses -= len(judged[1])
        if self._outcomes.setdefault(key, outcome) is outcome:
            self.scores.update(outcome.right)
            self._points += len(outcome.right)
            while len(self._outcomes) > MAX_CARDS or self._points > MAX_POINTS:
                oldest = self._outcomes.pop(min(self._outcomes))
                self.scores -= Counter(oldest.right)
                self._points -= len(oldest.right)
            self.latest = self._outcomes[max(self._outcomes)]
