"""Who is of the audience, and which viewer they are in its counts."""

from tapage_server.engine.scene import AUDIENCE, SPECTATOR
from tapage_server.rooms.room import AnyRoom, find
from tapage_server.runtime.broadcast.subscriber import Subscriber, Voter
from tapage_server.runtime.digest import digest


def voter_in(room: AnyRoom, subscriber: Subscriber) -> Voter | None:
    """Spectators are, and so is the bench. None for a player at the table, or any other key."""
    if subscriber.credential is not None:
        return subscriber.voter if subscriber.viewer in (SPECTATOR, AUDIENCE) else None
    member = find(room, subscriber.viewer)
    if member is None or member.name is None or member.playing:
        return None
    return digest(f"member {member.identity.hex()}")
