"""Starting a game, and passing the timer round the table."""

from msgspec.structs import replace

from tapage_protocol.v1.commands import StartGame
from tapage_protocol.v1.devine_tete.commands import GiveUp
from tapage_protocol.v1.devine_tete.events import TurnEnded, TurnStarted
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.errors import Objection
from tapage_server.engine.play import DEADLINE, without
from tapage_server.games.devine_tete.rules import dealing
from tapage_server.games.devine_tete.rules.state import ANSWER, DevineTeteScene, DevineTeteState

BAD_FIRST = Objection(Reason.BAD_TARGET, "`first` must be a player who is here.")


def set_up(
    previous: DevineTeteState | None, command: StartGame, scene: DevineTeteScene
) -> DevineTeteState:
    """A game with its tokens and its first player, and no card yet."""
    settings, players, present = scene.settings, scene.remaining(), scene.present()
    if command.first is not None and command.first not in present:
        raise BAD_FIRST.refused()
    first = command.first or settings.first
    if first is None or first not in present:
        first = scene.random.choice(scene.starters())
    tokens = {player: settings.tokens + settings.handicaps.get(player, 0) for player in players}
    return DevineTeteState(
        phase="asking",
        active=first,
        asked=first,
        tokens=tokens,
        timers={},
        seen=previous.seen if previous else (),
        spoken=settings.mode == "spoken",
    )


def open_first(state: DevineTeteState, scene: DevineTeteScene) -> DevineTeteState:
    """Deal to everyone, and begin the first turn. Its player may have gone since the set-up."""
    for player in scene.remaining():
        state = dealing.deal(state, player, scene)
    present = scene.present()
    first = next(p for p in (state.active, *scene.clockwise_from(state.active)) if p in present)
    return _begin(replace(state, writers=()), first, scene)


def end(
    state: DevineTeteState, scene: DevineTeteScene, *, timed_out: bool = False
) -> DevineTeteState:
    scene.tell(TurnEnded(state.active, timed_out))
    present = scene.present()
    return _begin(state, next(p for p in scene.clockwise_from(state.active) if p in present), scene)


def time_out(state: DevineTeteState, scene: DevineTeteScene) -> DevineTeteState:
    # Every turn ends so. Aloud, a whole one can be played with nothing sent.
    if state.asked == state.active and not state.spoken:
        scene.timed_out(state.active, turn=True)
    return end(state, scene, timed_out=True)


def give_up(
    state: DevineTeteState, player: PlayerId, command: GiveUp, scene: DevineTeteScene
) -> DevineTeteState:
    return replace(end(dealing.show(state, scene, found=False), scene), just_shown=player)


def next_present(after: PlayerId, state: DevineTeteState, scene: DevineTeteScene) -> PlayerId:
    """The active player's next opponent, clockwise from a seat. A running game always has one."""
    opponents = scene.present(state.active)
    return next(player for player in scene.clockwise_from(after) if player in opponents)


def _begin(state: DevineTeteState, player: PlayerId, scene: DevineTeteScene) -> DevineTeteState:
    ends_at = scene.now + scene.settings.turn_ms
    scene.tell(TurnStarted(player, ends_at))
    state = replace(
        state,
        phase="asking",
        active=player,
        asked=player,
        question=None,
        just_shown=None,
        step=state.step + 1,
        timers={**without(state.timers, ANSWER), DEADLINE: ends_at},
    )
    return dealing.bring_into_play(state, scene)
