"""Going from a text to banning its author, and moderating with no connection."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client, TapageError
from tests.web.pages import check_page, open_page
from tests.web.party import PHONE, code_on, create
from tests.web.stream import Show


class Link:
    """A page's connection, which a test cuts and mends."""

    async def open(self, page):
        self.is_up = True
        await page.route_web_socket("**/ws*", self._relay)
        await page.reload()
        return self

    async def _relay(self, socket):
        if self.is_up:
            self._socket = socket.connect_to_server()
        else:
            await socket.close()

    async def cut(self):
        self.is_up = False
        await self._socket.close()


async def test_a_moderator_bans_the_author_of_a_text_whose_name_is_hidden(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "devine_tete", turn_ms=600_000)
        host, malik, key = show.host, show.players[1], await show.key("moderator")
        await host.moderate(hold=True)
        await host.approve_aired()
        await host.start_game(first=malik.you)
        await show.who_may("ask")
        await malik.ask("Something rude")
        path = f"/moderate#key={key}"
        page = await open_page(browser, server.port, path, outages=True, **PHONE)
        link = await Link().open(page)
        await expect(page.locator(".held .typed")).to_have_text("Something rude🐸 Malik")
        await host.hide_text("Malik")
        await expect(page.locator(".held .typed")).to_have_text("Something rude🐸 M••• (5)")
        await check_page(page)

        await page.locator(".to-texts").click()
        row = page.locator("dialog .pending li")
        await row.locator(".hide").click()
        await expect(row.locator("bdi")).to_be_hidden()
        await row.locator(".to-author").click()
        await expect(page.locator("dialog h2")).to_have_text("🐸 M••• (5)")
        assert "Malik" not in await page.content()

        await link.cut()
        await expect(page.locator("dialog [role=alert]")).to_contain_text("Offline")
        await expect(page.locator("dialog .grave:disabled")).to_have_count(2)
        await expect(page.locator(".dock button").last).to_be_disabled()
        link.is_up = True
        await page.get_by_role("button", name="Ban", exact=True).click()
        await page.locator(".armed").click()
        await malik.wait_closed()
        assert malik.close_code == 4001
        await expect(page.locator("dialog")).to_contain_text("no longer in the room")
        await check_page(page)


async def test_the_host_bans_an_author_who_has_left(browser, server):
    async with Client(server.url) as client:
        host = await create(browser, server.port, "poing", "Ana")
        code, secret = await code_on(host), "the secret of a rude guest"
        await host.evaluate("tapage.app.room.createKey({ scope: 'overlay' })")
        bob = await client.join_room(code, "Something rude", secret=secret)
        await bob.leave_room()
        await host.get_by_label("Moderation").click()
        await host.locator("dialog .to-author", has_text="Something rude").click()
        await expect(host.locator("dialog")).to_contain_text("no longer in the room")
        await expect(host.locator("dialog .grave")).to_have_text(["Ban"])
        await check_page(host)
        await host.locator("dialog .grave").click()
        await host.locator(".armed").click()
        await expect(host.get_by_text("Banned from this room.").first).to_be_visible()
        with pytest.raises(TapageError, match="banned"):
            await client.join_room(code, "Bob", secret=secret)


async def test_an_outage_lets_no_tap_through_and_makes_no_text_look_hidden(browser, server):
    async with Client(server.url) as client:
        host = await create(browser, server.port, "devine_tete", "Ana", outages=True)
        link, code = await Link().open(host), await code_on(host)
        bob = await client.join_room(code, "Bob")
        await client.join_room(code, "Cy")
        await host.evaluate("first => tapage.app.room.startGame({ first })", bob.you)
        await bob.wait_for(lambda view: "ask" in view.actions)
        await bob.ask("Something rude")
        await host.get_by_label("Moderation").click()
        row = host.locator(".recent li")
        await expect(row.locator(".typed")).to_have_text("Something rude🐸 Bob")
        await host.evaluate("tapage.app.room.endGame()")
        await host.evaluate("tapage.app.room.changeGame({ game: 'poing' })")
        await host.keyboard.press("Escape")
        await host.get_by_label("Moderation").click()

        await link.cut()
        await expect(host.locator("dialog [role=alert]")).to_contain_text("Offline")
        await expect(host.locator("dialog button:enabled")).to_have_text(["✕"])
        await expect(row.locator("bdi")).to_be_visible()
        await check_page(host)
        link.is_up = True
        await expect(host.locator(".names .hide:enabled")).to_have_count(3)
        await expect(row.locator("> small")).to_have_text("No longer listed")

        await host.keyboard.press("Escape")
        await host.get_by_label("Menu").click()
        await link.cut()
        await expect(host.locator("dialog [role=alert]")).to_contain_text("Offline")
        await expect(host.locator("dialog .host button:enabled")).to_have_count(0)
