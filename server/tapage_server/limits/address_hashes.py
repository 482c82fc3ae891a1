"""Keyed hashes of clients' addresses. Nothing else of an address is ever stored."""

import hmac
import secrets

from tapage_server.store.contract import Store

KEY_RECORD = "address_key"
KEY_TTL_MS = 10 * 365 * 24 * 3600 * 1000


class AddressHasher:
    """All nodes share its key: the API's, which the store never holds, or else a stored one."""

    def __init__(self, store: Store, api_key: str) -> None:
        self._store = store
        self._key = api_key.encode()

    async def open(self) -> None:
        if not self._key:
            drawn = secrets.token_bytes(32)
            await self._store.records.put(
                KEY_RECORD, drawn, KEY_TTL_MS, overwrite=False, even_if_full=True
            )
            self._key = await self._store.records.get(KEY_RECORD) or drawn

    def hash(self, address: str) -> str:
        return hmac.digest(self._key, f"address {address}".encode(), "sha256")[:16].hex()
