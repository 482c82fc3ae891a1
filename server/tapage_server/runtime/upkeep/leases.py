"""Which nodes are alive. Each renews a lease, and the seats of one that stops are freed."""

import asyncio
from collections.abc import Collection

from tapage_server.store.contract import Store

LEASE_MS = 6000


class Leases:
    def __init__(self, store: Store, node: str) -> None:
        self.lapsed: set[str] = set()
        """The nodes that had no lease at either of the last two checks."""
        self._store = store
        self._node = node
        self._missing: set[str] = set()

    async def renew(self) -> None:
        await self._store.claim(_name(self._node), self._node, LEASE_MS)

    async def is_alive(self, node: str) -> bool:
        return node == self._node or await self._store.holder(_name(node)) is not None

    async def check(self, nodes: Collection[str]) -> None:
        holders = await asyncio.gather(*(self._store.holder(_name(node)) for node in nodes))
        missing = {node for node, holder in zip(nodes, holders, strict=True) if holder is None}
        # After an outage of the store every lease has run out, so each node gets time to renew.
        self.lapsed, self._missing = missing & self._missing, missing

    def forget(self) -> None:
        self.lapsed, self._missing = set(), set()


def _name(node: str) -> str:
    return f"node:{node}"
