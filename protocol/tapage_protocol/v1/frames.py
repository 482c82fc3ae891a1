"""The frames that the server sends."""

from typing import Any

from msgspec import Struct, field

from tapage_protocol.v1.decks import DeckPreview
from tapage_protocol.v1.errors import ErrorCode
from tapage_protocol.v1.message import Event, Frame
from tapage_protocol.v1.room import Farewell, RoomView
from tapage_protocol.v1.scalars import Millis, Own, PlayerId


class Missed(Struct, frozen=True):
    """The events of one update that was sent while you were gone."""

    seq: int
    """That update's number."""
    at: Millis
    """When it happened."""
    events: tuple[Event, ...]
    """Its events, as you would have received them."""


class Welcome(Frame, frozen=True):
    """You are in a room. An `update` follows for every later `seq`."""

    id: str | None
    """The command's `id`."""
    you: PlayerId | None
    """Your player id, or null for a spectator."""
    token: str | None
    """The secret that takes your seat back with `rejoin_room`, or null for a spectator."""
    seq: int
    """The number of the update that `view` includes."""
    now: Millis
    """The server's clock."""
    view: RoomView
    """All that you may see of the room."""
    missed: tuple[Missed, ...]
    """Every update above your `after_seq`, or none if they can't all be given."""
    recovered: bool
    """Whether you gave `after_seq` and `missed` is complete."""


class Append(Struct, frozen=True):
    """How a list in the view has moved on."""

    drop: int
    """How many items to remove from its start."""
    items: tuple[str, ...]
    """What to add at its end."""


class Update(Frame, frozen=True, omit_defaults=True):
    """The room moved on by one `seq`."""

    seq: int
    """One more than in the last `update` or `welcome`."""
    at: Millis
    """When it happened."""
    events: tuple[Event, ...]
    """What happened, in order. May be empty."""
    changes: dict[str, Any]
    """The top-level fields of your view that changed, each one whole."""
    appends: dict[str, Append] = field(default_factory=dict)
    """Lists that changed and aren't in `changes`, by field. Only with `follows_appends`."""


class Ack(Frame, frozen=True, omit_defaults=True):
    """A command was accepted, and the store has whatever it changed."""

    id: str | None
    """The command's `id`."""
    seq: int
    """The update that holds its effect, which you have already been sent."""
    key: str | None = None
    """The new key, after `create_key`."""
    token: str | None = None
    """The seat's new token, after `reissue_seat`."""
    preview: DeckPreview | None = None
    """What was read, after `preview_deck`."""


class Error(Frame, frozen=True, omit_defaults=True):
    """A command was refused, and had no effect, except perhaps after `unavailable`."""

    id: str | None
    """The command's `id`, where it could be read."""
    code: ErrorCode
    """The kind of refusal."""
    message: str
    """A sentence in English that names the cause."""
    reason: str | None = None
    """A stable word for the cause, to translate, such as `not_your_turn`."""
    retry_after_ms: int | None = None
    """How long to wait before sending the command again."""
    translations: dict[str, str] | None = None
    """`message` by language, such as `fr`, where `reason` can't tell it all: for a `bad_deck`."""
    farewell: Farewell | None = None
    """With `bad_token` for a `rejoin_room`: what became of the seat, if the server still knows."""


class Audience(Struct, frozen=True):
    """The audience's vote on a proposal, added up over every server and chat."""

    step: int
    """The `step` of the view's `poll` that it is for."""
    fists: int
    """How many bang a fist."""
    approvals: int
    """How many approve."""


class Pulse(Frame, frozen=True, omit_defaults=True):
    """How many are watching, drum beats, reactions, and the audience's vote.

    It isn't numbered, comes 4 times a second at most, and may be lost.
    """

    watchers: int
    """How many spectators there are, by code or by `audience` key."""
    drums: int
    """How many drum beats there were since the last pulse."""
    audience: Audience | None
    """The audience's vote on the latest proposal, or null if nobody has voted on it."""
    reactions: dict[str, int] = field(default_factory=dict)
    """How often each emoji was sent with `react` since the last pulse."""
    queued: int = 0
    """How many viewers are in the queue for a seat."""


class GuessTally(Frame, frozen=True):
    """How the audience did on the game's latest shown card that anyone guessed at.

    It follows the update that shows the card, and a spectator's `welcome`.
    """

    player: PlayerId
    """Whose card it was."""
    found: bool
    """Whether that player named it."""
    at: Millis
    """When it was shown."""
    guessers: int
    """How many viewers guessed, over every server and chat."""
    right: int
    """How many of them had it."""


class GuessScore(Frame, frozen=True):
    """Your own guessing in this game. Until one comes, you have no score and all your tries."""

    score: int
    """How many of the cards shown so far you had."""
    right: bool
    """Whether you had that of the latest `guess_tally`."""
    tries_left: dict[PlayerId, int]
    """By player, for the hidden cards that you have guessed at."""


class QueuePlace(Frame, frozen=True):
    """Your place in the viewers' queue. It comes as it changes, and follows your `welcome`."""

    place: int | None
    """From 1, or null if you are no longer in it."""


class SeatOffer(Frame, frozen=True):
    """You have been chosen from the queue. Nobody else gets this frame."""

    token: Own
    """For `rejoin_room`, on another connection or after `leave_room`."""
    until: Millis
    """When the seat passes to the next viewer."""


class Pong(Frame, frozen=True):
    """The reply to `ping`."""

    id: str | None
    """The command's `id`."""
    now: Millis
    """The server's clock."""


class Notice(Frame, frozen=True):
    """A message from the operator, to show. It follows `welcome`, and comes if it changes."""

    text: str
    """The message, or nothing if it has been withdrawn."""
    until: Millis | None
    """When to stop showing it, or null to keep it up."""
