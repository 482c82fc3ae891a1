"""An outside game whose author marked nothing, and reused Poing's names. It has bugs on demand."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tapage_protocol.v1.message import Command, Event
from tapage_protocol.v1.room import GameProtocol, RoomView, Settings
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.contract import Game, Move
from tapage_server.engine.play import Play


class StorySettings(Settings, frozen=True, kw_only=True):
    theme: str = ""


class Line(Struct, frozen=True):
    words: list[str]


class StoryView(RoomView, frozen=True, kw_only=True):
    game: Literal["story"]
    settings: StorySettings
    lines: list[Line] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)


class Vote(Command, frozen=True):
    line: Line


class Fail(Command, frozen=True):
    how: Literal["raise", "type", "depth", "timer", "view"]


class FistVote(Event, frozen=True):
    player: PlayerId
    words: list[str]


class StoryState(Play, frozen=True, kw_only=True):
    lines: list[Line] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    divisor: int = 1


def vote(state, player, command, scene):
    scene.tell(FistVote(player, command.line.words))
    words = state.words | set(command.line.words)
    return replace(state, lines=[*state.lines, command.line], words=words)


def fail(state, player, command, scene):
    changes = {
        "type": {"divisor": 1.5},
        "depth": {"lines": [Line([None])]},
        "timer": {"timers": {"nameless": scene.now + 600_000}},
        "view": {"divisor": 0},
    }
    return replace(state, **changes[command.how])


STORY = Game(
    protocol=GameProtocol("story", StorySettings, StoryView, (Vote, Fail), (FistVote,)),
    state=StoryState,
    min_players=1,
    max_players=8,
    start=lambda previous, command, scene: StoryState(
        phase="writing", active=scene.present()[0], tokens={}, timers={}
    ),
    moves=[
        Move(Vote, {"writing"}, lambda state, player: None, vote),
        Move(Fail, {"writing"}, lambda state, player: None, fail),
    ],
    timers={},
    review=lambda state, scene: state,
    public_view=lambda state, settings: {
        "lines": state.lines,
        "counts": dict.fromkeys(sorted(state.words), int(1 / state.divisor)),
    },
)
