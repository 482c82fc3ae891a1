"""Telling a phone's on-screen keyboard from a window that is only short."""

from playwright.async_api import expect

from tests.web.pages import open_page
from tests.web.party import PHONE


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})
    await expect(page.locator("html")).to_have_css("--height", f"{height}px")
    return await page.locator(".cramped").count() == 1


async def test_only_a_keyboard_that_shrinks_the_window_cramps_the_page(browser, server):
    page = await open_page(browser, server.port, **PHONE)
    field = page.locator("[name=code]")
    await field.wait_for()
    assert not await resize(page, 360, 330)
    assert not await resize(page, 360, 640)

    await field.focus()
    assert not await resize(page, 640, 360)
    assert await resize(page, 640, 180)
    assert await resize(page, 360, 330)
    assert not await resize(page, 360, 640)


async def test_a_computer_s_window_is_never_taken_for_a_keyboard(browser, server):
    page = await open_page(browser, server.port, viewport={"width": 1280, "height": 720})
    await page.locator("[name=code]").focus()
    assert not await resize(page, 640, 360)
