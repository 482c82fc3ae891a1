"""Questions, answers and guesses: what a turn is made of."""

from msgspec.structs import replace

from tapage_protocol.v1.devine_tete.commands import Answer, Ask, ConfirmGuess, Guess
from tapage_protocol.v1.devine_tete.errors import DevineTeteReason
from tapage_protocol.v1.devine_tete.events import (
    GuessMade,
    QuestionAnswered,
    QuestionAsked,
    QuestionPassed,
)
from tapage_protocol.v1.devine_tete.view import Clue
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.errors import Objection
from tapage_server.engine.play import finish, only_others, without
from tapage_server.games.devine_tete.cards import cards_of
from tapage_server.games.devine_tete.rules import dealing, written_names
from tapage_server.games.devine_tete.rules.guesses import names
from tapage_server.games.devine_tete.rules.state import (
    ANSWER,
    FRESH_CARD,
    DevineTeteScene,
    DevineTeteState,
    Forehead,
    OpenQuestion,
)
from tapage_server.games.devine_tete.rules.turn import next_present

CLUES_KEPT = 100

NOT_ASKED = Objection(DevineTeteReason.NOT_ASKED, "This question is for someone else.")
NO_MISS = Objection(
    DevineTeteReason.NO_MISSED_GUESS,
    "Nothing has been asked or guessed about this card in this turn.",
)
JUST_DEALT = Objection(
    DevineTeteReason.JUST_DEALT, "This card has just come into play: it is too soon to confirm it."
)
JUNIOR_ONLY = Objection(
    DevineTeteReason.JUNIOR_ONLY, "An answer has `text` in the junior variant only."
)


def only_asked(state: DevineTeteState, player: PlayerId) -> Objection | None:
    return None if player == state.asked else NOT_ASKED


def may_confirm(state: DevineTeteState, player: PlayerId) -> Objection | None:
    if objection := only_others(state, player):
        return objection
    if FRESH_CARD in state.timers:
        return JUST_DEALT
    return None if state.spoken or state.foreheads[state.active].missed else NO_MISS


def ask(
    state: DevineTeteState, player: PlayerId, command: Ask, scene: DevineTeteScene
) -> DevineTeteState:
    scene.require_text(command.text)
    if command.text and is_right(command.text, player, state, scene, asked=True):
        return guess(state, player, Guess(command.text), scene)
    return _open(state, OpenQuestion(command.text, guess=False), scene)


def guess(
    state: DevineTeteState, player: PlayerId, command: Guess, scene: DevineTeteScene
) -> DevineTeteState:
    scene.tell(GuessMade(player, command.text))
    if is_right(command.text, player, state, scene):
        return _find(state, scene)
    # Having to wait for an answer stops anyone from running through the deck.
    return _open(state, OpenQuestion(command.text, guess=True), scene)


def confirm(
    state: DevineTeteState, player: PlayerId, command: ConfirmGuess, scene: DevineTeteScene
) -> DevineTeteState:
    return _find(state, scene)


def answer(
    state: DevineTeteState, player: PlayerId, command: Answer, scene: DevineTeteScene
) -> DevineTeteState:
    if command.text is not None and not scene.settings.junior:
        raise JUNIOR_ONLY.refused()
    question, forehead = state.question, state.foreheads[state.active]
    assert question is not None
    shrug = command.shrug and command.answer == "maybe"
    scene.tell(QuestionAnswered(player, command.answer, command.text, shrug))
    clue = Clue(question.text, command.answer, command.text, player, question.guess, shrug)
    return _close(_wear(state, replace(forehead, clues=(*forehead.clues, clue)[-CLUES_KEPT:])))


def time_out(state: DevineTeteState, scene: DevineTeteScene) -> DevineTeteState:
    if not state.spoken:
        scene.timed_out(state.asked)
    return pass_on(state, scene)


def pass_on(state: DevineTeteState, scene: DevineTeteScene) -> DevineTeteState:
    to = next_present(state.asked, state, scene)
    scene.tell(QuestionPassed(state.asked, to))
    # The only opponent is still on the same decision, and their slow answer must count.
    return _put(state, to, scene, step=state.step + (to != state.asked))


def is_right(
    text: str,
    wearer: PlayerId,
    state: DevineTeteState,
    scene: DevineTeteScene,
    *,
    asked: bool = False,
) -> bool:
    card, deck = state.foreheads[wearer].card, cards_of(scene)
    if card.author:
        return written_names.is_guessed(text, card, state, deck, asked=asked)
    return names(text, card, deck, asked=asked)


def _open(
    state: DevineTeteState, question: OpenQuestion, scene: DevineTeteScene
) -> DevineTeteState:
    to = next_present(state.asked, state, scene)
    scene.tell(QuestionAsked(state.active, to, question.text))
    state = _wear(state, replace(state.foreheads[state.active], missed=True))
    state = replace(state, phase="answering", question=question, just_shown=None)
    return _put(state, to, scene, step=state.step + 1)


def _put(
    state: DevineTeteState, to: PlayerId, scene: DevineTeteScene, step: int
) -> DevineTeteState:
    timers = {**state.timers, ANSWER: scene.now + scene.settings.answer_ms}
    return replace(state, asked=to, step=step, timers=timers)


def _close(state: DevineTeteState) -> DevineTeteState:
    timers = without(state.timers, ANSWER)
    return replace(state, phase="asking", question=None, step=state.step + 1, timers=timers)


def _find(state: DevineTeteState, scene: DevineTeteScene) -> DevineTeteState:
    state = _close(dealing.show(state, scene, found=True))
    return state if state.tokens[state.active] else finish(state, (state.active,))


def _wear(state: DevineTeteState, forehead: Forehead) -> DevineTeteState:
    return replace(state, foreheads={**state.foreheads, state.active: forehead})
