"""Poing's state machine: what may be sent in each phase, and what happens when its time is up.

Every phase has a deadline, so a game always ends. One countdown runs at a time. The deck passes
on only from `verdict`, or past an active player who is absent.
"""

from collections.abc import Callable
from pathlib import Path

from tapage_protocol.v1 import poing
from tapage_protocol.v1.commands import StartGame
from tapage_protocol.v1.poing.commands import (
    Concede,
    Dance,
    Defend,
    Drum,
    Propose,
    RaiseMotion,
    StartCountdown,
    Vote,
)
from tapage_protocol.v1.poing.settings import PoingSettings
from tapage_protocol.v1.poing.view import Card, Phase
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.contract import Game, Move
from tapage_server.engine.play import DEADLINE, only_active, only_others
from tapage_server.games.poing.bot import plan
from tapage_server.games.poing.deck_form import DECK_FORM
from tapage_server.games.poing.rules import (
    countdown,
    dance,
    motion,
    proposal,
    setup,
    tally,
    turn,
    view,
)
from tapage_server.games.poing.rules.state import (
    DANCE,
    LAUNCH_WINDOW,
    LOCKOUT,
    SPEECH,
    PoingScene,
    PoingState,
)

VOTES = {"voting", "defending", "motion"}


def _review(state: PoingState, scene: PoingScene) -> PoingState:
    state = proposal.review_proposer(_recount_vote(state, scene), scene)
    return dance.recount(turn.review_seats(state, scene), scene)


def _recount_vote(state: PoingState, scene: PoingScene) -> PoingState:
    """A voter who has left is taken out of the open vote."""
    if state.phase not in VOTES:
        return state
    votes = tally.among(tally.current(state), scene.remaining())
    if votes == tally.current(state):
        return state
    count = motion.count if state.phase == "motion" else proposal.count
    return count(state, votes, scene)


def _vote(state: PoingState, player: PlayerId, command: Vote, scene: PoingScene) -> PoingState:
    if state.phase == "motion":
        return _review(motion.vote(state, player, command, scene), scene)
    return proposal.vote(state, player, command, scene)


def _close_vote(state: PoingState, scene: PoingScene) -> PoingState:
    tally.note_silence(tally.current(state), scene)
    return proposal.accept(state, scene)


def _decide_motion(state: PoingState, scene: PoingScene) -> PoingState:
    tally.note_silence(tally.current(state), scene)
    # Whoever went away during the motion is noticed only now.
    return _review(motion.decide(state, scene), scene)


# fmt: off
MOVES: tuple[Move[PoingSettings, PoingState], ...] = (
    #    command         phases                     who may                 what it does
    Move(Propose,        {"thinking", "countdown"}, only_active,            proposal.propose),
    Move(StartCountdown, {"thinking"},              countdown.may_launch,   countdown.launch),
    Move(Dance,          {"thinking"},              dance.may_dance,        dance.dance),
    Move(RaiseMotion,    {"thinking"},              motion.may_raise,       motion.raise_motion),
    Move(Drum,           {"countdown"},             only_others,            None),
    Move(Vote,           VOTES,                     tally.only_voters,      _vote),
    Move(Defend,         {"defending"},             proposal.may_defend,    proposal.defend),
    Move(Concede,        {"defending"},             proposal.only_proposer, proposal.concede),
)

AT_DEADLINE: dict[Phase | None, Callable[[PoingState, PoingScene], PoingState]] = {
    "thinking":  dance.time_out,
    "countdown": countdown.reach_zero,
    "voting":    _close_vote,
    "defending": proposal.refuse,
    "motion":    _decide_motion,
    "verdict":   turn.next_turn,
}
# fmt: on

POING: Game[PoingSettings, PoingState] = Game(
    protocol=poing.POING,
    state=PoingState,
    card=Card,
    min_players=3,
    max_players=8,
    spoken_defaults={"lockout_ms": 3000, "vote_ms": 4000},
    start=setup.start,
    moves=MOVES,
    timers={
        DEADLINE: lambda state, scene: AT_DEADLINE[state.phase](state, scene),
        LOCKOUT: lambda state, scene: state,  # Launching is refused for as long as it is set.
        LAUNCH_WINDOW: countdown.close_window,
        DANCE: dance.open_dance,
        SPEECH: lambda state, scene: proposal.count(state, tally.current(state), scene),
    },
    review=_review,
    public_view=view.public_view,
    private_view=view.private_view,
    gives_away=view.gives_away,
    won_by=turn.won_by,
    credited=turn.credited,
    totals=turn.totals,
    text_logs=("used_words",),
    unlogged_fields=frozenset({"used_words", "poll_cards"}),
    title="Le Poing sur la Table",
    position=1,
    deck_form=DECK_FORM,
    bot=plan,
    # The used words would crowd out the few answers that bots have to a hard table.
    fresh_start=StartGame(forget_words=True),
    chat_words=("poing",),
    terminal=f"{__package__}.terminal:POING",
    web=Path(__file__).parent / "web",
)
