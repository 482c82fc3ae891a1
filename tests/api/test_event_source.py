"""What a real browser's `EventSource` lives through, and what it is told."""

from testkit.bare import seat
from testkit.redis import RedisServer
from testkit.waiting import until
from tests.api.event_source import Follower
from tests.api.test_by_key import key_of


def site(server):
    return f"http://127.0.0.1:{server.port}"


async def test_it_outlives_an_outage_of_the_store_and_learns_why_its_room_ends(
    backend, server, browser, dial
):
    with RedisServer("--appendonly", "yes", "--appendfsync", "always") as redis:
        api = await backend(redis=redis.url)
        (host,) = await seat(dial, [api.ws], 1)
        url = f"{site(api.server)}/api/events?key={await key_of(host, 'overlay')}"
        redis.kill()
        follower = await Follower.open(browser, site(server), url)
        for _ in range(2):
            await follower.hears(name="refused", code="unavailable")
        redis.start()
        await follower.hears(name="message", type="welcome")
        await api.delete(f"/api/rooms/{host.view['code']}", params={"reason": "Good night"})
        await follower.hears(name="closed", code=4002, reason="Good night")
        await until(lambda: follower.page.evaluate("source.readyState === EventSource.CLOSED"))


async def test_it_waits_for_a_free_connection(backend, server, browser, dial):
    api = await backend(max_connections_per_address=1)
    (host,) = await seat(dial, [api.ws], 1)
    url = f"{site(api.server)}/api/events?key={await key_of(host, 'overlay')}"
    follower = await Follower.open(browser, site(server), url)
    await follower.hears(name="refused", code="rate_limited")
    await host.socket.close()
    await follower.hears(name="message", type="welcome")


async def test_a_polyfills_headers_pass_the_preflight_and_retry_after_can_be_read(
    backend, server, browser, dial
):
    api = await backend(failed_joins_per_minute=1)
    (host,) = await seat(dial, [api.ws], 1)
    page = await browser.new_page()
    await page.goto(f"{site(server)}/healthz")
    ask = """async url => {
      const headers = {
        "Cache-Control": "no-cache", "X-Requested-With": "XMLHttpRequest", "Last-Event-Id": "1",
      };
      const reply = await fetch(url, { headers });
      return [reply.status, reply.headers.has("Retry-After")];
    }"""
    keys = (await key_of(host, "overlay"), "wrong", "wrong")
    replies = [await page.evaluate(ask, f"{site(api.server)}/api/events?key={key}") for key in keys]
    assert replies == [[200, False], [401, False], [429, True]]
