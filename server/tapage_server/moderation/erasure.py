"""Erasing what some seats typed, and who sat in them, from any stored value.

Each text has one author. A signed one names them. Any other is looked up in the room's record of
who typed what, so the same words from someone else are left alone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Self

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from tapage_protocol.v1.events import GameEnded
from tapage_protocol.v1.room import PastGame, Player, Result, Standing
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.scene import Moment
from tapage_server.moderation.screening import MASK, digest_of, digests, with_screening
from tapage_server.moderation.texts import Place, T, TextWalk, texts_in, typed_again
from tapage_server.registry import GAMES
from tapage_server.rooms import departures, seats
from tapage_server.rooms.room import AnyRoom, Member, SavedGame, Screening, find, rules
from tapage_server.rooms.tokens import hash_user

NOW = 2**63
"""The instant of a room's present state, which is after all that was typed."""
LONGEST_DELAY_MS = 600_000


class Authors:
    """Who typed each text in a room, and when."""

    def __init__(self) -> None:
        self._typed: dict[bytes, list[tuple[Millis, str]]] = defaultdict(list)

    def add(self, digest: bytes, seat: str, at: Millis) -> None:
        self._typed[digest].append((at, seat))

    def infer(self, value: Struct, at: Millis) -> None:
        """Take each text of a value for that of the seat beside it."""
        for text, place in texts_in(value):
            if place.seat:
                self.add(digest_of(text), place.seat, at)

    def of(self, digest: bytes, place: Place, at: Millis) -> str | None:
        """The seat beside it if that typed it, or else whoever last had by that instant."""
        last = None
        for when, seat in () if place.signed else self._typed.get(digest, ()):
            if when <= at:
                if seat == place.seat:
                    return seat
                last = max(last, (when, seat)) if last else (when, seat)
        return last[1] if last else place.seat


class Eraser(TextWalk):
    def __init__(
        self,
        seats: Collection[str | None] = (),
        authors: Authors | None = None,
        format_2: Collection[bytes] = (),
    ) -> None:
        self.seats = seats
        self.authors = authors or Authors()
        self._at = NOW
        self.erased: set[bytes] = set()
        """The digests of the texts that it has met and erased."""
        self._format_2 = format_2
        self._digests = digests(Screening())

    def of(self, value: T) -> T:
        return super().of(value) if self.seats or self._format_2 else value

    def as_of(self, at: Millis) -> Self:
        """For the values of that instant, until it is asked for another."""
        self._at = at
        return self

    def text(self, text: str, place: Place) -> str:
        digest = self._digests[text]
        if self.authors.of(digest, place, self._at) in self.seats or digest in self._format_2:
            self.erased.add(digest)
            return MASK
        return text

    def struct(self, value: Any, place: Place) -> Any:
        value = super().struct(value, place)
        if isinstance(value, Standing) and self._is_erased(value.player, value.user):
            return replace(value, user=None)
        if isinstance(value, Player) and self._is_erased(value.id, value.user):
            return replace(value, user=None, avatar=None)
        if isinstance(value, Member) and self._is_erased(value.id, value.user):
            return replace(value, user=None, avatar=None, address=b"")
        return value

    def _is_erased(self, seat: str, user: str | None) -> bool:
        return user is not None and (seat in self.seats or hash_user(user)[:8] in self._format_2)


class ResultRemover(TextWalk):
    """Takes one result out of the event that told it."""

    def __init__(self, result_id: str) -> None:
        self._id = result_id

    def struct(self, value: Any, place: Place) -> Any:
        if isinstance(value, GameEnded) and value.result and value.result.id == self._id:
            return replace(value, result=None)
        return value


def without_result(room: AnyRoom, result_id: str) -> AnyRoom:
    return replace(
        room,
        result=None if room.result and room.result.id == result_id else room.result,
        past_games=tuple(game for game in room.past_games if game.id != result_id),
    )


def from_room(
    room: AnyRoom, eraser: Eraser, results: Mapping[str, Result], moment: Moment
) -> AnyRoom:
    """Whoever still holds such a seat loses it. `results` says who won the past games."""
    eraser = eraser.as_of(NOW)
    holders = [m.id for m in room.members if m.id in eraser.seats and m.user is not None]
    moment.authority = "operator"
    game = rules(room)
    room = replace(
        room,
        members=eraser.of(room.members),
        settings=typed_again(eraser.of(room.settings), game.protocol.settings),
        play=typed_again(eraser.of(room.play), game.state | None),
        result=eraser.of(room.result),
        past_games=tuple(_past(one, eraser, results.get(one.id)) for one in room.past_games),
        chat={number: eraser.of(line) for number, line in room.chat.items()},
        saved_games=dict(_saved(room.saved_games, eraser)),
        recent_texts=tuple(
            one
            for one in room.recent_texts
            if eraser.text(one.text, Place(seat=one.player, signed=one.is_name)) != MASK
        ),
    )
    labels = (
        replace(one, player=None, initial="", length=0)
        if one.digest in eraser.erased or one.player in eraser.seats
        else one
        for one in room.screening.labels
    )
    room = with_screening(room, labels=tuple(labels))
    if room.keys:
        until = moment.now + LONGEST_DELAY_MS
        room = replace(room, retracted=room.retracted | dict.fromkeys(eraser.erased, until))
    for seat in holders:
        if member := find(room, seat):
            room = seats.expel(room, member, moment, "operator")
    return departures.forget(room, eraser.seats)


def _past(game: PastGame, eraser: Eraser, result: Result | None) -> PastGame:
    if result is None:
        return eraser.of(game)
    winners = (one.player for one in result.standings if one.player in result.winners)
    names = zip(game.winners, winners, strict=True)
    return replace(game, winners=tuple(MASK if s in eraser.seats else name for name, s in names))


def _saved(games: dict[str, SavedGame], eraser: Eraser) -> Iterable[tuple[str, SavedGame]]:
    """A game that is no longer installed can't be searched, so the room forgets it."""
    for name, saved in games.items():
        if game := GAMES.get(name):
            play = eraser.of(msgpack.decode(saved.play, type=game.state | None))
            chosen = eraser.of_fields(game.protocol.settings, saved.chosen)
            yield name, replace(saved, chosen=chosen, play=Raw(msgpack.encode(play)))
