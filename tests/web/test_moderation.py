"""The host's sheet, the moderator's page and a delayed overlay, as texts are hidden or approved."""

import re

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tests.web.pages import check_page, open_page, send
from tests.web.party import PHONE, code_on, create, join
from tests.web.stream import Show

EVERY_TEXT_SHOWN = """() => {
  window.shown = ""
  const note = () => { window.shown += document.body.textContent }
  const anything = {subtree: true, childList: true, characterData: true}
  new MutationObserver(note).observe(document.body, anything)
}"""


@pytest.fixture
async def client(url):
    async with Client(url) as client:
        yield client


def row(page, text):
    return page.locator("dialog .screened", has_text=text)


async def test_after_a_reload_the_host_tells_hidden_players_apart(browser, server, client):
    host = await create(browser, server.port, "poing", "Ana")
    code = await code_on(host)
    guests = [await client.join_room(code, name) for name in ("Rudolph", "Vulgar")]
    await host.get_by_label("Moderation").click()
    for name in ("Rudolph", "Vulgar"):
        await row(host, name).locator(".hide").click()
    await expect(host.locator(".names small")).to_have_text(["R••• (7)", "V••• (6)"])

    await host.reload()
    await host.get_by_label("Moderation").click()
    await host.get_by_text("Hidden (2)").click()
    assert "Vulgar" not in await host.content()
    await check_page(host)
    await host.locator(".hidden-texts li", has_text="R••• (7)").get_by_text("Show again").click()
    await guests[0].wait_for(lambda view: [p.name for p in view.players[1:]] == ["Rudolph", "•••"])


async def test_a_stand_in_finds_the_creators_moderation_stuck(browser, server, client):
    creator = await client.create_room("poing", name="Ana")
    await creator.moderate(hold=True)
    await creator.hide_text("Ana")
    bob = await join(browser, server.port, creator.code, "Bob")
    await creator.wait_for(lambda view: len(view.players) == 2)
    await creator.transfer_host(creator.view.players[1].id)
    await bob.get_by_label("Moderation").click()
    await expect(bob.get_by_role("switch", name="Approve before it airs")).to_be_disabled()
    await expect(bob.get_by_role("switch", name="Word filter")).to_be_enabled()
    await bob.get_by_text("Hidden (1)").click()
    await expect(bob.get_by_role("button", name="Show again")).to_be_disabled()
    await expect(bob.locator("dialog .approve, .approve-aired, .held")).to_have_count(0)
    await check_page(bob)


async def test_a_late_moderator_finds_earlier_texts_and_approves_all(browser, server, client):
    show = await Show().open(client, "poing")
    key, on_air = await show.key("moderator"), await client.watch_room(key=await show.key())
    await (await client.join_room(show.host.code, "Passerby")).leave_room()
    await show.host.start_game()
    await show.accept("a sofa")
    page = await open_page(browser, server.port, f"/moderate#key={key}", **PHONE)
    await page.locator(".to-texts").click()
    await expect(page.locator(".recent bdi")).to_have_text(["a sofa", "Passerby"])

    await show.host.hide_text("Passerby")
    await expect(page.get_by_text("Passerby")).to_be_hidden()
    await page.get_by_role("switch", name="Approve before it airs").click()
    await on_air.wait_for(lambda view: view.used_words == ("•••",))
    await page.get_by_role("button", name="Approve all that was already on air").click()
    await on_air.wait_for(lambda view: view.used_words == ("a sofa",))
    await expect(page.locator(".held")).to_have_count(0)
    await check_page(page)


async def test_a_kicked_name_never_airs_and_an_approved_one_does(browser, server, client):
    show = await Show().open(client, "poing")
    host, page = show.host, await show.page(browser, server.port, "&delay=600")
    await page.clock.install()
    async with page.expect_websocket() as opening:
        await page.reload()
    socket = await opening.value
    await expect(page.locator(".seat")).to_have_count(4)
    await page.evaluate(EVERY_TEXT_SHOWN)
    troll = await client.join_room(host.code, "Troll")
    await host.moderate(hold=True)
    await host.approve_aired()
    friend = await client.join_room(host.code, "Friend")
    await host.kick_player(troll.you)
    await friend.leave_room()
    await host.hide_text("Troll")
    await host.ping()
    approval = f'"seq":{host.seq + 1},'
    async with socket.expect_event("framereceived", lambda frame: approval in frame):
        await host.approve_text("Friend")
    await page.clock.fast_forward(600_000)
    assert "Friend" in await page.evaluate("shown")
    await expect(page.locator(".seat bdi")).to_have_text(["Camille", "Malik", "Yuna", "Gaston"])
    assert "Troll" not in await page.evaluate("shown")
    assert page.problems == []


async def test_hiding_masks_no_other_text_of_a_delayed_view(browser, server, client):
    show = await Show().open(client, "poing")
    page = await show.page(browser, server.port, "&delay=600")
    await expect(page.locator(".seat")).to_have_count(4)
    for player in show.players[1:3]:
        await player.leave_room()
    await show.host.hide_text("Yuna")
    await expect(page.locator(".seat bdi")).to_have_text(["Camille", "Malik", "•••", "Gaston"])
    await show.host.wait_for(lambda view: view.moderation.hidden)
    await show.host.unhide_text(show.host.view.moderation.hidden[0].id)
    await expect(page.locator(".seat bdi")).to_have_text(["Camille", "Malik", "Yuna", "Gaston"])


async def test_approving_what_was_on_air_leaves_out_what_the_delay_holds(browser, server, client):
    show = await Show().open(client, "poing")
    page = await show.page(browser, server.port, "&delay=600")
    await expect(page.locator(".seat")).to_have_count(4)
    await show.host.start_game()
    await show.propose("Something rude")
    await show.host.moderate(hold=True)
    await expect(page.locator(".seat bdi").first).to_have_text("•••")
    await show.host.approve_aired()
    await expect(page.locator(".seat bdi").first).to_have_text("Camille")
    assert list(show.host.view.moderation.pending) == ["Something rude"]


async def test_a_delayed_view_drops_a_maps_entry_whose_key_is_withheld(browser, server, unbundled):
    page = await open_page(browser, server.port)
    older = {
        "counts": {"a/b": {"by": "Ana"}, "kept": {"by": "Bob"}},
        "text_ids": {"/counts/a~1b~k": "1", "/counts/a~1b/by": "2", "/counts/kept/by": "3"},
    }
    live = {"moderation": {"withheld": ["1", "2", "3"]}}
    revise = "async ([a, b]) => (await import('./overlay/masking.js')).reviserOf(b)(a).counts"
    assert await page.evaluate(revise, [older, live]) == {"kept": {"by": "•••"}}


async def test_a_public_table_offers_no_switch_or_key_that_it_would_refuse(browser):
    async with Server(Config(port=0, no_rate_limits=True, public=True)) as server:
        host = await create(browser, server.port, "devine_tete", "Ana")
        await send(host, "list_room", listed=True)
        await host.locator("[data-key=moderation]").click()
        for name in ("Approve before it airs", "Word filter"):
            await expect(host.get_by_role("switch", name=re.compile(f"^{name}"))).to_be_disabled()
        await host.keyboard.press("Escape")
        await host.get_by_label("Menu").click()
        await host.locator("dialog .to-streaming").click()
        await host.locator(".for-overlay").wait_for()
        await expect(host.locator(".for-spoiler")).to_have_count(0)
