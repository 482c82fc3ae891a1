"""A game from another package that takes Poing's names. The first to vote for 9 wins."""

import os
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tapage_protocol.v1.message import Command, Event
from tapage_protocol.v1.room import GameProtocol, RoomView, Settings
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.contract import Game, Move
from tapage_server.engine.plan import Plan
from tapage_server.engine.play import Play, finish, only_active

WINNING = 9


class Card(Struct, frozen=True):
    choice: int


class ReferendumView(RoomView, frozen=True, kw_only=True):
    pass


class Vote(Command, frozen=True):
    choice: int


class FistVote(Event, frozen=True):
    player: PlayerId
    card: Card


def start(previous, command, scene):
    return Play(phase="voting", active=scene.present()[0], tokens={}, timers={})


def vote(state, player, command, scene):
    scene.tell(FistVote(player, Card(command.choice)))
    if command.choice == WINNING:
        return finish(state, winners=(player,))
    return replace(state, step=state.step + 1)


PROTOCOL = GameProtocol("referendum", Settings, ReferendumView, (Vote,), (FistVote,))
GAME = Game(
    protocol=PROTOCOL,
    state=Play,
    min_players=1,
    max_players=8,
    start=start,
    moves=[Move(Vote, {"voting"}, only_active, vote)],
    timers={},
    review=lambda state, scene: state,
    public_view=lambda state, settings: {},
    bot=lambda view, you: Plan(Vote(WINNING), 10) if "vote" in view.actions else None,
    # Ahead of Poing, which must keep its names all the same.
    position=-1,
)


def path_with_referendum(folder):
    """A PYTHONPATH on which this game is installed. The entry point is written in `folder`."""
    (info := folder / "referendum-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: referendum\nVersion: 0\n")
    (info / "entry_points.txt").write_text(f"[tapage.games]\nreferendum = {__name__}:GAME\n")
    folders = (folder, Path(__file__).parents[1], os.environ.get("PYTHONPATH"))
    return os.pathsep.join(str(one) for one in folders if one)
