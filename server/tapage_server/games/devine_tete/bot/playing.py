"""The bot's next move, and its delay."""

from tapage_protocol.v1.devine_tete.view import DevineTeteView, Question
from tapage_protocol.v1.message import Command
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.plan import Plan, dice, pace
from tapage_server.games.devine_tete.bot.answering import answer
from tapage_server.games.devine_tete.bot.asking import best_moves
from tapage_server.games.devine_tete.bot.levels import SKILLS
from tapage_server.games.devine_tete.cards import packs_of

_ANSWER_MS = 2000
# A short turn must still hold several questions.
_QUESTIONS_A_TURN = 4


def plan(view: DevineTeteView, you: PlayerId) -> Plan | None:
    """What this player would do now, if anything."""
    share_ms = view.settings.turn_ms // _QUESTIONS_A_TURN
    if "answer" in view.actions and view.question:
        timer_ms = min(view.settings.answer_ms, share_ms)
        return Plan(_reply(view, view.question), pace(dice(view, you), _ANSWER_MS, timer_ms))
    if "ask" in view.actions:
        worn = frozenset(card.id for card in view.cards.values() if card)
        discarded = frozenset(shown.card.id for shown in view.last_cards.values())
        skill = SKILLS[next(player.level for player in view.players if player.id == you)]
        language, packs = view.settings.language, packs_of(view.settings)
        moves = best_moves(view.clues.get(you, ()), worn, discarded, language, skill, packs)
        delay_ms = pace(dice(view, you), skill.ask_ms, share_ms)
        return Plan(dice(view, you, "move").choice(moves), delay_ms)
    return None


def _reply(view: DevineTeteView, question: Question) -> Command:
    card = view.cards.get(view.active) if view.active else None
    # A bot never confirms a guess, since the server has already found any that it could be sure of.
    return answer(question.text, card, view.settings.language, guess=question.guess)
