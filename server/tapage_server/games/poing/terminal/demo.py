"""How the demo plays Poing. Bots at their best nearly always agree, so most get a flaw."""

from msgspec.structs import replace

from tapage_protocol.v1.poing.view import PoingView
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.bots import NAMES
from tapage_server.engine.plan import Plan
from tapage_server.registry import next_move

CAST = NAMES[:4]
_RASH, _DREAMY, _HASTY = CAST[:3]
_CARDS_READ = {_RASH: 0, _HASTY: 1}
_DAYDREAM_MS = 30_000

FLAWS = (
    f"For the show, {_RASH} ignores the cards, {_HASTY} reads only one, and {_DREAMY} daydreams."
)


def settings(fast: bool) -> dict[str, object]:
    """A fast game is the longer one: enough turns for each flaw to be all but sure to show."""
    if not fast:
        return {"cards_per_color": 3, "lockout_ms": 3000, "vote_ms": 5000, "dance_after_ms": 12_000}
    return {
        "challenge": True,
        "final": True,
        "cards_per_color": 6,
        "lockout_ms": 0,
        "launch_window_ms": 0,
        "countdown_ms": 150,
        "vote_ms": 300,
        "verdict_ms": 0,
    }


def bot(view: PoingView, you: PlayerId) -> Plan | None:
    if "propose" not in view.actions:
        return next_move(view, you)
    name = next(player.name for player in view.players if player.id == you)
    plan = next_move(replace(view, table=view.table[: _CARDS_READ.get(name)]), you)
    return plan._replace(delay_ms=_DAYDREAM_MS) if plan and name == _DREAMY else plan
