"""Rooms' passwords. The store holds only their hashes."""

import asyncio
import hashlib
import hmac
import secrets
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Refused
from tapage_server.engine.folding import normalize

# One thread: a flood of passwords then costs one core and 16 MiB at most, and never the loop.
_hasher = ThreadPoolExecutor(max_workers=1, thread_name_prefix="scrypt")

REMEMBERED = 1024
_memory_key = secrets.token_bytes(32)
_right_passwords: OrderedDict[bytes, None] = OrderedDict()
"""Keyed digests of passwords found right, so that a crowd costs one hash. `_hasher` writes it."""


async def hash_password(password: str | None) -> str | None:
    if not password:
        return None
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_hasher, _scrypt, password, secrets.token_hex(8))


async def check_password(password: str | None, expected: str | None) -> None:
    if expected is None:
        return
    if not password:
        raise Refused("wrong_password", "This room needs a `password`.", Reason.PASSWORD_REQUIRED)
    digest = hmac.digest(_memory_key, expected.encode() + _typed(password), "sha256")
    if digest in _right_passwords:
        return  # Without waiting for the thread, behind other people's wrong guesses.
    loop = asyncio.get_running_loop()
    if not await loop.run_in_executor(_hasher, _is_right, password, expected, digest):
        raise Refused("wrong_password", "That isn't this room's password.")


def _is_right(password: str, expected: str, digest: bytes) -> bool:
    if digest not in _right_passwords:
        _, salt, _ = expected.split("$")
        if not hmac.compare_digest(_scrypt(password, salt), expected):
            return False
        _right_passwords[digest] = None
        if len(_right_passwords) > REMEMBERED:
            _right_passwords.popitem(last=False)
    return True


def _typed(password: str) -> bytes:
    """A phone may write an accent its own way, and add a space after a word."""
    return normalize("NFKC", password).strip().encode()


def _scrypt(password: str, salt: str) -> str:
    digest = hashlib.scrypt(_typed(password), salt=salt.encode(), n=2**14, r=8, p=1, dklen=16)
    return f"scrypt${salt}${digest.hex()}"
