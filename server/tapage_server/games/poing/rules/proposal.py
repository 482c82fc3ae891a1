"""A proposal, from the moment it is made to its verdict: the fists and the defence."""

from msgspec.structs import replace

from tapage_protocol.v1.poing.commands import Concede, Defend, Propose, Vote
from tapage_protocol.v1.poing.errors import PoingReason
from tapage_protocol.v1.poing.events import (
    CountdownInterrupted,
    DefenseMade,
    DefenseStarted,
    ProposalAccepted,
    ProposalMade,
    ProposalRefused,
)
from tapage_protocol.v1.poing.view import Proposal, Stake, Tally
from tapage_protocol.v1.room import Poll
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.play import DEADLINE, decide_poll
from tapage_server.engine.text_log import TextLog
from tapage_server.games.poing.rules import tally, words
from tapage_server.games.poing.rules.outcomes import OUTCOMES, end_turn
from tapage_server.games.poing.rules.state import SPEECH, PoingScene, PoingState, Turn

WORDS_KEPT = 500

NOT_THE_PROPOSER = Objection(PoingReason.NOT_THE_PROPOSER, "This isn't your proposal.")
ALREADY_DEFENDED = Objection(
    PoingReason.ALREADY_DEFENDED, "You have already defended this proposal."
)


def only_proposer(state: PoingState, player: PlayerId) -> Objection | None:
    return None if player == _current(state).player else NOT_THE_PROPOSER


def may_defend(state: PoingState, player: PlayerId) -> Objection | None:
    return only_proposer(state, player) or (ALREADY_DEFENDED if _current(state).defended else None)


def check_text(state: PoingState, text: str | None, scene: PoingScene) -> None:
    """Refuse a missing text, or a certain repeat."""
    scene.require_text(text)
    if text and words.find_repeat(text, state.used_words, scene.settings.language):
        # It quotes the sender, since the host may have hidden what was said before.
        raise Refused("word_already_used", f"“{text}” has already been said.", PoingReason.REPEAT)


def propose(state: PoingState, player: PlayerId, command: Propose, scene: PoingScene) -> PoingState:
    check_text(state, command.text, scene)
    if state.turn.countdown is None:
        return put_to_vote(state, player, command.text, "turn", scene)
    scene.tell(CountdownInterrupted(player, state.turn.countdown.player))
    return put_to_vote(state, player, command.text, "interruption", scene)


def put_to_vote(
    state: PoingState, player: PlayerId, text: str | None, stake: Stake, scene: PoingScene
) -> PoingState:
    said = TextLog.of(state.used_words)
    warnings = words.doubts(text, said, state.table, scene.settings.language) if text else ()
    scene.tell(ProposalMade(player, text, warnings))
    return replace(
        state,
        phase="voting",
        step=state.step + 1,
        poll=Poll(state.step + 1, player, text),
        poll_cards=None if state.poll_cards is None else (),
        used_words=said.appended(text, most=WORDS_KEPT) if text else state.used_words,
        turn=Turn(
            countdown=state.turn.countdown,
            proposal=Proposal(player, text, stake, warnings),
            vote=tally.open_tally(scene.present(state.active, player)),
        ),
        timers={DEADLINE: scene.now + scene.settings.vote_ms},
    )


def vote(state: PoingState, player: PlayerId, command: Vote, scene: PoingScene) -> PoingState:
    state = count(state, tally.cast(tally.current(state), player, command, scene), scene)
    if state.phase != "voting" or not command.fist or state.turn.fist_fell:
        return state
    # The others get time to react to a first fist, however late it falls.
    deadline = max(state.timers[DEADLINE], scene.now + scene.settings.vote_ms // 2)
    timers = {**state.timers, DEADLINE: deadline}
    return replace(state, turn=replace(state.turn, fist_fell=True), timers=timers)


def count(state: PoingState, votes: Tally, scene: PoingScene) -> PoingState:
    """Take a new tally, and draw whatever follows from it."""
    state = replace(state, turn=replace(state.turn, vote=votes))
    if SPEECH in state.timers:  # Nothing is settled until the challenger has had time to speak.
        return state
    if state.phase == "defending":
        return state if tally.has_majority(votes) else accept(state, scene)
    if tally.has_majority(votes):
        return review_proposer(_open_defense(state, scene), scene)
    return accept(state, scene) if tally.out_of_reach(votes) else state


def defend(state: PoingState, player: PlayerId, command: Defend, scene: PoingScene) -> PoingState:
    scene.require_text(command.text)
    scene.tell(DefenseMade(player, command.text))
    proposal = replace(_current(state), defense=command.text, defended=True)
    return replace(
        state,
        turn=replace(state.turn, proposal=proposal),
        poll=state.poll and replace(state.poll, defense=command.text),
        timers={DEADLINE: scene.now + scene.settings.vote_ms},
    )


def concede(state: PoingState, player: PlayerId, command: Concede, scene: PoingScene) -> PoingState:
    return refuse(state, scene)


def accept(state: PoingState, scene: PoingScene) -> PoingState:
    proposal = _current(state)
    scene.tell(ProposalAccepted(proposal.player))
    accepted, _ = OUTCOMES[proposal.stake]
    return end_turn(_decide_poll(state, True, scene), accepted, scene)


def refuse(state: PoingState, scene: PoingScene) -> PoingState:
    proposal = _current(state)
    scene.tell(ProposalRefused(proposal.player))
    _, refused = OUTCOMES[proposal.stake]
    return end_turn(_decide_poll(state, False, scene), refused, scene)


def review_proposer(state: PoingState, scene: PoingScene) -> PoingState:
    """Nobody waits for the spoken answer, or the argument, of a proposer who has left."""
    awaited = SPEECH in state.timers or (
        state.phase == "defending" and not _current(state).defended
    )
    gone = awaited and _current(state).player not in scene.remaining()
    return refuse(state, scene) if gone else state


def _decide_poll(state: PoingState, accepted: bool, scene: PoingScene) -> PoingState:
    cards = None if state.poll_cards is None else state.table
    return replace(decide_poll(state, accepted, scene.now), poll_cards=cards)


def _open_defense(state: PoingState, scene: PoingScene) -> PoingState:
    ends_at = scene.now + scene.settings.defense_ms
    scene.tell(DefenseStarted(_current(state).player, ends_at))
    return replace(state, phase="defending", timers={DEADLINE: ends_at})


def _current(state: PoingState) -> Proposal:
    assert state.turn.proposal is not None
    return state.turn.proposal
