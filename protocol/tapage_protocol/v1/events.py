"""The events of every room, whatever its game."""

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.room import Authority, PauseCause, Result
from tapage_protocol.v1.scalars import Own, PlayerId, Signed


class PlayerJoined(Event, frozen=True):
    """Someone took a seat."""

    player: PlayerId
    """Who joined."""
    name: Signed
    """Their name."""


class PlayerLeft(Event, frozen=True):
    """A player left or was removed, and has no seat to come back to."""

    player: PlayerId
    """Who left."""
    name: Signed
    """Their name, since their seat may be gone from the view."""
    kicked: bool
    """Whether they were removed."""
    removed_by: Authority | None = None
    """Who removed them, if anyone did."""


class PlayerRenamed(Event, frozen=True):
    """A player changed their name."""

    player: PlayerId
    """Who did."""
    name: Signed
    """Their new name."""


class PlayerDisconnected(Event, frozen=True):
    """A player's connection dropped. They keep their seat."""

    player: PlayerId
    """Who dropped."""


class PlayerAway(Event, frozen=True):
    """A player has been disconnected for `away_ms`, and will be passed over."""

    player: PlayerId
    """Who is away."""


class PlayerReconnected(Event, frozen=True):
    """A player is back."""

    player: PlayerId
    """Who came back."""


class PlayerIdle(Event, frozen=True):
    """A player has let too many clocks run out, and will be passed over until they act."""

    player: PlayerId
    """Who is idle."""


class ChatPosted(Event, frozen=True):
    """A member said something in the chat."""

    player: PlayerId
    """Who said it."""
    text: Signed
    """What they said."""


class SeatReissued(Event, frozen=True):
    """The host has handed a seat over, to a bot or to whoever gets its new token."""

    player: PlayerId
    """Whose seat it is."""


class SeatClaimed(Event, frozen=True):
    """A player who was waiting plays on in another's place, with its tokens, under their own id."""

    player: PlayerId
    """Who now plays."""
    seat: PlayerId
    """Whose place it was."""


class GameChanged(Event, frozen=True):
    """The room now plays another game, and has that game's view."""

    game: Own
    """The new game."""


class HostChanged(Event, frozen=True):
    """Another player is now the host."""

    player: PlayerId
    """The new host."""


class SettingsChanged(Event, frozen=True):
    """The host changed the settings."""


class SpoilersChanged(Event, frozen=True):
    """The room's first spoiler key was made, or its last one was revoked."""

    on: bool
    """Whether a spoiler key exists."""


class GameStarted(Event, frozen=True):
    """A game began."""


class GamePaused(Event, frozen=True):
    """The game and its clocks are frozen."""

    by: PauseCause
    """The host, or the absence of too many players."""


class GameResumed(Event, frozen=True):
    """The game goes on, with its instants moved by the length of the pause."""


class GameEnded(Event, frozen=True):
    """The game is over."""

    winners: tuple[PlayerId, ...]
    """Who won. Empty if the host stopped the game."""
    result: Result | None = None
    """The standings, and the id of the recap."""


class TokensMoved(Event, frozen=True):
    """Tokens changed hands."""

    giver: PlayerId | None
    """Who gave them, or null for the reserve."""
    receiver: PlayerId | None
    """Who took them, or null for the reserve."""
    count: int
    """How many."""
    reason: Own
    """A stable word for why, such as `refused` or `away`."""
