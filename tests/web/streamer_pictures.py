"""The picture of the streamer's controls, for `screenshots.py`."""

from tests.web.party import code_on, create, join

TALL_PHONE = {"width": 380, "height": 720}


async def streamer_screens(browser, port):
    """A streamer's phone: the lobby, a held text, moderation, and the streaming sheet."""
    host = await create(browser, port, "poing", "Camille", viewport=TALL_PHONE)
    code = await code_on(host)
    phones = [host] + [await join(browser, port, code, name) for name in ("Malik", "Yuna")]
    pictures = []

    async def shoot():
        pictures.append(await host.screenshot(animations="disabled"))

    await host.locator(".to-streaming").click()
    await host.locator(".sheet .toggle").first.click()
    await host.keyboard.press("Escape")
    await shoot()

    await host.locator("[data-key=moderation]").click()
    for name in ("Approve before it airs", "Word filter"):
        await host.get_by_role("switch", name=name).click()
    await host.locator(".own-words").wait_for()
    for name in await host.locator(".sheet .screened:has(.approve) bdi").all_inner_texts():
        await host.locator(".sheet .screened", has_text=name).locator(".approve").click()
    await host.keyboard.press("Escape")
    await host.locator(".settings .setting").nth(1).locator("button").last.click()
    await host.locator(".dock .primary").click()
    await host.locator(".seat.active").wait_for()
    seat = await host.locator(".seat").evaluate_all("s => s.findIndex(e => e.matches('.active'))")
    await phones[seat].locator(".places .primary").wait_for()
    await phones[seat].locator(".places input").fill("a rubber duck")
    await phones[seat].keyboard.press("Enter")
    await host.locator(".held").wait_for()
    await shoot()

    await host.locator(".held .approve").click()
    await host.locator(".held .approve").wait_for(state="detached")
    await host.locator("[data-key=moderation]").click()
    await host.locator(".recent").wait_for()
    await shoot()

    await host.keyboard.press("Escape")
    await host.locator(".bar .round").last.click()
    await host.locator(".to-streaming").click()
    await host.locator(".preview button").click()
    await host.frame_locator("iframe").get_by_text("a rubber duck").first.wait_for()
    await shoot()
    return pictures
