"""A friend moderates from a link, with no seat and no code."""

from playwright.async_api import expect

from tapage_sdk import Client
from testkit.memory import Gate
from tests.web.pages import check_page, hold_toasts, open_page
from tests.web.party import PHONE, create
from tests.web.stream import Show
from tests.web.test_streamer import copied


async def test_a_moderator_approves_hides_pauses_and_bans(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing")
        host, key = show.host, await show.key("moderator")
        on_air = await client.watch_room(key=await show.key())
        page = await open_page(browser, server.port, f"/moderate#key={key}", **PHONE)

        await page.locator(".to-texts").click()
        await page.get_by_role("switch", name="Approve before it airs").click()
        await page.locator("dialog .screened", has_text="Malik").locator(".approve").click()
        await page.locator("dialog .screened", has_text="Yuna").locator(".hide").click()
        await on_air.wait_for(lambda view: view.players[1].name == "Malik" != view.players[0].name)
        await host.wait_for(lambda view: view.players[2].name == "•••")
        await page.keyboard.press("Escape")

        await host.start_game()
        await page.get_by_role("button", name="Pause").click()
        await host.wait_for(lambda view: view.status == "paused")
        await page.get_by_role("button", name="Resume").click()
        await host.wait_for(lambda view: view.status == "playing")
        await check_page(page)
        assert host.code not in await page.content()

        await page.locator(".to-players").click()
        await expect(page.locator(".person", has_text="Camille").locator("button")).to_have_count(0)
        await page.get_by_role("switch", name="Ban those I remove").click()
        ban = page.locator(".person", has_text="Gaston").locator("button").last
        await expect(ban).to_have_text("Ban")
        await ban.click()
        await page.locator(".armed").click()
        await show.players[3].wait_closed()
        assert show.players[3].close_code == 4001

        await page.goto(page.url.replace(key, await show.key()))
        await expect(page.get_by_role("alert")).to_contain_text("can only watch")


async def test_the_creator_copies_the_link_and_revokes_it(browser, server):
    host = await create(browser, server.port, "poing", "Ana")
    await host.locator(".to-streaming").click()
    link = await copied(host, "Copy moderator link")
    page = await open_page(browser, server.port, link[link.index("/moderate#") :], **PHONE)
    await expect(page.locator(".person")).to_contain_text("Ana")

    await host.locator(".for-moderator .grave").click()
    await host.locator(".armed").click()
    await expect(page.get_by_role("alert")).to_contain_text("no longer works")


async def test_an_approval_that_comes_after_a_hide_is_told_so(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing")
        await show.host.moderate(hold=True)
        key = await show.key("moderator")
        page = await open_page(browser, server.port, f"/moderate#key={key}", **PHONE)
        await expect(page.locator(".held")).to_contain_text("Camille")
        await hold_toasts(page)
        gate = Gate(server.node.services.store, "commit")
        hiding = await gate.holding(show.host.hide_text("Camille"))
        await page.locator(".held .approve").click()
        gate.open()
        await hiding
        await expect(page.locator(".toast")).to_contain_text("just been hidden")


async def test_a_creator_who_leaves_finds_the_room_again_and_revokes_its_link(browser, server):
    host = await create(browser, server.port, "poing", "Ana")
    await host.locator(".to-streaming").click()
    link = await copied(host, "Copy moderator link")
    page = await open_page(browser, server.port, link[link.index("/moderate#") :], **PHONE)
    await host.keyboard.press("Escape")
    await host.get_by_role("button", name="Menu").click()
    await host.get_by_role("button", name="Leave").click()
    await expect(host.locator("dialog")).to_contain_text("The room stays yours")
    await host.locator(".armed").click()
    await expect(page.locator(".person")).to_have_count(0)
    await host.reload()
    await host.locator(".return").first.click()
    await host.locator(".to-streaming").click()
    await host.locator(".for-moderator .grave").click()
    await host.locator(".armed").click()
    await expect(page.get_by_role("alert")).to_contain_text("no longer works")
