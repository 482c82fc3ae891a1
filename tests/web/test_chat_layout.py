"""On a phone, the chat and its reactions cover no card and move no control."""

import pytest
from playwright.async_api import expect

from tests.web.dock_changes import game_on_a_phone
from tests.web.pages import check_page
from tests.web.party import code_on, create, join
from tests.web.test_places import EDGES, EXTRAS, STATES, overlap, resize

LONGEST = ("Je vous assure que le vieux canapé de ma grand-mère était très bien " * 3)[:139] + "!"
# Each phone, and what its keyboard leaves of it.
PHONES = {(320, 568): (320, 310), (360, 640): (360, 330), (640, 360): (640, 190)}
EMOJI = "👍😂😮👏🔥👊"
# What shows of each part, once all that scrolls has cut it.
MEASURE = """async () => {
  await new Promise(requestAnimationFrame)
  function shown(part) {
    let { left, top, right, bottom } = part.getBoundingClientRect()
    for (let frame = part.parentElement; frame; frame = frame.parentElement) {
      if (getComputedStyle(frame).overflowY === "visible") continue
      const edge = frame.getBoundingClientRect()
      if (edge.width) [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)]
    }
    return [left, top, right, Math.max(top, bottom)].map(Math.round)
  }
  const all = selector => [...document.querySelectorAll(selector)].filter(one => one.offsetWidth)
  const cards = all(".card, .forehead, .bubble, .verdict")
  const layer = document.querySelector(".floating")
  layer.style.pointerEvents = "auto"
  const under = cards.filter(card => {
    const [left, top, right, bottom] = shown(card)
    const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2)
    return stack.includes(card) && stack.indexOf(layer) < stack.indexOf(card)
  })
  layer.style.pointerEvents = ""
  return {
    dock: all(".dock :is(button, input, textarea):not(.drum)").map(shown),
    bar: all(".bar button").map(shown),
    cards: cards.map(shown),
    headline: all(".headline").map(shown),
    chat: all(".talk, .chat-log, .chat-preview").map(shown),
    underReactions: under.map(card => card.textContent),
  }
}"""
STILL = """document.getAnimations()
  .forEach(one => one.effect.target.closest(".floating") || one.cancel())"""


async def measure(page):
    await page.evaluate(STILL)
    return await page.evaluate(MEASURE)


def assert_undisturbed(quiet, busy):
    assert busy["dock"] == quiet["dock"]
    assert busy["bar"] in (quiet["bar"], [])
    assert busy["underReactions"] == []
    for (_, top, _, bottom), (_, was_top, _, was_bottom) in zip(
        busy["cards"], quiet["cards"], strict=True
    ):
        assert bottom - top >= was_bottom - was_top - 1
    others = busy["cards"] + busy["dock"] + busy["headline"]
    assert [box for box in busy["chat"] if any(overlap(box, other) for other in others)] == []


async def flood(players):
    for emoji in EMOJI:
        for player in players:
            await player.ask("react", emoji=emoji)


async def compare_on_each_phone(game):
    """Against the same screen with the chat off: closed, open, and then over a keyboard."""
    page = game.page

    async def on_each():
        seen = []
        for size, keyboard in PHONES.items():
            await resize(page, *size)
            seen.append(await measure(page))
            await page.locator(".to-chat").dispatch_event("click")
            if await page.locator(".to-field").count():
                await page.locator(".to-field").dispatch_event("click")
            seen.append(await measure(page))
            await resize(page, *keyboard)
            seen.append(await measure(page))
            assert all(top >= 0 and bottom <= keyboard[1] for _, top, _, bottom in seen[-1]["dock"])
            await page.keyboard.press("Escape")
        return seen

    await game.me.do("moderate", chat=False)
    quiet = await on_each()
    await game.me.do("moderate", chat=True)
    await flood(game.players[1:])
    await page.locator(".floating span").first.wait_for(state="attached")
    busy = await on_each()
    for before, after in zip(quiet, busy, strict=True):
        assert_undisturbed(before, after)
    # Opening it changes nothing either.
    for closed, opened in zip(quiet[::3], busy[1::3], strict=True):
        assert_undisturbed(closed, opened)


@pytest.mark.parametrize(
    ("name", "states"),
    [
        ("poing", {"thinking": 1, "zero": 1, "defending": 2}),
        ("devine_tete", {"asking": 1, "question": 2}),
    ],
    ids=["poing", "devine_tete"],
)
async def test_in_play_the_chat_covers_no_card_and_moves_no_control(browser, dial, name, states):
    """`states` says at which of its turns each state is looked at."""
    async with game_on_a_phone(browser, dial) as game:
        await game.open(name, **EXTRAS[name])
        for player in game.players[1:]:
            await player.do("say", text=LONGEST)
            await player.do("say", text="W" * 140)
        await game.me.do("start_game")
        left = dict(states)
        async for state in STATES[name](game):
            if state in left:
                left[state] -= 1
                if left[state] == 0:
                    del left[state]
                    await compare_on_each_phone(game)
            if not left:
                break
        assert left == {}


@pytest.mark.parametrize("ending", [[], ["start_game", "end_game"]], ids=["lobby", "result"])
async def test_between_games_a_line_moves_no_control(browser, dial, ending):
    places = "all => all.map(one => one.getBoundingClientRect().toJSON())"
    async with game_on_a_phone(browser, dial, reduced_motion="reduce") as game:
        page = game.page
        await game.open("poing")
        for command in ending:
            await game.me.do(command)
        await page.locator(".honours, .people").first.wait_for()
        await game.players[1].do("say", text=LONGEST)
        for size in PHONES:
            await resize(page, *size)
            seen = []
            for on in (False, True):
                await game.me.do("moderate", chat=on)
                await expect(page.locator(".chat-line")).to_have_count(int(on))
                seen.append(await page.locator(".room button").evaluate_all(places))
            assert seen[0] == seen[1]
            await expect(page.locator(".chat-line .text")).to_be_in_viewport(ratio=0.7)


async def test_a_desktop_and_a_television_give_the_chat_a_column(browser, server):
    television = await create(browser, server.port, "poing", reduced_motion="reduce")
    desktop = {"viewport": {"width": 1024, "height": 700}, "is_mobile": False, "has_touch": False}
    ana = await join(browser, server.port, await code_on(television), "Ana", **desktop)
    await expect(television.locator(".talk")).to_have_count(0)
    await ana.locator("[name=chat]").fill(LONGEST)
    await ana.keyboard.press("Enter")
    for page in (ana, television):
        await expect(page.locator(".talk .chat-line .text")).to_have_text(LONGEST)
        await expect(page.locator(".talk")).to_be_in_viewport(ratio=1)
        assert not overlap(*[await page.locator(one).evaluate(EDGES) for one in (".talk", ".room")])
        await check_page(page)

    await television.get_by_label("Close the chat").click()
    await ana.locator("[name=chat]").fill("still there?")
    await ana.keyboard.press("Enter")
    await expect(television.locator(".unread")).to_have_text("1")
    await expect(television.locator(".talk")).to_have_count(0)
