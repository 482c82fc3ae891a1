"""Safe retries: a seat's last accepted commands, remembered by their digests."""

from hashlib import blake2s

from msgspec import Raw, json, msgpack
from msgspec.structs import replace

from tapage_protocol.v1.message import Command
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.rooms.room import AnyRoom, Receipt

KEPT = 8

_NONE = Raw(msgpack.encode([]))

_canonical = json.Encoder(order="deterministic").encode
_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder(list[Receipt]).decode


def digest(command: Command) -> bytes:
    """The same for the same id and content, whatever the encoding that they came in."""
    return blake2s(_canonical(command), digest_size=8).digest()


def recall(room: AnyRoom, player: PlayerId, wanted: bytes) -> Receipt | None:
    kept = bytes(room.receipts.get(player, _NONE))
    if wanted not in kept:
        return None
    return next((receipt for receipt in _decode(kept) if receipt.digest == wanted), None)


def forget(room: AnyRoom, player: PlayerId) -> AnyRoom:
    return replace(room, receipts={p: kept for p, kept in room.receipts.items() if p != player})


def remember(room: AnyRoom, player: PlayerId, receipt: Receipt) -> AnyRoom:
    kept = [*_decode(room.receipts.get(player, _NONE))[1 - KEPT :], receipt]
    return replace(room, receipts={**room.receipts, player: Raw(_encode(kept))})
