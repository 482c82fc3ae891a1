"""Poing, played by clicking on three phones round a table screen."""

import asyncio
import re

from playwright.async_api import expect

from tapage_server.games.poing.rules import countdown
from testkit.proxy import Proxy
from tests.web.pages import check_page, hold_toasts, send
from tests.web.party import PHONE, code_on, create, join

MARKUP = "<img src=x onerror=alert(1)>"
ARABIC = "قطة صغيرة 👩‍👩‍👧 🎉"
NEVER = 600_000
# No clock runs out unless a test asks for it, so a slow machine plays the same game.
SETTINGS = {
    "cards_per_color": 1,
    "lockout_ms": 0,
    "verdict_ms": 0,
    "dance_after_ms": 100,
    **dict.fromkeys(("turn_limit_ms", "countdown_ms", "vote_ms", "defense_ms"), NEVER),
}
KEYBOARD_UP = {"width": 360, "height": 330}


async def press(page, name):
    await page.get_by_role("button", name=name).click()


async def reach(phase, *pages):
    for page in pages:
        await page.locator(f"[data-phase={phase}]").wait_for()


async def start(browser, port, names, *, outages=False, guarded=False, **settings):
    """The table screen, and the phones in the order of their turns."""
    options = {"reduced_motion": "reduce", "outages": outages, "guarded": guarded}
    screen = await create(browser, port, "poing", **options)
    code = await code_on(screen)
    phones = [await join(browser, port, code, name, **options) for name in names]
    # The lobby offers only presets, so these go through the page's own SDK client.
    await send(screen, "configure", settings=SETTINGS | settings)
    await screen.locator(".dock .primary").click()
    await reach("thinking", screen, *phones)
    for phone, name in zip(phones, names, strict=True):
        phone.player = name
    first = names.index(await screen.locator(".seat.active bdi").text_content())
    return screen, phones[first:] + phones[:first]


async def say(page, text, button="Propose"):
    await page.get_by_role("textbox").last.fill(text)
    await press(page, button)


async def see(page, selector, text):
    await page.locator(selector, has_text=text).first.wait_for()


async def check(*pages):
    await asyncio.gather(*map(check_page, pages))


async def in_full_view(page, *selectors):
    for selector in selectors:
        await page.locator(selector).first.wait_for()
        for element in await page.locator(selector).all():
            await expect(element).to_be_in_viewport(ratio=0.98, timeout=30_000)


async def test_a_whole_game_is_played_by_clicking(browser, server):
    async with Proxy(server.url) as proxy:
        port = int(re.search(r":(\d+)", proxy.url)[1])
        names = ["Ana", "Bob", "Cleo"]
        screen, (a, b, c) = await start(browser, port, names, outages=True, guarded=True)

        # An answer is accepted, and a rival's draft goes with its card.
        await see(a, "h1", "Your turn")
        await see(screen, "h1", f"{a.player} is thinking")
        await b.get_by_role("textbox").fill("a penc")
        await press(c, "Dance")
        await b.get_by_role("img", name="dancing").wait_for()
        await expect(b.locator("input")).to_be_focused()
        await check(a, screen)
        await say(a, "a teapot")
        await press(c, "It’s fine")
        await see(b, "h1", "Your turn")
        await expect(b.locator("input")).to_have_value("")

        # A repeat is turned away. A variation gets a warning, fists and a defence.
        await hold_toasts(b)
        await say(b, "A Teapot")
        await see(b, ".toast", "said already")
        await expect(b.locator("input")).to_have_value("A Teapot")
        await press(b, "Said (1)")
        await see(b, "dialog li", "a teapot")
        await check(b)
        await press(b, "Close")
        await say(b, "a teapot lid")
        await see(screen, ".warnings", "a teapot")
        await press(a, "Fist!")
        await c.get_by_role("img", name="fist down").wait_for()
        await check(a, screen)
        await press(c, "Fist!")
        await reach("defending", b)
        await check(b)
        await say(b, "It is another thing", re.compile("^Defend"))
        await see(a, ".defense", "It is another thing")
        await press(b, "Concede")
        await press(b, "Concede, and take 1 token")
        await see(c, "h1", "Your turn")
        await see(screen, f".seat:has-text('{b.player}')", "1 token")

        # A motion passes.
        await press(a, "Motion")
        await say(a, "No brand names", "Raise it")
        await see(screen, ".bubble", "No brand names")
        await reach("motion", b)
        await check(b)
        await press(b, re.compile("^For$"))
        await reach("thinking", screen, a, b, c)

        # A reload and an outage both lead back to the same seat.
        await c.reload()
        await see(c, "h1", "Your turn")
        await c.get_by_role("textbox").fill("a kite")
        await check(c)
        proxy.refuse()
        proxy.cut()
        await see(c, ".banner", "Reconnecting")
        await in_full_view(c, ".banner", "input")
        proxy.accept()
        for page in (screen, a, b, c):
            await expect(page.locator(".seat.absent, .banner")).to_have_count(0, timeout=30_000)
        await expect(c.locator("input")).to_have_value("a kite")

        # A countdown is drummed along, then interrupted.
        await say(a, "a secret", "Countdown!")
        await see(a, ".notice", "a secret")
        await reach("countdown", screen, b, c)
        await screen.emulate_media(reduced_motion="no-preference")
        await screen.evaluate(
            "() => { document.querySelector('.countdown').animate = () => document.title = 'beat' }"
        )
        await press(b, "Drum along")
        await expect(screen).to_have_title("beat", timeout=30_000)
        await expect(screen.locator("body")).not_to_contain_text("a secret")
        await check(b, screen)
        await c.locator("input").focus()
        await c.set_viewport_size(KEYBOARD_UP)
        await in_full_view(c, ".card", "[role=timer]", "input")
        await press(c, "Propose")
        await see(b, ".said", "a kite")
        await press(b, "It’s fine")

        # The table dances the last turn away.
        await see(a, "h1", "Your turn")
        await press(b, "Dance")
        await see(screen, ".notice", "1 of 2")
        await press(c, "Dance")
        await see(c, "h1", "You win!")
        await see(screen, "h1", f"{c.player} wins!")
        await expect(screen.locator(".rank")).to_have_count(3)
        await check(screen, c)
        assert a.problems == b.problems == []


