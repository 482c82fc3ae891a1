"""A public site in this process, and strangers who come to it from addresses of their own."""

from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from unittest.mock import patch

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.rooms import public_table
from testkit.backend import API_KEY
from testkit.bare import Bare
from tests.web.pages import hold_toasts, open_page
from tests.web.party import PHONE
from tests.web.server_clock import ServerClock

# No table starts until a test says so, however slow the machine is.
PATIENT_MS = 99_000


class PublicSite:
    def __init__(self, browser, server, stack):
        self.browser, self.server, self._stack = browser, server, stack
        self.clock, self._numbers = ServerClock(server), count(1)

    def _headers(self, address=None):
        """The server takes loopback for its proxy, so it believes this."""
        return {"X-Forwarded-For": address or f"192.0.2.{next(self._numbers)}"}

    async def visitor(self, path="/", address=None, **options):
        options = PHONE | {"extra_http_headers": self._headers(address)} | options
        page = await open_page(self.browser, self.server.port, path, **options)
        await page.evaluate("Object.assign(window.tapage?.openTables ?? {}, { refreshMs: 200 })")
        return page

    async def player(self, name, **options):
        """A visitor who has typed this name and tapped "Play now"."""
        page = await self.visitor(**options)
        await page.locator("[name=name]").fill(name)
        await hold_toasts(page)
        await page.locator(".play-now").click()
        await page.locator(".room").wait_for()
        return page

    async def stranger(self, command, address=None, **fields):
        """Someone with no page, who has come in by this command."""
        bare = await Bare().open(self.server.url, additional_headers=self._headers(address))
        self._stack.push_async_callback(bare.socket.close)
        await bare.do(command, **fields)
        return bare

    async def table(self, name, game="poing", language="en", **options):
        """The first person at a new table, or the next at one that is there."""
        return await self.stranger("quick_play", name=name, game=game, language=language, **options)

    async def hosted(self, name, game="poing", **settings):
        """The host of a listed room, which is always a table of its own."""
        return await self.stranger(
            "create_room", name=name, game=game, settings=settings, listed=True
        )

    async def start(self):
        await self.clock.forward(PATIENT_MS)

    async def run_until(self, condition, step_ms=5000):
        """Puts the clock forward while nobody plays."""
        for _ in range(400):
            if await condition():
                return
            await self.clock.forward(step_ms)
        raise AssertionError("It never came to pass.")


@asynccontextmanager
async def public_site(browser, *, patient=True, **flags):
    flags = {"public": True, "api_key": API_KEY, "trusted_proxies": "127.0.0.1"} | flags
    async with AsyncExitStack() as stack:
        if patient:
            waits = dict.fromkeys(("WAIT_MS", "FULL_WAIT_MS"), PATIENT_MS)
            stack.enter_context(patch.multiple(public_table, **waits))
        server = await stack.enter_async_context(
            Server(Config(port=0, no_rate_limits=True, **flags))
        )
        yield PublicSite(browser, server, stack)
