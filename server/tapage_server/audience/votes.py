"""The audience's vote on a room's poll, which the nodes keep in step by sharing counts.

A viewer may vote on one node and then on another, so every node keeps every viewer's latest vote.
A node shares the votes that it has just taken, with a checksum of all that it knows. One that hears
another checksum than its own shares all its votes, to make up for a lost signal or a late start.
"""

from collections.abc import Iterable
from hashlib import blake2s

from msgspec import Struct

from tapage_protocol.v1.commands import AudienceTally, AudienceVote
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.frames import Audience
from tapage_protocol.v1.room import Key, Poll
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import AUDIENCE, CHAT, SPECTATOR
from tapage_server.runtime.digest import digest
from tapage_server.runtime.subscriber import Subscriber, Voter

MOST_VOTERS = 50_000
"""A node that knows this many on one poll takes no new one."""
REPAIR_MS = 2000
"""The least time between two shares of all the votes."""

WRONG_KEY = Objection(
    Reason.WRONG_KEY,
    "`audience_vote` takes the code or an audience key, and `audience_tally` a chat key.",
)
NO_POLL = Objection(Reason.NO_POLL, "The audience has nothing to vote on now.")
TOO_MANY_VOTERS = Objection(Reason.TOO_MANY_VOTERS, "This vote has all the viewers it can count.")


class Vote(Struct, frozen=True, order=True, array_like=True, gc=False):
    """Of two by one viewer, the greater counts."""

    at: Millis
    fist: bool


class ChatCount(Struct, frozen=True, order=True, array_like=True):
    at: Millis
    fists: int
    approvals: int


class Count(Struct, frozen=True):
    """What one node tells the others of one poll. Hearing it twice does no harm."""

    step: int
    fists: int
    """With `approvals`, the votes taken on that node. The first release knows only these."""
    approvals: int
    chats: dict[bytes, ChatCount]
    """By key, so that a bridge which moves to another node is still counted once."""
    votes: dict[Voter, Vote] = {}
    checksum: int | None = None
    """None from a node of the first release."""


class PollVotes:
    """All that this node knows of the votes on one poll."""

    def __init__(self, step: int) -> None:
        self._step = step
        self._votes: dict[Voter, Vote] = {}
        self._fists = self._checksum = 0
        self._own: dict[Voter, bool] = {}
        self._unshared: dict[Voter, Vote] = {}
        self._chats: dict[bytes, ChatCount] = {}
        self._first_release: dict[str, Count] = {}
        self._needs_repair = False
        self._repaired_at = 0

    def cast(self, voter: Voter, fist: bool, now: Millis) -> None:
        last = self._votes.get(voter)
        if last is None and len(self._votes) >= MOST_VOTERS:
            raise TOO_MANY_VOTERS.refused()
        # It replaces the last one even in the same millisecond, or if another clock is ahead.
        vote = Vote(max(now, last.at + 1) if last else now, fist)
        self._keep_latest(voter, vote)
        self._own[voter], self._unshared[voter] = fist, vote

    def count_chat(self, key: bytes, fists: int, approvals: int, now: Millis) -> None:
        last = self._chats.get(key)
        self._chats[key] = ChatCount(max(now, last.at + 1) if last else now, fists, approvals)

    def merge(self, node: str, count: Count | None) -> None:
        """A node with no count hasn't heard of any vote."""
        if count is None:
            self._needs_repair = True
            return
        for voter, vote in count.votes.items():
            self._keep_latest(voter, vote)
        for key, chat in count.chats.items():
            self._chats[key] = max(chat, self._chats.get(key, chat))
        if count.checksum is None:
            self._first_release[node] = count
        elif count.checksum != self._checksum:
            self._needs_repair = True

    def share(self, now: Millis) -> Count:
        votes, self._unshared = self._unshared, {}
        if self._needs_repair and now - self._repaired_at >= REPAIR_MS:
            votes, self._needs_repair, self._repaired_at = dict(self._votes), False, now
        fists = sum(self._own.values())
        approvals = len(self._own) - fists
        return Count(self._step, fists, approvals, dict(self._chats), votes, self._checksum)

    def total(self, keys: Iterable[Key]) -> Audience | None:
        """A chat whose key has been revoked no longer counts."""
        valid = {digest(key.key) for key in keys}
        chats = (chat for key, chat in self._chats.items() if key in valid)
        parts: list[Count | ChatCount] = [*self._first_release.values(), *chats]
        if not (self._votes or parts):
            return None
        fists = self._fists + sum(part.fists for part in parts)
        approvals = len(self._votes) - self._fists + sum(part.approvals for part in parts)
        return Audience(self._step, fists, approvals)

    def _keep_latest(self, voter: Voter, vote: Vote) -> None:
        if last := self._votes.get(voter):
            if vote <= last:
                return
            self._fists -= last.fist
            self._checksum ^= _checksum(voter, last)
            self._own.pop(voter, None)
        self._votes[voter] = vote
        self._fists += vote.fist
        self._checksum ^= _checksum(voter, vote)


class AudienceVotes:
    """The votes on the current poll, and on any later one that another node already has."""

    def __init__(self) -> None:
        self._step = -1
        self._polls: dict[int, PollVotes] = {}

    def __bool__(self) -> bool:
        return bool(self._polls)

    def cast(
        self,
        subscriber: Subscriber,
        command: AudienceVote | AudienceTally,
        poll: Poll | None,
        now: Millis,
    ) -> None:
        voters = (SPECTATOR, AUDIENCE) if isinstance(command, AudienceVote) else (CHAT,)
        if subscriber.credential is None or subscriber.viewer not in voters:
            raise WRONG_KEY.refused()
        if poll is None or (poll.closes_at is not None and now >= poll.closes_at):
            raise NO_POLL.refused()
        if command.step is not None and command.step < poll.step:
            raise Refused("stale_step", "That was for an earlier proposal.")
        self.follow(poll)
        votes = self._votes_on(poll.step)
        if isinstance(command, AudienceVote):
            votes.cast(subscriber.voter, command.fist, now)
        else:
            votes.count_chat(digest(subscriber.credential), command.fists, command.approvals, now)

    def merge(self, node: str, count: Count | None) -> None:
        if votes := self._votes_on(count.step) if count else self._polls.get(self._step):
            votes.merge(node, count)

    def follow(self, poll: Poll | None) -> None:
        """Forget the votes on earlier polls."""
        self._step = poll.step if poll else -1
        self._polls = {step: v for step, v in self._polls.items() if poll and step >= poll.step}

    def share(self, now: Millis) -> Count | None:
        """What to tell the other nodes. The votes in it aren't offered again."""
        votes = self._polls.get(self._step)
        return votes.share(now) if votes else None

    def total(self, keys: Iterable[Key]) -> Audience | None:
        votes = self._polls.get(self._step)
        return votes.total(keys) if votes else None

    def _votes_on(self, step: int) -> PollVotes:
        if step not in self._polls:
            self._polls[step] = PollVotes(step)
        return self._polls[step]


def _checksum(voter: Voter, vote: Vote) -> int:
    return int.from_bytes(
        blake2s(b"%b %d %d" % (voter, vote.at, vote.fist), digest_size=4).digest()
    )
