"""What a commit stores besides its room: the game's log, the journal, and messages to deliver.

Nothing here takes effect unless the commit does.
"""

import logging
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tapage_protocol.v1.events import GameStarted
from tapage_server.engine.scene import Moment
from tapage_server.results import journal
from tapage_server.results.game_log import log_entry, log_name
from tapage_server.results.outbox import Message, Prepared, RecapDeletion
from tapage_server.rooms.projection import Projection
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.entry import farewells
from tapage_server.runtime.services import Services
from tapage_server.store.contract import ListPush, Version

_OF_A_MOVE = frozenset({"play", "tokens", "receipts", "bot_moves", "recent_texts", "screened"})

log = logging.getLogger(__name__)


class SideEffects(NamedTuple):
    appends: list[ListPush]
    messages: list[Prepared]
    milestones: list[str]
    """What the commit does, in the words of webhooks."""

    def finish(self, room: AnyRoom, services: Services) -> None:
        """Once the commit is stored."""
        for _, queue, job in self.messages:
            queue.run_soon(job)
        for milestone in self.milestones:
            match milestone:
                case "room_created":
                    log.info("Room %s opened, for %s.", room.id, room.game)
                case "room_closed":
                    log.info("Room %s closed.", room.id)
                case "game_started":
                    services.metrics.games_started.labels(room.game).inc()
                case "game_ended":
                    services.metrics.games_finished.labels(room.game).inc()


async def prepare(
    before: AnyRoom,
    previous: Version | None,
    room: AnyRoom,
    moment: Moment,
    projection: Projection,
    new_log: Sequence[bytes],
    services: Services,
) -> SideEffects:
    """For the commit from `before`, at version `previous`, to `room`."""
    archive, result, appends = services.archive, moment.result, []
    if record := room.record or before.record:
        name, ttl_ms = log_name(record.id), archive.ttl_ms if result else services.ttl_ms(room)
        if room.record or result:
            entries = (*new_log, log_entry(before, room, moment, projection))
            appends += [
                ListPush(name, e, ttl_ms, bool(new_log) and not n) for n, e in enumerate(entries)
            ]
        else:
            appends.append(ListPush(name, b"", 1, alone=True))  # The game goes on with no log.
    if services.tickets.secret:
        appends += journal.appends(before, room, moment, services.journal_ttl_ms)
    if _OF_A_MOVE.issuperset(projection.changed):
        return SideEffects(appends, [], [])
    if result or (room.has_results and "screening" in projection.changed):
        appends.append(archive.screening_append(room))
    if room.closed and not before.closed:
        appends.append(farewells.append(room, services.room_ttl_ms))

    happened = (
        ("room_created", previous is None),
        ("game_started", GameStarted() in moment.events),
        ("game_ended", result is not None),
        ("room_closed", room.closed and not before.closed),
    )
    effects = SideEffects(appends, [], [kind for kind, now in happened if now])
    for kind in effects.milestones:
        message = Message(
            secrets.token_hex(16),
            kind,
            moment.now,
            room.id,
            room.code,
            incarnation=room.incarnation,
        )
        if result and kind == "game_ended":
            message = replace(message, id=result.id, result=result, recap=room.past_games[-1].recap)
        elif not services.announces_rooms:
            continue
        effects.messages.append(await services.outbox.prepare(message, previous))
    if moment.deleted_recap:
        deletion = RecapDeletion(moment.deleted_recap, room.id)
        effects.messages.append(await archive.recap_deletions.prepare(deletion, previous))
    appends += [message.append for message in effects.messages]
    return effects
