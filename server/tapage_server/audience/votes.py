"""The audience's vote on a room's poll."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, msgpack

from tapage_protocol.v1.commands import AudienceTally, AudienceVote
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.frames import Audience
from tapage_protocol.v1.room import Key, Poll
from tapage_server.audience.ledger import Ledger
from tapage_server.audience.pulse import Pulses
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import AUDIENCE, CHAT, SPECTATOR
from tapage_server.rooms.room import AnyRoom, step
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.digest import digest
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.replica import Transition
from tapage_server.runtime.services import Services

MOST_VOTERS = 50_000

WRONG_KEY = Objection(
    Reason.WRONG_KEY,
    "`audience_vote` takes the code or an audience key, and `audience_tally` a chat key.",
)
NO_POLL = Objection(Reason.NO_POLL, "The audience has nothing to vote on now.")
TOO_MANY_VOTERS = Objection(Reason.TOO_MANY_VOTERS, "This vote has all the viewers it can count.")


class Vote(Struct, frozen=True, array_like=True, gc=False):
    """A viewer's, or a whole chat's. It replaces their last one."""

    step: int
    voter: bytes
    """For a chat, the digest of its key."""
    fists: int
    approvals: int
    is_chat: bool = False


class PollVotes:
    """The votes on the latest poll that has any."""

    must_compact = False

    def __init__(self) -> None:
        self.step = -1
        self._viewers: dict[bytes, Vote] = {}
        self._chats: dict[bytes, Vote] = {}
        self._viewers_fists = 0

    def __iter__(self) -> Iterator[Vote]:
        yield from self._viewers.values()
        yield from self._chats.values()

    def __len__(self) -> int:
        return len(self._viewers) + len(self._chats)

    def refusal(self, entry: Vote) -> Refused | None:
        if entry.step < self.step:
            return _stale()
        is_new = entry.step == self.step and not entry.is_chat and entry.voter not in self._viewers
        return TOO_MANY_VOTERS.refused() if is_new and len(self._viewers) >= MOST_VOTERS else None

    def take(self, entry: Vote) -> Refused | None:
        if refusal := self.refusal(entry):
            return refusal
        if entry.step > self.step:
            self.step, self._viewers, self._chats, self._viewers_fists = entry.step, {}, {}, 0
        if entry.is_chat:
            self._chats[entry.voter] = entry
        else:
            last, self._viewers[entry.voter] = self._viewers.get(entry.voter), entry
            self._viewers_fists += entry.fists - (last.fists if last else 0)
        return None

    def total(self, keys: Iterable[Key]) -> Audience | None:
        """A chat whose key has been revoked no longer counts."""
        chats = [chat for key in keys if (chat := self._chats.get(digest(key.key)))]
        fists = self._viewers_fists + sum(chat.fists for chat in chats)
        approvals = len(self._viewers) - self._viewers_fists + sum(c.approvals for c in chats)
        return Audience(self.step, fists, approvals) if self._viewers or chats else None


_decode = msgpack.Decoder(list[Vote]).decode


class Voting(Ledger[Vote]):
    name = "votes"
    commands = (AudienceVote, AudienceTally)
    book: PollVotes

    def __init__(self, live: LiveRoom, services: Services, pulses: Pulses) -> None:
        super().__init__(live, services, _decode)
        self._pulses = pulses

    async def handle(self, sender: Subscriber, command: AudienceVote | AudienceTally) -> None:
        voters = (SPECTATOR, AUDIENCE) if isinstance(command, AudienceVote) else (CHAT,)
        if sender.credential is None or sender.viewer not in voters:
            raise WRONG_KEY.refused()
        poll, now = _poll(self._replica.room), self._services.store.now()
        if poll is None or (poll.closes_at is not None and now >= poll.closes_at):
            raise NO_POLL.refused()
        if command.step is not None and command.step < poll.step:
            raise _stale()
        if isinstance(command, AudienceVote):
            vote = Vote(poll.step, sender.voter, int(command.fist), int(not command.fist))
        else:
            key = digest(sender.credential)
            vote = Vote(poll.step, key, command.fists, command.approvals, is_chat=True)
        for refusal in filter(None, await self.submit([vote])):
            raise refusal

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
