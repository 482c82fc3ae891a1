"""The overlay switches the scenes of a stand-in for OBS, and a streamer writes their own widget."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tests.web.obs import BASIC_ACCESS, NO_ACCESS, reload_in_obs, switches
from tests.web.stream import Show

MANUAL = Path(__file__).parents[2] / "docs/stream/overlay.md"
SCENES = ["Salon d’attente", "Game, live", "Podium", "Break"]
OPTIONS = "&lobby_scene=Salon d’attente&game_scene=Game,+live&result_scene=Podium"


@pytest.fixture
async def show(url):
    async with Client(url) as client:
        yield await Show().open(client, "poing", countdown_ms=60_000)


async def switches_once(page, status):
    await expect(page.locator("#overlay")).to_have_attribute("data-status", status)
    return await switches(page)


async def test_scenes_follow_the_room_unless_the_streamer_is_on_their_own(browser, server, show):
    host, page = show.host, await show.page(browser, server.port, OPTIONS)
    await expect(page.locator(".seat")).to_have_count(4)
    assert "isn’t a browser source" in page.problems.pop()
    await host.start_game()
    await reload_in_obs(page, SCENES)
    assert await switches_once(page, "playing") == [], "Opening moves nothing."
    await host.pause_game()
    assert await switches_once(page, "paused") == []
    await host.end_game()
    assert await switches_once(page, "finished") == ["Podium"]
    await host.start_game()
    assert await switches_once(page, "playing") == ["Podium", "Game, live"]

    await page.evaluate("obs.switches = [], obs.show('Break')")
    await host.end_game()
    assert await switches_once(page, "finished") == []
    await page.evaluate("obs.show('Podium')")
    await host.change_game("devine_tete")
    assert await switches_once(page, "lobby") == ["Salon d’attente"]
    await expect(page.locator("#obs-note")).to_be_hidden()
    assert page.problems == []


async def test_a_switch_waits_for_the_delay(browser, server, show):
    page = await show.page(browser, server.port, f"{OPTIONS}&delay=600")
    await page.clock.install()
    await reload_in_obs(page, SCENES)
    await expect(page.locator(".seat")).to_have_count(4)
    await show.host.start_game()
    await page.wait_for_function("() => tapage.room.view.status === 'playing'")
    assert await switches_once(page, "lobby") == []
    await page.clock.fast_forward(600_000)
    assert await switches_once(page, "playing") == ["Game, live"]


async def test_what_stops_a_switch_is_logged_and_shown_but_never_on_air(browser, server, show):
    page = await show.page(browser, server.port, OPTIONS)
    note = page.locator("#obs-note")
    await expect(page.locator(".seat")).to_have_count(4)
    assert "isn’t a browser source" in page.problems.pop()

    await reload_in_obs(page, SCENES[:2])
    await expect(note).to_contain_text("no scene named “Podium”. Its scenes are: Salon d’attente,")
    await page.evaluate("obs.tell('obsStreamingStarting')")
    await expect(note).to_be_hidden()
    await page.evaluate("obs.streaming = true, obs.show('Game, live')")
    await switches(page)
    await expect(note).to_be_hidden()
    await page.evaluate("obs.streaming = false, obs.tell('obsStreamingStopped')")
    await expect(note).to_be_visible()
    await page.evaluate("obs.scenes.push('Podium'), obs.tell('obsSceneListChanged')")
    await expect(note).to_be_hidden()
    assert len(page.problems) == 1

    await reload_in_obs(page, SCENES, BASIC_ACCESS)
    await expect(note).to_contain_text("Advanced access")
    await reload_in_obs(page, SCENES, NO_ACCESS)
    await switches_once(page, "lobby")
    assert "Advanced access" in page.problems[2]
    await expect(note).to_be_hidden()  # OBS won't even say whether it is streaming.
    async with page.expect_console_message(lambda said: "two different ones" in said.text):
        await page.evaluate("location.hash = location.hash.split('&game_scene')[0]")


async def test_the_manuals_widget_reacts_to_a_card_a_countdown_and_a_fist(
    browser, server, show, tmp_path
):
    (recipe,) = re.findall(r"```html\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert len(recipe.splitlines()) == 10
    recipe = recipe.replace("localhost:8765", f"127.0.0.1:{server.port}")
    (tmp_path / "widget.html").write_text(recipe.replace("KEY", await show.key()), "utf-8")
    page = await (await browser.new_context()).new_page()
    async with page.expect_websocket() as opening:
        await page.goto((tmp_path / "widget.html").as_uri())
    await opening.value
    await expect(page.locator("h1")).to_have_text("Ready")

    await show.host.start_game()
    await expect(page.locator("h1")).to_have_text(f"🃏 {show.host.view.table[0].text}")
    await (await show.who_may("start_countdown"))[0].start_countdown("sealed")
    await expect(page.locator("h1")).to_have_text(re.compile(r"⏱️ \d\d s"))
    await (await show.propose("a sofa"))[0].vote(True)
    await expect(page.locator("h1")).to_have_text("👊 1 / 2")
