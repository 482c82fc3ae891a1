"""On a node's PYTHONPATH, this plants a bug in each room whose first player is named after one."""

from tapage_server.rooms import commands, deadlines, view
from tapage_server.runtime import live_room


def plant(module, function, name, when):
    original = getattr(module, function)

    def sabotaged(room, *arguments):
        if room.members and room.members[0].name == name and when(room, *arguments):
            raise RuntimeError(f"A planted bug in {function}")
        return original(room, *arguments)

    setattr(module, function, sabotaged)


def is_due(room, moment):
    return (deadlines.next_deadline(room) or moment.now + 1) <= moment.now


plant(commands, "decide", "command", lambda room, seq, member, sent, at: sent.type == "lock_room")
plant(live_room, "fire_due", "deadline", is_due)
plant(view, "events_for", "projection", lambda room, *_: room.locked)
plant(view, "whole_view", "welcome", lambda room, *_: room.locked)
