"""Tells a room's events, a sentence each."""

from rich.text import Text

from tapage_protocol.v1 import events
from tapage_protocol.v1.message import Message
from tapage_protocol.v1.room import RoomView
from tapage_protocol.v1.scalars import PlayerId
from tapage_sdk import EventsLost, StateChanged
from tapage_server.terminal.names import Names
from tapage_server.terminal.text import counted, line, quoted
from tapage_server.tools.shows import show_for


class Narrator:
    """The narration of one room."""

    def __init__(self, view: RoomView) -> None:
        self.show = show_for(view.game)
        """That of the game being told, which the view may already have left."""
        self.names = Names()
        self.names.learn_seats(view.players)

    def introduce(self, view: RoomView) -> Text:
        """Where things stand, for someone who has just come in."""
        seated = [player.id for player in view.players if not player.left]
        return line(
            line(f"{self.show.title}, {room_name(view)}", style="bold"),
            f" ({view.status}). At the table: ",
            self.names(*seated) if seated else "nobody yet",
            ".",
            " A spoiler key exists." if view.spoilers else "",
        )

    def badges(self, view: RoomView) -> list[Text]:
        """What the table would show beside each name."""
        badges = ((seat.id, self.show.badge(view, seat.id)) for seat in view.players)
        return [line("  ", self.names(player), ": ", badge) for player, badge in badges if badge]

    def tell(self, event: Message, view: RoomView) -> Text | None:
        """The sentence, or None if this event needs none or is unknown to this version."""
        self.names.learn_seats(view.players)
        if isinstance(event, events.PlayerJoined | events.PlayerLeft | events.PlayerRenamed):
            self.names.learn(event.player, event.name)
        elif isinstance(event, events.GameChanged):
            self.show = show_for(event.game)
        elif isinstance(event, EventsLost):
            self.show = show_for(view.game)
        return self.show.narrate(event, self.names) or _tell_room(event, self.names)

    def scores(self, view: RoomView) -> Text:
        ranked = sorted((p for p in view.players if not p.waiting), key=lambda p: p.tokens)
        scores = (line(self.names(player.id), f" {player.tokens}") for player in ranked)
        return line("Tokens: ", Text(", ").join(scores), ".")


def room_name(view: RoomView) -> str:
    return f"room {view.code}" if view.code else "watched by key"


def outcome(winners: tuple[PlayerId, ...], who: Names) -> Text:
    if not winners:
        return line("The game ends with no winner.", style="bold")
    return line(who(*winners), " wins!" if len(winners) == 1 else " share the win!", style="bold")


def _tell_room(event: Message, who: Names) -> Text | None:
    match event:
        case events.PlayerJoined():
            return line(who(event.player), " sits down.")
        case events.PlayerLeft():
            return line(who(event.player), " is removed." if event.kicked else " leaves.")
        case events.PlayerDisconnected():
            return line(who(event.player), " is disconnected.", style="dim")
        case events.PlayerAway():
            return line(who(event.player), " is away, and will be passed over.", style="dim")
        case events.PlayerReconnected():
            return line(who(event.player), " is back.", style="dim")
        case events.PlayerIdle():
            return line(who(event.player), " is idle, and will be passed over.", style="dim")
        case events.SeatReissued():
            return line("The host hands over the seat of ", who(event.player), ".")
        case events.SeatClaimed():
            return line(who(event.player), " plays on in place of ", who(event.seat), ".")
        case events.PlayerRenamed():
            return line("A player is now called ", who(event.player), ".")
        case events.ChatPosted():
            return line(who(event.player), " says ", quoted(event.text), ".")
        case events.GameChanged():
            return line(f"The room now plays {show_for(event.game).title}.", style="bold")
        case events.HostChanged():
            return line(who(event.player), " is now the host.", style="dim")
        case events.SettingsChanged():
            return line("The host changes the settings.", style="dim")
        case events.SpoilersChanged(on=True):
            return line("A spoiler key now exists: its bearer sees hidden cards.", style="yellow")
        case events.SpoilersChanged():
            return line("The last spoiler key is revoked.", style="dim")
        case events.GameStarted():
            return line("The game begins.", style="bold")
        case events.GamePaused():
            cause = "the host" if event.by == "host" else "a lack of players"
            return line(f"The game is paused by {cause}.", style="bold")
        case events.GameResumed():
            return line("The game resumes.", style="bold")
        case events.GameEnded():
            return outcome(event.winners, who)
        case events.TokensMoved():
            return _tell_tokens(event, who)
        case StateChanged(state="reconnecting"):
            return line("The connection is lost. Reconnecting...", style="red")
        case StateChanged(state="connected"):
            return line("Connected again.", style="green")
        case EventsLost():
            return line("Some events were missed here.", style="dim")
    return None


def _tell_tokens(event: events.TokensMoved, who: Names) -> Text:
    tokens = line(counted(event.count, "token"), style="bold")
    giver = who(event.giver) if event.giver else "the reserve"
    if event.receiver is None:
        return line("  ", giver, " gets rid of ", tokens, ".")
    return line("  ", who(event.receiver), " takes ", tokens, " from ", giver, ".")
