"""A control that can move a token has a place that no other control takes, with no tap guard."""

import re
from itertools import product

import pytest
from playwright.async_api import expect

from tests.web import dock_changes
from tests.web.dock_changes import PATIENT_MS, game_on_a_phone

SIZES = ((320, 568), (390, 720), (740, 360))
# By their labels, the controls that can move a token in one press.
MOVERS = {
    "poing": {
        "fist": "Fist!",
        "approve": "It’s fine|Lift my fist",
        "dance": "Dance",
        "launch": "Countdown",
        "propose": "Propose|I’ve said it",
        "second press": "Concede, and",
    },
    "devine_tete": {
        "ask": "Ask|I’ve asked",
        "guess": "Guess",
        "second press": "Give up my card|Award .* to",
    },
}
STATES = {"poing": dock_changes.poing_states, "devine_tete": dock_changes.devine_tete_states}
EXTRAS = {"poing": {}, "devine_tete": {"own_names": 2, "write_ms": 600_000, "junior": True}}
# Between games only the dock is read, as the lobby scrolls.
BOXES = """async () => {
  await new Promise(requestAnimationFrame)
  return [...document.querySelectorAll(".room :is(button, input, textarea, a[href])")]
    .filter(one => one.checkVisibility({ visibilityProperty: true }) && !one.closest(".lobby"))
    .map(one => {
      const { left, top, right, bottom } = one.getBoundingClientRect()
      return [one.textContent || one.ariaLabel, [left, top, right, bottom]]
    })
}"""
EDGES = """one => ["left", "top", "right", "bottom"].map(to => one.getBoundingClientRect()[to])"""
UNREADABLE = """cards => cards.filter(card => {
  const { left, top, width, height } = card.getBoundingClientRect()
  return [0.05, 0.5, 0.95].some(part => !document
    .elementsFromPoint(left + width / 2, top + part * height)
    .find(one => !one.matches(".drum"))?.closest(".card"))
}).map(card => card.textContent)"""


def overlap(a, b):
    return min(a[2], b[2]) > max(a[0], b[0]) and min(a[3], b[3]) > max(a[1], b[1])


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})
    await expect(page.locator(".room")).to_have_css("height", f"{height}px")


@pytest.mark.parametrize("mode", ["typed", "spoken"])
@pytest.mark.parametrize("name", MOVERS)
async def test_no_other_control_ever_takes_the_place_of_one_that_moves_a_token(
    browser, dial, name, mode
):
    movers, seen = MOVERS[name], {size: set() for size in SIZES}

    def role(label):
        return next((role for role, words in movers.items() if re.search(words, label)), label)

    async def read():
        # Whatever its label, a button for a motion is not the one for a proposal.
        motion = (await game.view())["phase"] == "motion"
        if await (first_press := page.locator(".first-press:enabled")).count():
            await first_press.dispatch_event("click")
        for size in SIZES:
            await resize(page, *size)
            for label, box in await page.evaluate(BOXES):
                seen[size].add((f"motion: {label}" if motion else role(label), tuple(box)))

    async with game_on_a_phone(browser, dial, reduced_motion="reduce") as game:
        page = game.page
        await game.open(name, mode, **EXTRAS[name])
        await game.players[1].do("nudge_host")
        await page.locator(".show-up").wait_for()
        for size in SIZES:
            await resize(page, *size)
            seen[size] |= {(label, tuple(box)) for label, box in await page.evaluate(BOXES)}
        await read()
        await game.me.do("start_game")
        for states in (STATES[name], dock_changes.room_states):
            async for _ in states(game):
                await read()

    clashes = {
        (size, mover, other)
        for size, places in seen.items()
        for (mover, here), (other, there) in product(places, places)
        if mover in movers and other != mover and overlap(here, there)
    }
    assert clashes == set()
    for (width, height), places in seen.items():
        assert {role for role, _ in places} >= set(movers)
        boxes = [box for role, box in places if role in movers]
        assert all(min(box) >= 0 and box[2] <= width and box[3] <= height for box in boxes)


async def test_five_cards_stay_readable_under_a_countdown_and_a_long_proposal(browser, dial):
    async with game_on_a_phone(browser, dial, reduced_motion="reduce", locale="fr") as game:
        await game.open("poing", cards_per_color=2, language="fr")
        await resize(game.page, 320, 568)
        await game.me.do("start_game")
        while len((view := await game.view())["table"]) < 5:
            await (await game.from_active())[0].do("propose", text=f"truc {view['step']}")
            await game.wait(PATIENT_MS)
            await game.wait(PATIENT_MS)
        await game.wait(20_000)
        rival = next(one for one in (await game.from_active())[1:] if one is not game.me)
        await rival.do("start_countdown", text=("le vieux canapé de ma grand-mère " * 5)[:140])
        for wait, shown in ((1, ".big-ring"), (PATIENT_MS, ".said")):
            await game.wait(wait)
            await expect(game.page.locator(shown)).to_be_in_viewport(ratio=0.98)
            assert await game.page.locator(".card > span").evaluate_all(UNREADABLE) == []


async def test_a_short_window_has_its_menu_its_rules_and_its_scores(browser, dial):
    async with game_on_a_phone(browser, dial, reduced_motion="reduce") as game:
        page = game.page
        await game.open("poing", count=8)
        await game.me.do("start_game")
        for size in ((740, 360), (568, 320), (360, 330)):
            await resize(page, *size)
            for opener in ("Menu", "How to play"):
                await page.get_by_label(opener).tap()
                await page.locator("dialog .top button").tap()
            for part in await page.locator(".seat .tokens, .card").all():
                await part.scroll_into_view_if_needed()
                await expect(part).to_be_in_viewport(ratio=0.9)


async def test_a_sheet_leaves_the_dock_bare(browser, dial):
    """It closes by itself when a vote opens, and a tap meant for it must find no ballot."""
    async with game_on_a_phone(browser, dial, reduced_motion="reduce") as game:
        await game.open("poing")
        await game.me.do("start_game")
        await (await game.pass_turns_until(1))[0].do("propose", text="a kite")
        await game.view()
        await game.page.get_by_label("Menu").tap()
        await game.page.locator("dialog .host").wait_for()
        for size in SIZES:
            await resize(game.page, *size)
            boxes = [await game.page.locator(one).evaluate(EDGES) for one in ("dialog", ".high")]
            assert not overlap(*boxes)
