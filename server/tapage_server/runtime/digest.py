"""Naming a viewer, a key or a user the same way on every node, without giving them away."""

from hashlib import blake2s, sha256


def digest(text: str) -> bytes:
    return blake2s(text.encode(), digest_size=8).digest()


def user_digest(user: str) -> str:
    return sha256(user.encode()).hexdigest()[:32]
