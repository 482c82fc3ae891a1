"""The lobby: who is in it, its settings, and the host's controls."""

from playwright.async_api import expect

from tests.web.pages import check_page, hold_toasts, open_page, send
from tests.web.party import PHONE, code_on, create, join

NAMES = ["W" * 24, "<img src=x onerror=a()>", "عبد الرحمن", "🦄🎉", "Marie-Charlotte", "Bob"]


async def tab_to(page, target):
    await expect(target).to_be_visible()
    for _ in range(40):
        if await target.evaluate("target => target == document.activeElement"):
            return
        await page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


async def key(page, name, role="button"):
    await tab_to(page, page.get_by_role(role, name=name))
    await page.keyboard.press("Enter")


async def test_a_full_room_fits_on_the_television_and_can_be_watched(browser, server, dial):
    television = await create(browser, server.port, "devine_tete")
    await send(television, "configure", settings={"capacity": len(NAMES)})
    code = await code_on(television)
    for name in NAMES:
        await (await dial(server.url)).do("join_room", code=code, name=name)
    await expect(television.locator(".people bdi")).to_have_text(NAMES)
    for part in (".invitation img", ".code", ".people", ".dock .primary"):
        await expect(television.locator(part)).to_be_in_viewport(ratio=0.99)
    qr = television.locator(".invitation img")
    assert await qr.evaluate("qr => qr.decode().then(() => qr.naturalWidth)") > 0
    await check_page(television)

    late = await open_page(browser, server.port, f"/#{code}", **PHONE)
    await late.get_by_label("Your name").fill("Zoe")
    await late.get_by_role("button", name="Join").click()
    await expect(late.get_by_role("alert")).to_contain_text("This room is full")
    await check_page(late)
    await late.get_by_role("button", name="Watch").click()
    await expect(late.locator(".people bdi")).to_have_text(NAMES)
    await check_page(late)


async def test_a_host_runs_the_room_by_keyboard_alone(browser, server):
    ana = await open_page(browser, server.port)
    await key(ana, "Devine Tête", "link")
    await expect(ana.get_by_label("Your name")).to_be_focused()
    await ana.keyboard.type("Ana\n")
    code = await code_on(ana)
    await hold_toasts(ana)
    bob = await join(browser, server.port, code, "Bob")

    for preset in ("Short", "Relaxed", "Talking", "French"):
        await key(ana, preset)
        await expect(bob.get_by_role("button", name=preset, pressed=True)).to_be_disabled()
    await expect(bob.locator(".settings > * > * > [aria-pressed=true]")).to_have_count(4)

    await key(ana, "Menu")
    await key(ana, "Lock the room", "switch")
    await expect(bob.locator(".invitation")).to_contain_text("The room is locked")
    await check_page(ana)
    await key(ana, "Change the code")
    await expect(bob.locator(".code")).to_have_text(code)
    await ana.keyboard.press("Enter")
    await expect(ana.locator(".toast")).to_contain_text("The code is changed")
    await expect(bob.locator(".code")).not_to_have_text(code)
    await bob.reload()
    await ana.keyboard.press("Escape")
    await key(ana, "Start the game")
    await expect(bob.locator(".seat .tokens").first).to_contain_text("1 token")

    # Ana's turn, or the end of the game, closes her menu. So her own page must have caught up.
    await ana.locator("[data-status=playing]").wait_for()
    await key(ana, "Menu")
    await key(ana, "Pause")
    await expect(bob.locator(".headline")).to_contain_text("The game is paused")
    await key(ana, "Resume")
    await ana.locator("[data-status=playing]").wait_for()
    await key(ana, "Menu")
    await key(ana, "End the game")
    await ana.keyboard.press("Enter")
    await expect(bob.locator(".result h1")).to_have_text("The game was stopped")

    await ana.locator(".result").wait_for()
    await key(ana, "Menu")
    await key(ana, "Make host")
    await ana.keyboard.press("Enter")
    await expect(ana.locator(".toast")).to_contain_text("Bob is now the host.")
    await key(ana, "Be the host again")
    await key(ana, "Make host")
    await ana.keyboard.press("Enter")
    await expect(bob.get_by_role("button", name="Play again")).to_be_visible()
    await expect(ana.get_by_role("button", name="Be the host again")).to_be_visible()
    await key(ana, "Leave the room")
    await ana.keyboard.press("Enter")
    await expect(ana.get_by_label("Room code")).to_be_visible()
    await expect(bob.locator(".people bdi")).to_have_text(["Bob"])
    assert ana.problems == bob.problems == []


async def test_who_starts_is_kept_in_the_room(browser, server):
    ana = await create(browser, server.port, "devine_tete", "Ana")
    bob = await join(browser, server.port, await code_on(ana), "Bob")
    await ana.get_by_text("More settings").click()
    await ana.get_by_role("button", name="Bob", exact=True).click()
    await bob.get_by_text("More settings").click()
    await expect(bob.get_by_role("button", name="Bob", pressed=True)).to_be_visible()
    await ana.reload()
    await ana.locator(".dock .primary").click()
    await expect(bob.locator(".headline")).to_contain_text("Your turn")


async def test_a_removed_creator_comes_back_as_host_and_sits_down_again(browser, server):
    ana = await create(browser, server.port, "devine_tete", "Ana")
    bob = await join(browser, server.port, await code_on(ana), "Bob")
    await hold_toasts(bob)
    await send(ana, "configure", settings={"away_ms": 100})
    await ana.go_back()
    await bob.get_by_label("Menu").click()
    await bob.get_by_text("Remove", exact=True).click()
    await bob.get_by_text("Sure?").click()
    await expect(bob.locator(".toast")).to_contain_text("The host removed Ana.")

    await ana.get_by_role("button", name="Return to your game").click()
    await ana.get_by_role("button", name="Take a seat").click()
    await check_page(ana)
    await ana.get_by_role("button", name="Join").click()
    await expect(ana.locator(".people .person")).to_contain_text(["Bob", "Anayou · host"])
