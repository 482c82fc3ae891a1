"""Handing what a node has worked out from one state of a room on to the next.

A state that was decoded has no verdicts on its texts and no index of them. Without this, each
commit by another node would have all of them studied again.
"""

from msgspec.structs import replace

from tapage_server.engine.text_log import TextLog
from tapage_server.moderation import screening as moderation
from tapage_server.rooms.room import AnyRoom, rules


def carry_over(before: AnyRoom, room: AnyRoom) -> AnyRoom:
    """A room equal to `room`, that remembers what `before` did."""
    if room.screening is not before.screening:
        room = replace(room, screening=moderation.succeeding(before.screening, room.screening))
    if (play := room.play) is None:
        return room
    for name in rules(room).text_logs:
        if (texts := getattr(play, name)) and not isinstance(texts, TextLog):
            earlier = TextLog.of(getattr(before.play, name, ()))
            play = replace(play, **{name: earlier.followed_by(texts)})
    return room if play is room.play else replace(room, play=play)
