from contextlib import AsyncExitStack
from types import SimpleNamespace

import httpx
import pytest

from testkit.backend import API_KEY, TICKET_SECRET, WEBHOOK_SECRET, WebhookReceiver
from testkit.waiting import until
from tests.gateway.conftest import serve

__all__ = ["serve"]

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.results.webhooks import sender as webhooks
from tapage_server.store.memory import MemoryStore


@pytest.fixture
async def backend():
    """Opens a server that has the API, and gives an HTTP client of it that holds the key."""
    async with AsyncExitStack() as stack:

        async def backend(store=None, **settings):
            config = Config(port=0, api_key=API_KEY, ticket_secret=TICKET_SECRET, **settings)
            server = await stack.enter_async_context(Server(config, store))
            client = httpx.AsyncClient(
                base_url=f"http://127.0.0.1:{server.port}",
                headers={"Authorization": f"Bearer {API_KEY}"},
                trust_env=False,
                timeout=20,
            )
            client.server, client.ws = server, server.url
            return await stack.enter_async_context(client)

        yield backend


@pytest.fixture
async def api(backend):
    return await backend()


@pytest.fixture
async def receiver():
    async with WebhookReceiver() as receiver:
        yield receiver


@pytest.fixture
def clock():
    """It stands still until a test moves it."""
    return SimpleNamespace(now=1_800_000_000_000)


@pytest.fixture
def hooked(backend, receiver, clock, monkeypatch):
    """Opens servers that send webhooks, and share one memory store on that clock."""
    monkeypatch.setattr(webhooks, "POLL_SECONDS", 0.01)
    store = MemoryStore(lambda: clock.now)

    def hooked(**settings):
        hooks = {"webhook_url": receiver.url, "webhook_secret": WEBHOOK_SECRET}
        return backend(store.peer(), **hooks | settings)

    return hooked


@pytest.fixture
def rounds(monkeypatch):
    """Waits until a server has looked at its queues again and again, to show that none is due."""

    async def rounds(api):
        jobs, asked = api.server.node.services.store.jobs, []
        count = jobs.count
        with monkeypatch.context() as patch:
            patch.setattr(jobs, "count", lambda queue: asked.append(queue) or count(queue))
            await until(lambda: len(asked) > 10)

    return rounds


@pytest.fixture
async def nodes(backend):
    """Two nodes, on one memory store."""
    first = await backend()
    return first, await backend(store=first.server.node.services.store.peer())
