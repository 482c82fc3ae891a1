"""Who a command's sender is in a room."""

from tapage_protocol.v1.commands import ReissueSeat
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.message import Command
from tapage_server.engine.errors import Refused
from tapage_server.engine.scene import MODERATOR, OPERATOR
from tapage_server.rooms import commands, keys, tokens
from tapage_server.rooms.host_commands import HOST_COMMANDS
from tapage_server.rooms.room import AnyRoom, Member, find
from tapage_server.runtime.broadcast.subscriber import Subscriber


def issued_token(room: AnyRoom, sender: Subscriber, command: Command, seq: int) -> str | None:
    """It is made from the sender's own, so that a retry gets it again though it is never stored."""
    if type(command) is not ReissueSeat or command.to is not None:
        return None
    return tokens.derived_token(room.id, f"{sender.token} {seq}")


def needs_the_queue(sender: Subscriber, command: Command) -> bool:
    if sender.viewer in (MODERATOR, OPERATOR):
        return type(command) in HOST_COMMANDS
    return sender.credential is None


def member_of(room: AnyRoom, sender: Subscriber) -> Member:
    if sender.viewer in (MODERATOR, OPERATOR):
        if sender.credential is not None and keys.admits(room, sender.credential) is None:
            raise keys.unknown_key()
        return commands.outsider(sender.viewer)
    member = find(room, sender.viewer)
    if member is None or not sender.present:
        raise Refused("unavailable", "This connection is being closed.", Reason.CLOSING)
    return member
