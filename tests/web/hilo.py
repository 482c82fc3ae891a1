"""The example game, played in a browser."""

import re

from playwright.async_api import expect

from tests.web.pages import check_page, hold_toasts, open_page, send
from tests.web.party import TELEVISION, code_on, create, join


async def open_by_key(browser, port, host, scope, **options):
    """The overlay or the audience's page of the host's room."""
    key = await host.evaluate(
        'scope => tapage.send({ type: "create_key", scope }).then(({ key }) => key)',
        scope,
    )
    return await open_page(browser, port, f"/{scope}#key={key}", **options)


async def play_hilo_in_browser(browser, port):
    """From the home page to a winner, on two phones, with an overlay that follows."""
    ana = await create(browser, port, "hilo", "Ana")
    bob = await join(browser, port, await code_on(ana), "Bob", locale="fr-FR")
    overlay = await open_by_key(browser, port, ana, "overlay", **TELEVISION)
    await expect(overlay.locator("#status h1")).to_have_text("Hilo")
    await expect(bob.locator(".rules")).to_contain_text("Le serveur tire un nombre")
    await send(ana, "configure", settings={"turn_ms": 600_000})
    await ana.locator(".dock .primary").click()

    await expect(overlay.locator("#range b")).to_have_text("1 and 100")
    await hold_toasts(ana)
    await pick(ana, 101)
    await expect(ana.locator(".toast")).to_have_text("That number is out of the range.")
    await check_page(ana)

    # Seven halvings are enough for a hundred numbers.
    players, low, high = [(ana, "Ana"), (bob, "Bob")], 1, 100
    for turn in range(7):
        (page, name), (other, _) = players[turn % 2], players[1 - turn % 2]
        await pick(page, (low + high) // 2)
        await expect(page.locator(".headline.yours")).to_have_count(0)
        await expect(other.locator(".headline.yours, .result")).to_be_visible()
        if await other.locator(".result").count():
            break
        low, high = map(int, re.findall(r"\d+", await other.locator(".range b").inner_text()))
        await expect(overlay.locator("#range b")).to_have_text(f"{low} and {high}")
    await expect(other.locator(".rank.won")).to_contain_text(name)
    await expect(overlay.locator(".winner")).to_contain_text(f"{name} wins!")
    assert ana.problems + bob.problems + overlay.problems == []


async def pick(page, number):
    await page.locator("[name=number]").fill(str(number))
    await page.locator(".dock .primary").click()
