"""`relay_chat`: a reader's lines become votes and guesses.

A line counts only for the poll or the card that was open when it first arrived, and in the order of
first arrivals. So any number of readers may send it, any number of times.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from tapage_protocol.v1.commands import RelayChat, Withdrawal
from tapage_protocol.v1.errors import Reason
from tapage_server.audience.chat.ballot import ChatVote
from tapage_server.audience.chat.sightings import RANKS_PER_MS, Sighting, Sightings
from tapage_server.audience.chat.words import Words
from tapage_server.audience.guess_along.guessing import Guessing
from tapage_server.audience.votes import Vote, Voting
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import CHAT
from tapage_server.rooms.room import rules
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.digest import digest
from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom

WRONG_KEY = Objection(Reason.WRONG_KEY, "A chat's lines take a `chat` key.")

_TOO_LATE_OR_SPENT = (None, Reason.NO_TRIES)


class Relaying(Follower):
    commands = (RelayChat,)

    def __init__(
        self, live: LiveRoom, sightings: Sightings, voting: Voting, guessing: Guessing
    ) -> None:
        self._replica = live.replica
        self._sightings, self._voting, self._guessing = sightings, voting, guessing

    async def handle(self, sender: Subscriber, command: RelayChat) -> None:
        if sender.credential is None or sender.viewer != CHAT:
            raise WRONG_KEY.refused()
        room, now, key = self._replica.room, self._replica.moment().now, digest(sender.credential)
        poll = card = None
        with suppress(Refused):
            poll = self._voting.open_poll(command.step)
        with suppress(Refused):
            card = self._guessing.card_on_stream(command.step)
        for_poll = b"" if poll is None else b"%d" % poll
        for_card = b"" if card is None else digest(f"{card.game} {card.player} {card.card}")

        def sighting(viewer: str | None, id_: str | None, at: int | None, to: bytes) -> Sighting:
            line = digest(id_) if id_ else secrets.token_bytes(8)
            voter = digest(f"chat {room.id} {viewer.casefold()}") if viewer else b""
            return Sighting(line, voter, to, now * RANKS_PER_MS, at or 0)

        words, withdrawn = Words(rules(room)), _with_one_clear(command.withdrawn)
        lines = [(line, said) for line in command.messages if (said := words.read(line.text))]
        seen = [
            *(sighting(m.viewer, m.id, m.at, for_card if s.guess else for_poll) for m, s in lines),
            # A deletion is its message, seen again. If it comes first, that message has no target.
            *(sighting(w.viewer, w.id, w.at, b"" if w.id else for_poll) for w in withdrawn),
        ]
        meanings = [*(said for _, said in lines), *(None for _ in withdrawn)]
        votes, guesses, keys = [], [], frozenset([key])
        for first, said in zip(await self._sightings.first_of(seen), meanings, strict=True):
            if said and said.guess:
                if card is not None and first.target == for_card:
                    guesses.append(card.guess(first.voter, said.guess, key))
            elif poll is not None and first.target == for_poll:
                fist = said.fist if said else None
                vote = ChatVote(first.voter, fist, keys, first.rank, first.at)
                votes.append(Vote(poll, line=vote))
        for refusal in await self._voting.submit(votes) + await self._guessing.submit(guesses):
            if refusal and refusal.reason not in _TOO_LATE_OR_SPENT:
                raise refusal


def _with_one_clear(withdrawn: Sequence[Withdrawal]) -> list[Withdrawal]:
    """A clear goes through every vote, and the last one does the work of all."""
    clears = [one for one in withdrawn if not (one.viewer or one.id)]
    return [one for one in withdrawn if one.viewer or one.id] + clears[-1:]
