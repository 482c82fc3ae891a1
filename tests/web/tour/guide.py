"""What every leg of the tour has: pages in one language, and stops at the screens they show."""

from tests.web.pages import open_page, send
from tests.web.party import PHONE, TELEVISION, code_on, create, join

NAMES = ("Camille", "Marie-Charlotte", "Malik")
MORE_NAMES = ("Yuna", "Gaston", "Jean-Baptiste de La Tour", "عبد الرحمن", "Zoé")
# Long enough that no clock runs out, and with two digits like the real ones.
PATIENT_MS = 99_000
KEYBOARD_UP = {"width": 360, "height": 330}
MENU, RULES = ".bar .round:last-child", ".bar .round:nth-last-child(2)"


class Guide:
    def __init__(self, browser, server, client, language, visit):
        """`visit(label, page)` is awaited at each stop."""
        self.browser, self.server, self.client = browser, server, client
        self.language, self._visit = language, visit
        self._options = {"locale": language, "reduced_motion": "reduce"}

    def pick(self, english, french):
        return french if self.language == "fr" else english

    async def stop(self, label, page, proof, *, scroll=False, toast=False):
        """Waits for `proof`, a selector that only this screen matches."""
        await page.locator(proof).first.wait_for()
        if scroll:
            await page.locator(proof).first.evaluate("part => part.scrollIntoView()")
        if not toast:
            await page.evaluate("tapage.change({ toasts: [] })")
        await self._visit(label, page)

    async def stop_with_keyboard(self, label, page, proof):
        await page.locator(f"{proof} :is(input, textarea)").first.focus()
        await page.set_viewport_size(KEYBOARD_UP)
        await self.stop(label, page, f".cramped {proof}")
        await page.set_viewport_size(PHONE["viewport"])

    async def sheet(self, label, page, opener, proof):
        await page.locator(opener).click()
        await self.stop(label, page, f"dialog {proof}")
        await close_sheet(page)

    async def phone(self, path="/", port=None, **options):
        options |= PHONE | self._options
        return await open_page(self.browser, port or self.server.port, path, **options)

    async def television(self, path="/"):
        return await open_page(self.browser, self.server.port, path, **TELEVISION | self._options)

    async def host(self, game, name=None):
        return await create(self.browser, self.server.port, game, name, **self._options)

    async def guest(self, code, name):
        return await join(self.browser, self.server.port, code, name, **self._options)

    async def table(self, game, **settings):
        """A television that hosts, and three phones."""
        television = await self.host(game)
        await send(television, "configure", settings=settings)
        code = await code_on(television)
        return television, [await self.guest(code, name) for name in NAMES]

    async def seat(self, page, names):
        """Players with no page, in the room that this one shows."""
        code = await code_on(page)
        return [await self.client.join_room(code, name) for name in names]


async def close_sheet(page):
    await page.locator("dialog .top button").click()
    await page.locator("dialog").wait_for(state="detached")
