"""A page whose seat or room is gone says what happened and who did it, however often it reloads."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.backend import TICKET_SECRET, bearer, ticket
from testkit.proxy import Proxy
from tests.web.pages import check_page, hold_toasts, open_page, send
from tests.web.party import PHONE, code_on, create, doze, join

KEY = "k" * 32
CALL = """([path, method, headers, body]) =>
  fetch(path, {method, headers, body: body && JSON.stringify(body)}).then(reply => reply.ok)"""


@pytest.fixture
async def server():
    config = Config(port=0, no_rate_limits=True, api_key=KEY, ticket_secret=TICKET_SECRET)
    async with Server(config) as server:
        yield server


@pytest.fixture
async def ana(browser, server):
    return await create(browser, server.port, "devine_tete", "Ana", reduced_motion="reduce")


async def operate(page, method, path, body=None):
    headers = bearer(KEY) | {"Content-Type": "application/json"}
    assert await page.evaluate(CALL, [f"/api/rooms/{path}", method, headers, body])


async def reads_for_good(page, *texts):
    for reloads in (False, True, True):
        if reloads:
            await page.reload()
        for text in texts:
            await expect(page.locator(".entrance")).to_contain_text(text)
    await check_page(page)


async def test_a_closed_room_gives_the_operators_reason_and_the_recaps(browser, server, ana):
    code = await code_on(ana)
    bob = await join(browser, server.port, code, "Bob", locale="fr")
    watcher = await open_page(browser, server.port, f"/#{code}/watch")
    await watcher.locator(".lobby").wait_for()
    for command in ("start_game", "end_game"):
        await send(ana, command)
    wake = await doze(bob, ana, "Bob")
    await operate(ana, "DELETE", f"{code}?reason=<b>Closing time</b>")
    for page in (ana, watcher):
        await reads_for_good(
            page, "The server’s operator closed it.", "<b>Closing time</b>", "Recap"
        )
    await wake()
    await reads_for_good(bob, "L’administration du serveur l’a fermé.", "Closing time")
    await bob.goto(await bob.get_by_role("link", name="Récap").get_attribute("href"))
    await expect(bob.locator(".rank")).to_have_count(2)


async def test_an_operators_kick_isnt_blamed_on_the_host(browser, server, ana):
    code = await code_on(ana)
    bob = await join(browser, server.port, code, "Bob")
    await hold_toasts(ana)
    await send(ana, "start_game")
    await operate(ana, "POST", f"{code}/commands", {"type": "kick_player", "player": "p2"})
    await expect(ana.locator(".toast")).to_contain_text("The server’s operator removed Bob.")
    await expect(ana.locator(".seat", has_text="Bob")).to_contain_text("removed")
    await reads_for_good(bob, "The server’s operator took back your seat.")


async def test_a_phone_that_reconnects_learns_that_its_seat_was_handed_over(browser, server, ana):
    async with Proxy(server.url) as proxy:
        port = int(proxy.url.rpartition(":")[2].split("/")[0])
        bob = await join(browser, port, await code_on(ana), "Bob", outages=True)
        proxy.refuse()
        proxy.cut()
        await expect(ana.locator(".person", has_text="Bob")).to_contain_text("offline")
        await send(ana, "reissue_seat", player="p2")
        proxy.accept()
        await reads_for_good(bob, "Your seat was handed over", "The host gave it to another device")


async def test_a_ticket_takes_a_lent_seat_back_and_a_substitute_is_marked(browser, server, ana):
    link = f"/#ticket={ticket(await code_on(ana), 'user-1', 'Alex')}"
    alex = await open_page(browser, server.port, link, **PHONE)
    await alex.locator(".lobby").wait_for()
    await send(ana, "start_game", first="p1")
    wake = await doze(alex, ana, "Alex")
    await send(ana, "add_bot", seat="p2")
    await wake()
    await alex.get_by_role("button", name="Take my seat back").click()
    await expect(alex.locator(".seat", has_text="Alex")).to_contain_text("you")

    await doze(alex, ana, "Alex")
    async with Client(server.url) as client:
        await client.rejoin_room((await send(ana, "reissue_seat", player="p3"))["token"])
        await send(ana, "end_game")
    await expect(ana.locator(".rank", has_text="Alex")).to_contain_text("substitute")
