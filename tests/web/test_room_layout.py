"""Around a game, a place has one meaning, and nothing hides what a player needs to read."""

import pytest
from playwright.async_api import expect

from tests.web.dock_changes import game_on_a_phone
from tests.web.pages import check_page, hold_toasts, send
from tests.web.party import code_on, create, enter, join
from tests.web.test_places import BOXES, EDGES, SIZES, overlap, resize


async def edges(page, selector):
    return await page.locator(selector).first.evaluate(EDGES)


async def test_whoever_left_and_came_back_is_listed_once_and_gets_their_seat(browser, server):
    ana = await create(browser, server.port, "devine_tete", "Ana", reduced_motion="reduce")
    code = await code_on(ana)
    _, cleo = [await join(browser, server.port, code, name) for name in ("Bob", "Cléo")]
    await hold_toasts(ana)
    await send(ana, "start_game")
    await cleo.get_by_label("Menu").tap()
    await cleo.get_by_text("Leave the room").tap()
    await cleo.locator(".armed").tap()
    await cleo.get_by_label("Room code").wait_for()
    await cleo.goto(ana.url)
    await enter(cleo, name="Cléo")
    await expect(cleo.locator(".dock")).to_contain_text("ask the host")
    await expect(cleo.locator(".seat bdi")).to_have_text(["Ana", "Bob", "Cléo"])
    await expect(ana.locator(".toast")).to_contain_text("Cléo is back")
    await ana.get_by_label("Menu").tap()
    await ana.get_by_role("button", name="Give it back").tap()
    await expect(cleo.locator(".places")).to_be_visible()
    await expect(cleo.locator(".seat.absent")).to_have_count(0)


async def test_play_again_takes_a_second_press_where_the_game_had_no_control(browser, dial):
    async with game_on_a_phone(browser, dial, reduced_motion="reduce") as game:
        page, held = game.page, {}
        await game.open("devine_tete", first="p2")
        await game.me.do("start_game")
        await game.players[1].do("guess", text="Nobody at all")
        await page.locator(".first-press").tap()
        await page.locator(".second-press").wait_for()
        for size in SIZES:
            await resize(page, *size)
            held[size] = [box for _, box in await page.evaluate(BOXES)]
        await game.me.do("end_game")
        await page.get_by_role("button", name="Play again").tap()
        assert (await game.view())["status"] == "finished"
        for size in SIZES:
            await resize(page, *size)
            second = await edges(page, ".second-press .armed")
            assert not any(overlap(second, box) for box in held[size])
        await page.get_by_role("button", name="Yes, start now").tap()
        await expect(page.locator(".stage")).to_be_visible()


@pytest.mark.parametrize("name", ["Ana", None], ids=["phone", "television"])
async def test_start_never_takes_the_place_of_add_a_bot(browser, server, name):
    narrow = {"viewport": {"width": 320, "height": 568}} if name else {}
    host = await create(browser, server.port, "poing", name, locale="fr", **narrow)
    first = await edges(host, ".dock .launch")
    for seated in range(2 if name else 1, 9):
        await host.mouse.click((first[0] + first[2]) / 2, (first[1] + first[3]) / 2)
        await expect(host.locator(".people bdi")).to_have_count(seated)
        # A command isn't sent again until its reply has come.
        await send(host, "lock_room", locked=False)
    assert not overlap(first, await edges(host, ".dock .primary"))
    await check_page(host)


async def test_enter_counts_in_a_sheet_that_has_only_just_opened(browser, server):
    ana = await create(browser, server.port, "poing", "Ana")
    await ana.evaluate("tapage.tapGuard.settleMs = 6e5")
    await ana.get_by_text("Change my name").press("Enter")
    await ana.locator("[name=new_name]").fill("Anna")
    await expect(ana.locator("dialog .primary")).to_have_attribute("data-settling", "")
    await ana.keyboard.press("Enter")
    await expect(ana.locator(".people bdi")).to_have_text("Anna")


async def test_a_crowded_phone_stays_readable(browser, dial):
    async with game_on_a_phone(browser, dial, reduced_motion="reduce") as game:
        page = game.page
        await game.open("poing", count=8)
        await hold_toasts(page)
        await game.me.do("start_game")
        for guest in game.players[-3:]:
            await guest.do("leave_room")
        await game.me.do("add_bot", seat=guest.you)
        await expect(page.locator(".toast")).to_contain_text("A bot now plays")
        for size in SIZES:
            await resize(page, *size)
            await game.view()
            await page.evaluate("new Promise(requestAnimationFrame)")
            assert not overlap(await edges(page, ".toast"), await edges(page, ".headline h1"))
            you = page.locator(".seat small").first
            assert await you.evaluate("one => one.scrollWidth <= one.clientWidth")
        await page.locator(".seat bdi").first.dblclick()
        assert await page.evaluate("getSelection().toString()") == ""
        await page.get_by_label("Menu").tap()
        await page.locator("dialog .host").wait_for()
        arrow = "one => getComputedStyle(one, '::after').position"
        assert await page.locator("dialog").evaluate(arrow) == "sticky"
