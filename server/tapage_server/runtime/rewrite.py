"""What a commit that erases or deletes something replaces, besides the room's state."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis
from tapage_server.moderation.texts import TextWalk
from tapage_server.runtime.codec import History, encode


class Rewrite(NamedTuple):
    history: Sequence[tuple[int, bytes]] = ()
    """Entries, by `seq`."""
    log: Sequence[bytes] = ()
    """The whole log of the game in progress, if it changes."""


def rewritten_history(
    history: History, walk_at: Callable[[Millis], TextWalk]
) -> list[tuple[int, bytes]]:
    """The entries that change. One that holds a later release's event is emptied, to be safe."""
    changed = []
    for entry in history:
        walk, told = walk_at(entry.at), (*entry.events, *(s.event for s in entry.secrets))
        if all(isinstance(event, Event) for event in told):
            secrets = tuple(replace(one, event=walk.of(one.event)) for one in entry.secrets)
            after = replace(entry, events=walk.of(entry.events), secrets=secrets)
        else:
            after = replace(entry, events=(), secrets=())
        if after != entry:
            changed.append((entry.seq, encode(after)))
    return changed
