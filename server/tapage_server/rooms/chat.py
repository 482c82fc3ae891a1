"""The room's chat: who may post what. `moderation/chat_lines.py` says what is on air."""

from collections.abc import Sequence

from msgspec.structs import replace

from tapage_protocol.v1.commands import Say
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import ChatPosted
from tapage_protocol.v1.room import ChatLine
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import SPECTATOR, E, Moment
from tapage_server.moderation import chat_lines
from tapage_server.moderation import screening as moderation
from tapage_server.moderation.texts import Editor
from tapage_server.rooms.parts import changes
from tapage_server.rooms.room import AnyRoom, Member, admits_viewers, current_play, rules

WINDOW_MS = 10_000
LINES_PER_WINDOW = 5
"""Each line is an entry of the room's history, which must still reach over a dropped connection."""

CHAT_OFF = Objection(Reason.CHAT_OFF, "The host has turned the chat off.")
GIVES_AWAY = Objection(
    Reason.GIVES_AWAY, "That would give away a card or an answer which is hidden from someone."
)


def say(room: AnyRoom, member: Member, command: Say, moment: Moment) -> AnyRoom:
    if room.chat_off:
        raise CHAT_OFF.refused()
    _check_rate(room, member, moment.now)
    moderation.screen(room, command.text)
    if _gives_away(room, member, command.text):
        raise GIVES_AWAY.refused()
    if room.chat_aired_from is not None or admits_viewers(room):
        moderation.keep_code_off_air(room, command.text, member)
    moment.tell(ChatPosted(member.id, command.text))
    number = max(map(int, room.chat), default=0) + 1
    kept = {n: line for n, line in room.chat.items() if int(n) > number - chat_lines.KEPT}
    return replace(room, chat=kept | {str(number): ChatLine(member.id, command.text, moment.now)})


def is_chat(events: Sequence[object]) -> bool:
    """Whether a commit tells nothing else."""
    return len(events) == 1 and type(events[0]) is ChatPosted


def without_chat(events: Sequence[E]) -> tuple[E, ...]:
    return tuple([event for event in events if type(event) is not ChatPosted])


def _check_rate(room: AnyRoom, member: Member, now: Millis) -> None:
    """The lines themselves are the count, so it holds on every node and after a reconnection."""
    lately = [line for line in chat_lines.kept(room) if line.at > now - WINDOW_MS]
    theirs = [line for line in lately if line.player in (member.id, *member.former_ids)]
    # The room's own limit is for whoever keeps taking new seats.
    for who, lines, most in (
        ("You", theirs, LINES_PER_WINDOW),
        ("A room", lately, chat_lines.KEPT),
    ):
        if len(lines) >= most:
            message = f"{who} may post {most} lines in {WINDOW_MS // 1000} seconds."
            wait_ms = lines[-most].at + WINDOW_MS - now
            raise Refused("rate_limited", message, Reason.CHAT_RATE, wait_ms)


def _gives_away(room: AnyRoom, member: Member, text: str) -> bool:
    """The game is given only what the sender is shown, so its verdict can tell them nothing."""
    if (play := current_play(room)) is None:
        return False
    game = rules(room)
    secrets = changes(game.private_view(play, SPECTATOR), game.private_view(play, member.id))
    if mask := moderation.masker(room.screening, room.game, for_key=False):
        secrets = Editor(mask).of_fields(game.protocol.view, secrets)
    return bool(secrets) and game.gives_away(text, secrets, room.settings)
