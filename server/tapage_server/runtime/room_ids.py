"""The id by which backends know a room."""

from hashlib import blake2s


def public_id(room_id: str) -> str:
    """A one-way hash of the stored id, which is half of each token and keys the other half."""
    return blake2s(room_id.encode(), digest_size=12, person=b"room_id").hexdigest()
