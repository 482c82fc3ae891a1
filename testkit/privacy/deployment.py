"""Real servers on one store, their HTTP routes, and the backend that takes their webhooks."""

import asyncio
import json
import signal
import socket
import time
from contextlib import AsyncExitStack, contextmanager

import httpx

from testkit.backend import API_KEY, TICKET_SECRET, WebhookReceiver, bearer
from testkit.privacy.stores import STORES
from testkit.process import ServerProcess
from testkit.waiting import until

PATIENCE = 60
SLICE_SECONDS = 0.0003


class FlakyReceiver(WebhookReceiver):
    """While it is down it leaves each webhook waiting, and as it recovers it fails them all."""

    def __init__(self):
        super().__init__()
        self._up = asyncio.Event()
        self._up.set()
        self._unanswered = 0

    def go_down(self):
        self._up.clear()
        self.status = 503

    async def recover(self):
        self._up.set()
        await until(lambda: self.status == 200 or not self._unanswered)
        self.status = 200

    async def _answer(self, reader, writer):
        self._unanswered += 1
        await self._up.wait()
        await super()._answer(reader, writer)
        self._unanswered -= 1


class Deployment(AsyncExitStack):
    """Each request goes to a node that is drawn for it."""

    def __init__(self, store, random, variables):
        super().__init__()
        self._kind, self._random, self._variables = store, random, variables

    async def start(self):
        self.store = STORES[self._kind](self)
        self.receiver = await self.enter_async_context(FlakyReceiver())
        self.push_async_callback(self.receiver.recover)
        flags = (
            *("--api-key", API_KEY, "--ticket-secret", TICKET_SECRET, "--no-rate-limits"),
            *self.store.flags,
            *self.receiver.flags,
        )
        # An earlier release would refuse `--public`, and it ignores the variable.
        variables = {"NO_PROXY": "127.0.0.1", "TAPAGE_PUBLIC": "true"} | self._variables
        self.nodes = [ServerProcess(*flags, **variables) for _ in range(self.store.nodes)]
        await asyncio.gather(*(asyncio.to_thread(self.enter_context, node) for node in self.nodes))
        # No connection is kept, since its server may be killed.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = await self.enter_async_context(
            httpx.AsyncClient(timeout=PATIENCE, limits=limits, trust_env=False)
        )

    def any_node(self):
        return self._random.choice(self.nodes)

    async def request(self, method, route, key=API_KEY, node=None, **options):
        url = f"{(node or self.any_node()).http}/api/{route}"
        headers = bearer(key) if key else {}

        async def answered():
            response = await self.http.request(method, url, headers=headers, **options)
            return response.status_code != 503 and response

        return await until(answered, PATIENCE)

    async def get(self, route, **options):
        """The body, or None for a 404."""
        response = await self.request("GET", route, **options)
        return None if response.status_code == 404 else response.raise_for_status().json()

    async def delete(self, route):
        (await self.request("DELETE", route)).raise_for_status()

    async def first_event(self, key, after_seq):
        url, headers = f"{self.any_node().http}/api/events", {"Last-Event-ID": str(after_seq)}
        async with self.http.stream("GET", url, params={"key": key}, headers=headers) as response:
            async for line in response.raise_for_status().aiter_lines():
                if line.startswith("data:"):
                    return json.loads(line.removeprefix("data:"))
        raise AssertionError("The stream ended before its welcome.")

    async def restart(self, node):
        """kill -9. The jobs that it had taken are then due, as if their leases had run out."""
        node.kill()
        self.store.make_jobs_due()
        await asyncio.to_thread(node.start)

    async def drained(self, *queues):
        """The store's contents, at an instant when these queues are empty."""

        async def contents():
            found = await asyncio.to_thread(self.store.read)
            return found.queues.isdisjoint(queues) and found

        return await until(contents, 2 * PATIENCE)


@contextmanager
def frozen_delete(node, route):
    """Freeze the node, and leave it a request to find. Yields a test of whether it has answered."""

    def answered():
        try:
            status = link.recv(12, socket.MSG_PEEK | socket.MSG_DONTWAIT)
        except (BlockingIOError, ConnectionError):
            return False
        assert status in (b"", b"HTTP/1.1 200"), status
        return bool(status)

    node.process.send_signal(signal.SIGSTOP)
    with socket.create_connection(("127.0.0.1", node.port)) as link:
        head = f"DELETE /api/{route} HTTP/1.1\r\nHost: walk\r\nAuthorization: Bearer {API_KEY}"
        link.sendall(f"{head}\r\n\r\n".encode())
        yield answered


def run_briefly(node):
    """Let a frozen node take a few steps, so that a kill can fall between any two of its writes."""
    node.process.send_signal(signal.SIGCONT)
    time.sleep(SLICE_SECONDS)
    node.process.send_signal(signal.SIGSTOP)
