"""Seat tokens. A room stores only their hashes."""

import hashlib
import hmac
import re
from random import Random

_TOKEN = re.compile(r"([0-9a-f]{16})\.[0-9a-f]{32}")


def new_token(room_id: str, random: Random, secret: str | None = None) -> str:
    """A token names its room, so it outlasts the code. The same secret gives the same token."""
    return derived_token(room_id, secret) if secret else f"{room_id}.{random.randbytes(16).hex()}"


def derived_token(room_id: str, secret: str) -> str:
    return f"{room_id}.{hmac.digest(room_id.encode(), secret.encode(), 'sha256')[:16].hex()}"


def room_of(token: str) -> str | None:
    """The room that a token or a key is for."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None


def hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()[:16]


def hash_user(user: str) -> bytes:
    return hash_token(f"user {user}")


def new_room_id(random: Random, secret: str | None = None) -> str:
    """The same secret gives the same id, on any node."""
    return (hash_token(f"room {secret}")[:8] if secret else random.randbytes(8)).hex()
