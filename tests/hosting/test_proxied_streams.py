"""Server-sent events behind the shipped proxy."""

import ssl

import httpx
import pytest

from testkit.bare import seat
from testkit.process import ServerProcess
from testkit.waiting import until
from tests.api.event_source import Follower
from tests.hosting.caddy import Caddy


@pytest.fixture
async def site(path, tmp_path, dial):
    with (
        ServerProcess("--data", tmp_path / "data") as node,
        Caddy(path, tmp_path, [node], "") as proxy,
    ):
        await until(lambda: proxy.status("/readyz") == 200)
        (host,) = await seat(dial, [node.url], 1)
        key = (await host.do("create_key", scope="overlay"))["key"]
        yield node, proxy, f"https://127.0.0.1:{proxy.port}/api/events?key={key}"


def visitor(proxy):
    trust = ssl.create_default_context(cafile=proxy.authority)
    address = f"https://127.0.0.1:{proxy.port}"
    return httpx.AsyncClient(base_url=address, verify=trust, trust_env=False, timeout=10)


async def test_a_head_of_the_stream_holds_up_no_other_visitor(site):
    _, proxy, stream = site
    async with visitor(proxy) as one, visitor(proxy) as other:
        for _ in range(5):
            assert (await one.head(stream)).status_code == 200
            assert (await other.get("/healthz")).text == "ok\n"


async def test_a_browsers_stream_comes_back_with_its_server(site, server, browser):
    node, proxy, stream = site
    follower = await Follower.open(browser, f"http://127.0.0.1:{server.port}", stream)
    await follower.hears(name="message", type="welcome")
    node.kill()
    for _ in range(2):  # The stream breaks, and then the proxy finds no server.
        await follower.hears(name="error")
    async with visitor(proxy) as other:
        assert (await other.get("/api/notice")).status_code in (502, 503)
    node.start()
    await follower.hears(name="message", type="welcome")
