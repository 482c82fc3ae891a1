"""Opening what an earlier release stored, even while it still runs on the same store."""

from typing import NamedTuple

from msgspec import json, msgpack
from msgspec.structs import replace

from tapage_protocol.v1.scalars import Millis
from tapage_server.rooms.room import FORMAT, AnyRoom, room_type, rules
from tapage_server.store.contract import Job

OLD_WEBHOOKS = "webhooks"
"""The queue where earlier releases keep whole bodies. They would fail on our jobs."""


class OldWebhook(NamedTuple):
    type: str
    code: str
    result_id: str | None
    queued_at: Millis
    failures: int


def read_whole(game: str, state: bytes) -> AnyRoom:
    """A room of format 1 or 2, which held it as one value.

    It keeps its format until its next commit, which therefore replaces every part.
    """
    room: AnyRoom = msgpack.decode(state, type=room_type(game))
    settings = replace(room.settings, capacity=rules(room).max_players)
    return replace(room, settings=settings, has_results=room.result is not None)


def upgraded(room: AnyRoom) -> AnyRoom:
    return room if room.format == FORMAT else replace(room, format=FORMAT)


def read_old_webhook(job: Job) -> OldWebhook:
    old = msgpack.decode(job.payload)
    body = json.decode(old["body"])
    result_id = body["data"].get("result", {}).get("id")
    return OldWebhook(body["type"], body["data"]["room"], result_id, old["since"], old["failures"])


def renamed(name: str) -> str:
    """The name under which we write a queue or an index that earlier releases have too.

    They would store again whatever it led them to, less the fields that they don't know. So they
    never see ours, and we read both.
    """
    return f"{name}:3"
