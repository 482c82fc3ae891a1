"""The overlay in a room of thirty, with a queue of viewers."""

from playwright.async_api import expect

from tapage_sdk import Client
from tests.web.stream import Show
from tests.web.test_overlay_fit import NAMES, expect_on_screen

THIRTY = [f"{name} {initial}" for initial in "ABCD" for name in NAMES][:30]


async def test_the_table_keeps_its_size_and_the_bench_is_listed_by_turn(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing", THIRTY, capacity=30)
        page = await show.page(browser, server.port, viewport={"width": 800, "height": 600})

        async def check(table, turns, benched):
            await expect(page.locator("#bench h3")).to_have_text(turns)
            await expect(page.locator("#bench bdi")).to_have_text(benched)
            await expect(page.locator("#bench h2")).to_contain_text("22 on the bench")
            await expect(page.locator(table)).to_have_count(8)
            await expect_on_screen(page)
            for edge in await page.locator(".edge").all():
                await expect(edge).to_have_css("transform", "none")

        await check(".seat", ["After 1 game", "After 2 games", "After 3 games"], THIRTY[8:])
        await show.host.start_game()
        await check(".seat", ["Next game"], THIRTY[8:16])
        await show.host.end_game()
        await check(".rank", ["Next game", "After 1 game", "After 2 games"], THIRTY[8:])
        assert page.problems == []


async def test_it_says_that_the_queue_is_open_and_how_many_wait(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing")
        page, key = await show.page(browser, server.port), await show.key("audience")
        await show.host.open_queue(True)
        await expect(page.locator("#queue")).to_have_text("🎟️The queue to play is open")
        for name in ("Zoé", "Noé"):
            await (await client.watch_room(key=key)).join_queue(name)
        await expect(page.locator("#queue b")).to_have_text("2 waiting")
        await page.reload()
        await expect(page.locator("#queue b")).to_have_text("2 waiting")
        await show.host.open_queue(False)
        await expect(page.locator("#queue")).to_be_hidden()
