"""Running a game's timer out when a test says so, however slow the machine is."""


class ServerClock:
    """The clock of a server in this process, which can be put forward."""

    def __init__(self, server):
        self._node, self._ahead = server.node, 0
        store = server.node.services.store
        self._real = store.now
        store.now = self.now = lambda: self._real() + self._ahead

    def stop(self):
        """From now on it only moves when it is put forward, so no bot plays."""
        stopped_at = self._real()
        self._real = lambda: stopped_at

    async def forward(self, ms):
        self._ahead += ms
        for live in self._node.rooms.values():
            live.reconciliation.request()
        await self._node.settle()
