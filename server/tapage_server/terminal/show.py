"""What a game gives the command line: its narration, its drawing, and settings for its demo."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text

from tapage_protocol.v1.message import Message
from tapage_protocol.v1.room import RoomView
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.plan import Plan
from tapage_server.registry import next_move
from tapage_server.terminal.names import Names
from tapage_server.terminal.text import line

V = TypeVar("V", bound=RoomView)


def _active_player(view: RoomView, names: Names) -> Text:
    return line(names(view.active), " to play") if view.active else Text()


@dataclass(frozen=True, slots=True)
class Show(Generic[V]):
    """How `watch` and `demo` present one game. The defaults show only what every room has."""

    title: str = ""
    """Shown instead of `Game.title`, if it is given."""
    pitch: str = ""
    """The rules in a sentence or two."""
    narrate: Callable[[Message, Names], Text | None] = lambda event, names: None
    """A sentence for an event, or None to leave it to the room's narration."""
    draw: Callable[[V, Names], RenderableType] = lambda view, names: Text()
    """What lies on the table during a game."""
    awaited: Callable[[V, Names], Text] = _active_player
    """What the clock is running for."""
    badge: Callable[[V, PlayerId], Text] = lambda view, player: Text()
    """What to show beside a player's name."""
    cast: tuple[str, ...] = ()
    """The names of the demo's players. By default, as few bots as the game allows."""
    demo_settings: Callable[[bool], dict[str, object]] = lambda fast: {}
    """The demo's settings, given whether it is `--fast`."""
    demo_bot: Callable[[V, PlayerId], Plan | None] = next_move
    """What plays the demo's seats."""
    demo_note: str = ""
    """How that differs from the usual bot."""
