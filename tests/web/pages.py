"""Opening our pages in a real browser, and the checks that every one of them must pass."""

import re
from pathlib import Path

from playwright.async_api import expect

from testkit.chromium import LAN_HOST

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
REFUSED = re.compile("WebSocket connection to|Failed to load resource: net::")
BROKEN_WORDS = r"""names => names.flatMap(({ firstChild: text }) =>
  [...text.data.matchAll(/\p{L}+/gu)].filter(({ 0: word, index }) => {
    const range = new Range()
    range.setStart(text, index)
    range.setEnd(text, index + word.length)
    return range.getClientRects().length > 1
  }).map(([word]) => word))"""
UNGUARDED = """addEventListener("DOMContentLoaded", () => {
  if (window.tapage?.tapGuard) tapage.tapGuard.settleMs = 0
})"""
# Puts the play page's idea of the server's clock forward.
SKIP_AHEAD = """ms => {
  const { prototype } = tapage.app.room.constructor, { now } = prototype
  prototype.now = function () { return now.call(this) + ms }
  tapage.change()
}"""
TARGETS = "button, input, textarea, select, summary, a[href]"
TOO_SMALL = """targets => targets
  .filter(one => one.offsetWidth > 0 && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map(one => one.outerHTML)"""

expect.set_options(timeout=30_000)


async def open_page(browser, port, path="/", *, outages=False, guarded=False, **options):
    """A page in a context of its own. `page.problems` gathers its console errors.

    With `outages`, those that Chromium itself logs for a refused connection are left out.
    A test taps faster than anyone could, so controls wait to settle only on a `guarded` page.
    """
    page = await (await browser.new_context(**options)).new_page()
    page.set_default_timeout(30_000)
    if not guarded:
        await page.context.add_init_script(UNGUARDED)
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(str(error)))

    def hear(said):
        if said.type == "error" and not (outages and REFUSED.match(said.text)):
            page.problems.append(said.text)

    page.on("console", hear)
    await page.goto(f"http://{LAN_HOST}:{port}{path}")
    return page


async def send(page, command, **fields):
    """Sends a command through the play page's own SDK client, once its view allows it."""
    return await page.evaluate(
        """async command => {
            const { room } = tapage.app;
            await new Promise(allowed =>
                room.subscribe(({ actions }) => actions.includes(command.type) && allowed()));
            return room.send(command);
        }""",
        {"type": command, **fields},
    )


async def settled(page):
    """Waits until every control takes input."""
    await expect(page.locator("[data-settling]")).to_have_count(0, timeout=15_000)


async def hold_toasts(page):
    """Until the play page reloads, no toast goes just because its time is up."""
    await page.evaluate("tapage.timing.toastMs = 6e5")


async def broken_names(page):
    """The words of players' names that are split over two lines."""
    return await page.locator(".who bdi").evaluate_all(BROKEN_WORDS)


async def check_page(page):
    """No console error, needless scrolling, target under 44 px or serious axe-core finding."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text("utf-8"))
    options = {"preload": False, "resultTypes": ["violations"]}
    violations = await page.evaluate("async o => (await axe.run(o)).violations", options)
    serious = [
        (violation["id"], [(node["html"], node["failureSummary"]) for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if await page.locator(".room").count():
        assert await page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    if await page.evaluate("matchMedia('(pointer: coarse)').matches"):
        assert await page.locator(TARGETS).evaluate_all(TOO_SMALL) == []
    assert page.problems == [], page.problems
