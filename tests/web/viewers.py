"""Viewers who queue for a seat, on a page or on the Python SDK."""

from playwright.async_api import expect

from tests.web.pages import send


async def audience_key(host):
    """Of the room that this play page hosts."""
    return (await send(host, "create_key", scope="audience"))["key"]


async def ask_for_a_place(page, name):
    await page.locator(".queue-strip .join").click()
    await page.locator("#queued_name").fill(name)
    await page.keyboard.press("Enter")


async def join_queue(page, name):
    await ask_for_a_place(page, name)
    await expect(page.locator(".queue-strip .leave")).to_be_visible()


async def queue_up(client, key, names):
    viewers = [await client.watch_room(key=key) for _ in names]
    for viewer, name in zip(viewers, names, strict=True):
        await viewer.join_queue(name)
    return viewers
