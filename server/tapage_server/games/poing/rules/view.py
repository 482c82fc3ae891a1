"""What viewers see of a game of Poing."""

from tapage_protocol.v1.poing.settings import PoingSettings
from tapage_protocol.v1.poing.view import Countdown, OpenDance, Series
from tapage_server.engine.contract import Fields
from tapage_server.engine.play import DEADLINE
from tapage_server.engine.scene import Viewer
from tapage_server.games.poing.rules import words
from tapage_server.games.poing.rules.state import DANCE, LOCKOUT, SPEECH, PoingState, Turn

NO_TURN = Turn()


def public_view(state: PoingState, settings: PoingSettings) -> Fields:
    turn = state.turn if state.phase else NO_TURN
    running = turn.countdown if state.phase == "countdown" else None
    dancers = turn.dancers if state.phase == "thinking" else None
    return {
        "table": state.table,
        "cards_left": len(state.cards) - state.drawn,
        "proposal": turn.proposal,
        "vote": turn.vote,
        "countdown": Countdown(running.player, state.timers[DEADLINE]) if running else None,
        "launch_opens_at": state.timers.get(LOCKOUT),
        "speaking_until": state.timers.get(SPEECH),
        "dance_opens_at": state.timers.get(DANCE),
        "dance": None if dancers is None else OpenDance(dancers, turn.dancers_needed),
        "motion": turn.recess.motion if turn.recess else None,
        "verdict": turn.verdict,
        "finalists": state.finalists or (),
        "series": Series(state.game_number, state.games, state.totals()),
        "used_words": state.used_words,
        "poll_cards": state.poll_cards or (),
    }


def private_view(state: PoingState, viewer: Viewer) -> Fields:
    turn = state.turn
    if state.phase in ("thinking", "countdown"):
        for launch in (turn.countdown,) if turn.countdown else turn.launches:
            if launch.player == viewer:
                return {"sealed_text": launch.text}
    return {"sealed_text": None}


def gives_away(text: str, secrets: Fields, settings: PoingSettings) -> bool:
    return words.quotes(text, secrets["sealed_text"], settings.language)
