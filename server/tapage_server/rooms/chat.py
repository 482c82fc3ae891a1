"""The room's chat: who may post what, and who reads it."""

from msgspec.structs import replace

from tapage_protocol.v1.commands import Say
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import ChatPosted
from tapage_protocol.v1.room import ChatLine
from tapage_server.engine.errors import Objection
from tapage_server.engine.scene import Moment
from tapage_server.moderation import screening as moderation
from tapage_server.rooms.room import AnyRoom, Member

LINES_KEPT = 20

CHAT_OFF = Objection(Reason.CHAT_OFF, "The host has turned the chat off.")


def say(room: AnyRoom, member: Member, command: Say, moment: Moment) -> AnyRoom:
    if room.chat_off:
        raise CHAT_OFF.refused()
    moderation.screen(room, command.text)
    moment.typed += ((member.id, command.text),)
    moment.tell(ChatPosted(member.id, command.text))
    line = ChatLine(member.id, command.text, moment.now)
    return replace(room, chat=(*room.chat, line)[-LINES_KEPT:])
