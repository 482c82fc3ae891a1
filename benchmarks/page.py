"""How long a guest waits for the page on a slow mobile link, against the latest release."""

import asyncio
from statistics import median
from typing import Any, NamedTuple

from playwright.async_api import Browser, Page, async_playwright

from tapage_sdk import Client
from tapage_server.api import bundles
from testkit import released
from testkit.chromium import LAN_HOST, launch
from testkit.process import ServerProcess

RUNS = 3
SLOW_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# The page notes the instant itself, so that no time of this process is counted.
NOTE_WHEN_READY = """window.ready = new Promise(resolve =>
  new MutationObserver(() => document.querySelector(%r) && resolve(performance.now()))
    .observe(document, { childList: true, subtree: true }))"""


class Row(NamedTuple):
    visit: str
    seconds: float
    released_seconds: float
    ratio: float
    """The median of each pair's."""


async def new_phone(browser: Browser, ready: str) -> Page:
    """With an empty cache. `ready` is a selector that matches once the page works."""
    page = await browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True)
    await page.add_init_script(NOTE_WHEN_READY % ready)
    return page


async def slow_down(page: Page) -> None:
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", SLOW_LINK)


async def seconds_until_ready(page: Page) -> float:
    return float(await page.evaluate("ready")) / 1000


async def two_visits(browser: Browser, address: str, ready: str) -> list[float]:
    async with await new_phone(browser, ready) as page:
        await slow_down(page)
        seconds = []
        for _ in range(2):
            await page.goto(address)
            seconds.append(await seconds_until_ready(page))
            await page.wait_for_load_state("networkidle")
            await page.goto("about:blank")
        return seconds


async def reload_in_a_vote(browser: Browser, client: Client, home: str) -> float:
    """Until a voter has the ballot again."""
    host = await client.create_room("poing", name="Ana", settings={"vote_ms": 120_000})
    others = {seat.you: seat for seat in (host, await client.join_room(host.code, "Bob"))}
    async with await new_phone(browser, "[data-phase=voting] .dock button") as page:
        await page.goto(f"{home}#{host.code}")
        await page.locator("[name=name]").fill("Cleo")
        await page.locator("form .primary:not([data-settling])").click()
        await page.locator(".room").wait_for()
        await host.start_game()
        # The first player is drawn, and the page's must be a voter.
        while host.view.active not in others:
            await host.end_game()
            await host.start_game()
        proposer = others[host.view.active]
        await proposer.wait_for(lambda view: view.step == host.view.step)
        await proposer.send({"type": "propose", "text": "a kettle"})
        await page.evaluate("ready")
        await slow_down(page)
        await page.reload()
        return await seconds_until_ready(page)


async def visits(browser: Browser, server: Any) -> dict[str, float]:
    home = f"http://{LAN_HOST}:{server.port}/"
    seconds: dict[str, float] = {}
    async with Client(server.url) as client:
        code = (await client.create_room("poing", name="Ana")).code
        for screen, address, ready in (
            ("home screen", home, "a.game"),
            ("join form", f"{home}#{code}", "[name=name]"),
        ):
            first, later = await two_visits(browser, address, ready)
            seconds |= {f"First visit, {screen}": first, f"Later visit, {screen}": later}
        return seconds | {"Reload during a vote": await reload_in_a_vote(browser, client, home)}


async def measure() -> list[Row]:
    """The medians of three paired runs."""
    if bundles.current() is None:
        raise SystemExit("The pages' sources have changed since they were built: npm run bundle")
    with ServerProcess() as today, released.server() as before:
        async with async_playwright() as playwright, await launch(playwright) as browser:
            pairs = [
                (await visits(browser, today), await visits(browser, before)) for _ in range(RUNS)
            ]
    return [
        Row(
            visit,
            median(ours[visit] for ours, _ in pairs),
            median(theirs[visit] for _, theirs in pairs),
            median(ours[visit] / theirs[visit] for ours, theirs in pairs),
        )
        for visit in pairs[0][0]
    ]


def table(rows: list[Row]) -> str:
    head = [
        f"| At 150 ms and 1.6 Mbit/s | Today | `{released.LATEST}` | Ratio |",
        "| --- " * 4 + "|",
    ]
    line = "| {} | {:.2f} s | {:.2f} s | {:.2f} |"
    return "\n".join([*head, *(line.format(*row) for row in rows)])


if __name__ == "__main__":
    print(table(asyncio.run(measure())))
