"""The chats' votes on one poll. They add up the same in whatever order their copies come."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tapage_protocol.v1.scalars import Millis
from tapage_server.runtime.broadcast.subscriber import Voter


class ChatVote(Struct, frozen=True, array_like=True, gc=False):
    """What one line of a viewer's says. With no viewer, the chat was cleared."""

    voter: Voter
    fist: bool | None
    """None if the line was deleted, or is a ban."""
    keys: frozenset[bytes]
    """The digests of those that relayed it."""
    rank: int
    at: Millis

    def is_before(self, other: "ChatVote") -> bool:
        if self.at and other.at:
            return (self.at, self.rank) < (other.at, other.rank)
        return self.rank < other.rank


class ChatBallot:
    """Each viewer's latest line. A withdrawn one stays, so that no copy can bring it back."""

    def __init__(self) -> None:
        self.latest: dict[Voter, ChatVote] = {}
        self._cleared: dict[bytes, ChatVote] = {}
        self._counts: Counter[tuple[frozenset[bytes], bool | None]] = Counter()

    def __iter__(self) -> Iterator[ChatVote]:
        yield from self._cleared.values()
        yield from self.latest.values()

    def __len__(self) -> int:
        return len(self._cleared) + len(self.latest)

    def count(self, keys: frozenset[bytes]) -> Counter[bool | None]:
        """By `fist`. A vote counts while any key that relayed it is among these."""
        total: Counter[bool | None] = Counter()
        for (relayed_by, fist), viewers in self._counts.items():
            if viewers and not relayed_by.isdisjoint(keys):
                total[fist] += viewers
        return total

    def take(self, vote: ChatVote) -> None:
        if not vote.voter:
            return self._clear(vote)
        if last := self.latest.get(vote.voter):
            if vote.is_before(last):
                return None
            if vote.rank == last.rank:
                fist = None if vote.fist is None else last.fist
                vote = replace(last, fist=fist, keys=last.keys | vote.keys)
            self._counts[last.keys, last.fist] -= 1
        if any(key in vote.keys and vote.is_before(c) for key, c in self._cleared.items()):
            vote = replace(vote, fist=None)
        self.latest[vote.voter] = vote
        self._counts[vote.keys, vote.fist] += 1
        return None

    def _clear(self, clear: ChatVote) -> None:
        (key,) = clear.keys
        if key not in self._cleared or self._cleared[key].is_before(clear):
            self._cleared[key] = clear
            for vote in self.latest.values():
                if vote.fist is not None and key in vote.keys:
                    self.take(vote)
