"""Keeping each seat's `connected` true to the connections that nodes really hold."""

from tapage_server.engine.scene import Moment
from tapage_server.rooms import seats
from tapage_server.rooms.room import AnyRoom, Member, is_stranger
from tapage_server.runtime.broadcast.broadcaster import Broadcaster
from tapage_server.runtime.services import Services


def people(room: AnyRoom) -> list[Member]:
    """The members who need a connection."""
    return [member for member in room.members if not (member.bot or member.left)]


def sync_presence(room: AnyRoom, moment: Moment, here: Broadcaster, services: Services) -> AnyRoom:
    """Mark this node's seats as connected or not, and those of dead nodes as disconnected."""
    if services.stopping:
        return room
    for member in people(room):
        link = member.link
        # No seat is kept for a stranger who can't come back.
        if is_stranger(room, member) and services.policy.covers(member.address.hex(), member.user):
            room = seats.expel(room, member, moment, "operator")
        elif here.holds(member.id, link):
            if not member.connected:
                room = seats.rejoin(room, member.token_hash, link, moment)
        elif link.node == services.node or link.node in services.leases.lapsed:
            room = seats.disconnect(room, member.id, link, moment)
    return room


def is_wrongly_disconnected(room: AnyRoom, here: Broadcaster) -> bool:
    """Whether another node has taken this one for dead, and marked one of its seats."""
    return any(not m.connected and here.holds(m.id, m.link) for m in people(room))
