"""The server's own players. A bot's move is a deadline like any other, so it outlives a node."""

from msgspec.structs import replace

from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.errors import Refused
from tapage_server.engine.plan import Plan
from tapage_server.engine.play import DEADLINE
from tapage_server.engine.scene import Moment
from tapage_server.moderation import commands as moderation_commands
from tapage_server.registry import next_move
from tapage_server.rooms import commands, retries, view
from tapage_server.rooms.room import AnyRoom, ScheduledBotMove, current_play, find, step


def plan(room: AnyRoom, moment: Moment) -> AnyRoom:
    """Ask each bot what it would do now. One that hasn't changed its mind keeps its timer."""
    bots = [member.id for member in room.members if member.bot and not member.left]
    if not (bots or room.bot_moves):
        return room
    scheduled = {}
    for bot, move in _moves(room, bots).items():
        digest = retries.digest(replace(move.command, step=step(room)))
        kept = room.bot_moves.get(bot)
        scheduled[bot] = (
            kept
            if kept and kept.digest == digest
            else ScheduledBotMove(digest, _due(room, move, moment))
        )
    return room if scheduled == room.bot_moves else replace(room, bot_moves=scheduled)


def act(room: AnyRoom, bot: PlayerId, moment: Moment) -> AnyRoom:
    """Make the move that is due, by the same door as a person's."""
    # Whatever comes of it, the same move isn't tried twice for one decision.
    room = replace(room, bot_moves={**room.bot_moves, bot: replace(room.bot_moves[bot], due=None)})
    member, move = find(room, bot), _moves(room, [bot]).get(bot)
    if member is None or move is None:
        return room
    try:
        room = commands.decide(room, 0, member, move.command, moment).room
    except Refused:
        return room
    # A bot's words are ours, so they need nobody's approval.
    text = getattr(move.command, "text", None)
    return moderation_commands.with_approval(room, text) if text and room.screening.hold else room


def _moves(room: AnyRoom, bots: list[PlayerId]) -> dict[PlayerId, Plan]:
    """A bot gets the very view that a person in its seat would, so it can't cheat."""
    if current_play(room) is None or room.pause:
        return {}
    public = view.public_view(room)
    views = {bot: view.whole_view(room, public, view.private_view(room, bot)) for bot in bots}
    return {bot: move for bot in bots if (move := next_move(views[bot], bot))}


def _due(room: AnyRoom, move: Plan, moment: Moment) -> int:
    """A bot that makes up its mind late still acts before the time is up."""
    assert room.play is not None
    left = room.play.timers.get(DEADLINE, moment.now + 2 * move.delay_ms) - moment.now
    return moment.now + max(1, move.delay_ms if move.delay_ms < left else left // 2)
