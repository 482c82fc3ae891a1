"""What a closed room leaves behind for its members' tokens, since some phones were asleep."""

from msgspec import Struct, msgpack
from msgspec.structs import replace

from tapage_protocol.v1.room import Farewell
from tapage_server.rooms import departures
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.services import Services
from tapage_server.store.contract import ListPush

LIST = "farewell"


class _Note(Struct, frozen=True):
    token_hashes: list[bytes]
    farewell: Farewell


def append(room: AnyRoom, ttl_ms: int) -> ListPush:
    farewell = Farewell("closed", room.closed_by, room.close_reason, departures.recaps(room))
    note = _Note([member.token_hash for member in room.members if not member.left], farewell)
    return ListPush(LIST, msgpack.encode(note), ttl_ms, alone=True)


async def read(services: Services, room_id: str, token_hash: bytes) -> Farewell | None:
    for item in await services.store.read_list(room_id, LIST):
        note = msgpack.decode(item, type=_Note)
        if token_hash in note.token_hashes:
            archive = services.archive
            kept = [one for one in note.farewell.recaps if await archive.as_stored(one.id)]
            return replace(note.farewell, recaps=tuple(kept))
    return None
