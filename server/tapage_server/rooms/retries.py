"""Safe retries: a seat's last accepted commands, remembered by their digests."""

from hashlib import blake2s

from msgspec import json
from msgspec.structs import replace

from tapage_protocol.v1.message import Command
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.rooms.room import AnyRoom, Receipt

KEPT = 8


_canonical = json.Encoder(order="deterministic").encode


def digest(command: Command) -> bytes:
    """The same for the same id and content, whatever the encoding that they came in."""
    return blake2s(_canonical(command), digest_size=8).digest()


def recall(room: AnyRoom, player: PlayerId, wanted: bytes) -> Receipt | None:
    for receipt in room.receipts.get(player, ()):
        if receipt.digest == wanted:
            return receipt
    return None


def forget(room: AnyRoom, player: PlayerId) -> AnyRoom:
    return replace(room, receipts={p: kept for p, kept in room.receipts.items() if p != player})


def remember(room: AnyRoom, player: PlayerId, receipt: Receipt) -> AnyRoom:
    kept = (*room.receipts.get(player, ())[1 - KEPT :], receipt)
    return replace(room, receipts={**room.receipts, player: kept})