async def test_any_text_shows_as_typed_and_hides_nothing(browser, server):
    names = [MARKUP[:24], "W" * 24, ARABIC]
    screen, (a, b, c) = await start(browser, server.port, names, countdown_ms=100)
    await expect(screen.locator(".seat bdi")).to_have_text(names)

    for page, text, voter in ((a, MARKUP, b), (b, ARABIC, c), (c, "m" * 140, a)):
        await see(page, "h1", "Your turn")
        await say(page, text)
        for reader in (voter, screen):
            await see(reader, ".said", text)
            await in_full_view(reader, ".said", ".card")
        await in_full_view(voter, ".fist")
        if page is c:
            await check(voter, screen)
        await press(voter, "It’s fine")

    await see(a, "h1", "Your turn")
    await a.locator("input").focus()
    await a.set_viewport_size(KEYBOARD_UP)
    await expect(a.locator(".card")).to_have_count(4)
    await in_full_view(a, ".card", "[role=timer]", "input")
    await a.set_viewport_size(PHONE["viewport"])

    # A countdown reaches zero, and its sealed answer is put to the vote.
    await say(b, "w" * 140, "Countdown!")
    await press(c, "Fist!")
    await b.locator("[name=defense]").fill(MARKUP)
    await b.keyboard.press("Enter")
    await see(c, ".defense", MARKUP)
    await in_full_view(c, ".said", ".defense", ".fist")
    await expect(c.locator(".room img")).to_have_count(0)
    await press(c, "Lift my fist")
    await see(screen, "h1", " win")
    await check(screen, a)


async def test_a_verdict_says_who_takes_a_token_and_why(browser, server):
    screen, (a, b, c) = await start(browser, server.port, ["Ana", "Bob", "Cleo"], verdict_ms=NEVER)
    await press(b, "Dance")
    await press(c, "Dance")
    for page in (screen, a):
        await see(page, ".verdict", f"The table danced. {a.player} takes 1 token.")
    await check(screen, a)


async def test_at_zero_a_spoken_challenger_is_told_to_speak(browser, server, monkeypatch):
    monkeypatch.setattr(countdown, "SPEECH_MS", NEVER)
    names = ["Ana", "Bob", "Cleo"]
    _, (_, b, c) = await start(browser, server.port, names, mode="spoken", countdown_ms=100)
    await c.get_by_label("How to play").click()
    await press(b, "Countdown!")
    await see(b, "h1", "Say your answer aloud")
    await see(c, "h1", f"Listen to {b.player}’s answer")
    await expect(c.locator("dialog")).to_have_count(0)
    await check(b)


async def test_a_shrug_takes_the_place_of_the_thumbs_up(browser, server):
    screen, (active, voter, *_) = await start(browser, server.port, ("Ana", "Bob", "Cleo", "Dan"))
    await say(active, "a gargoyle")
    await reach("voting", voter)
    await send(voter, "vote", fist=False, shrug=True)
    for page in (screen, active):
        await see(page, ".seat", "🤷")
        await expect(page.locator(".seat", has_text="👍")).to_have_count(0)
