"""The audience's vote on a room's poll."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, msgpack

from tapage_protocol.v1.commands import AudienceTally, AudienceVote
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.frames import Audience
from tapage_protocol.v1.room import Key, Poll
from tapage_server.audience.chat.ballot import ChatBallot, ChatVote
from tapage_server.audience.ledger import Ledger
from tapage_server.audience.pulse import Pulses
from tapage_server.audience.voters import voter_in
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import CHAT
from tapage_server.rooms.room import AnyRoom, step
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.digest import digest
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.replica import Transition
from tapage_server.runtime.services import Services

MOST_VOTERS = 50_000

WRONG_KEY = Objection(
    Reason.WRONG_KEY,
    "`audience_vote` takes the code, an audience key or a place on the bench, "
    "and `audience_tally` a chat key.",
)
NO_POLL = Objection(Reason.NO_POLL, "The audience has nothing to vote on now.")
TOO_MANY_VOTERS = Objection(Reason.TOO_MANY_VOTERS, "This vote has all the viewers it can count.")


class Vote(Struct, frozen=True, array_like=True, gc=False):
    """A viewer's, or a whole chat's. It replaces their last one."""

    step: int
    voter: bytes = b""
    """For a chat, the digest of its key."""
    fists: int = 0
    approvals: int = 0
    is_chat: bool = False
    line: ChatVote | None = None
    """A line of chat, in place of those four."""


class PollVotes:
    """The votes on the latest poll that has any."""

    must_compact = False

    def __init__(self) -> None:
        self._start(-1)

    def _start(self, step: int) -> None:
        self.step = step
        self._lines = ChatBallot()
        self._viewers: dict[bytes, Vote] = {}
        self._chats: dict[bytes, Vote] = {}
        self._viewers_fists = 0

    def __iter__(self) -> Iterator[Vote]:
        yield from self._viewers.values()
        yield from self._chats.values()
        yield from (Vote(self.step, line=line) for line in self._lines)

    def __len__(self) -> int:
        return len(self._viewers) + len(self._chats) + len(self._lines)

    def refusal(self, entry: Vote) -> Refused | None:
        if entry.step < self.step:
            return _stale()
        if entry.step > self.step or len(self._viewers) + len(self._lines.latest) < MOST_VOTERS:
            return None
        voter = entry.line.voter if entry.line else entry.voter
        is_known = voter in self._viewers or voter in self._lines.latest
        return None if is_known or entry.is_chat or not voter else TOO_MANY_VOTERS.refused()

    def take(self, entry: Vote) -> Refused | None:
        if refusal := self.refusal(entry):
            return refusal
        if entry.step > self.step:
            self._start(entry.step)
        if entry.line:
            self._lines.take(entry.line)
        elif entry.is_chat:
            self._chats[entry.voter] = entry
        else:
            last, self._viewers[entry.voter] = self._viewers.get(entry.voter), entry
            self._viewers_fists += entry.fists - (last.fists if last else 0)
        return None

    def total(self, keys: Iterable[Key]) -> Audience | None:
        """A chat whose key has been revoked no longer counts."""
        valid = frozenset(digest(key.key) for key in keys)
        chats = [chat for key, chat in self._chats.items() if key in valid]
        lines = self._lines.count(valid)
        fists = self._viewers_fists + lines[True] + sum(chat.fists for chat in chats)
        approvals = len(self._viewers) - self._viewers_fists + lines[False]
        approvals += sum(chat.approvals for chat in chats)
        return Audience(self.step, fists, approvals) if self._viewers or chats or lines else None


_decode = msgpack.Decoder(list[Vote]).decode


class Voting(Ledger[Vote]):
    name = "votes"
    commands = (AudienceVote, AudienceTally)
    book: PollVotes

    def __init__(self, live: LiveRoom, services: Services, pulses: Pulses) -> None:
        super().__init__(live, services, _decode)
        self._pulses = pulses

    async def handle(self, sender: Subscriber, command: AudienceVote | AudienceTally) -> None:
        if isinstance(command, AudienceVote) and (voter := voter_in(self._replica.room, sender)):
            fists, approvals = int(command.fist), int(not command.fist)
        elif isinstance(command, AudienceTally) and sender.credential and sender.viewer == CHAT:
            voter, fists, approvals = digest(sender.credential), command.fists, command.approvals
        else:
            raise WRONG_KEY.refused()
        vote = Vote(self.open_poll(command.step), voter, fists, approvals, sender.viewer == CHAT)
        for refusal in filter(None, await self.submit([vote])):
            raise refusal

    def open_poll(self, seen_step: int | None) -> int:
        """The step of the poll that takes a vote made at this one, or raise Refused."""
        poll, now = _poll(self._replica.room), self._services.store.now()
        if poll is None or (poll.closes_at is not None and now >= poll.closes_at):
            raise NO_POLL.refused()
        if seen_step is not None and seen_step < poll.step:
            raise _stale()
        return poll.step

    def follow(self, transition: Transition) -> None:
        before, room, entries, _ = transition
        if not entries:
            self.catch_up()
        if self.book:
            self.on_entries(())
            if room.closed or room.keys != before.keys or self.is_outdated():
                self.catch_up()

    def new_book(self) -> PollVotes:
        return PollVotes()

    def applies_to(self, room: AnyRoom) -> bool:
        return _poll(room) is not None

    def is_outdated(self) -> bool:
        return not self._is_current() and self.book.step <= step(self._replica.room)

    def on_entries(self, entries: Sequence[Vote] | None) -> None:
        keys = self._replica.room.keys
        self._pulses.show_vote(self.book.total(keys) if self._is_current() else None)

    def _is_current(self) -> bool:
        poll = _poll(self._replica.room)
        return poll is not None and poll.step == self.book.step


def _poll(room: AnyRoom) -> Poll | None:
    return room.play.poll if room.play else None


def _stale() -> Refused:
    return Refused("stale_step", "That was for an earlier proposal.")
