"""The chat and the reactions on the overlay and on the audience's page."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tests.web.pages import check_page, send
from tests.web.party import PHONE, TELEVISION, code_on, create
from tests.web.stream import Show
from tests.web.test_chat_layout import LONGEST
from tests.web.test_places import EDGES, overlap

LINES = ".chat-line .text"


@pytest.fixture
async def client(server):
    async with Client(server.url) as client:
        yield client


async def test_one_switch_puts_the_chat_on_air_and_hold_mode_applies(browser, server, client):
    host = await create(browser, server.port, "poing", "Ana")
    bob = await client.join_room(await code_on(host), "Bob")
    await host.locator(".to-streaming").click()
    await host.locator(".preview button").click()
    overlay = host.frame_locator("iframe")
    await bob.say("between us")
    await bob.rename("Bobby")
    await overlay.get_by_text("Bobby").wait_for()
    await expect(overlay.locator(LINES)).to_have_count(0)

    await host.get_by_role("switch", name="Show the chat on air").click()
    await bob.wait_for(lambda view: view.moderation.chat_on_air)
    await bob.say("hello, stream")
    await expect(overlay.locator(LINES).first).to_have_text("hello, stream")
    await send(host, "moderate", hold=True)
    for text in ("not yet", "fine"):
        await bob.say(text)
    await send(host, "approve_text", text="fine")
    await expect(overlay.locator(LINES).first).to_have_text("fine")
    await expect(overlay.locator("#chat")).not_to_contain_text("not yet")


async def test_a_delay_holds_back_lines_and_reactions_but_not_a_hiding(browser, server, client):
    show = await Show().open(client, "poing")
    await show.host.moderate(chat_on_air=True)
    for text in ("kind", "rude"):
        await show.players[1].say(text)
    late = await show.page(browser, server.port, "&delay=600")
    live = await show.page(browser, server.port)
    for page in (late, live):
        await expect(page.locator(LINES)).to_have_text(["rude", "kind"])
    await show.players[1].say("later")
    await show.players[1].react("🔥")
    await live.locator(".floating span").wait_for()
    await show.host.hide_text("rude")
    await expect(late.locator(LINES)).to_have_text("kind")
    assert await late.locator(".floating span").count() == 0
    await show.host.moderate(chat_on_air=False)
    await expect(late.locator(LINES)).to_have_count(0)


async def test_long_lines_leave_the_cards_alone_and_show_names_the_widgets(browser, server, client):
    show = await Show().open(client, "poing")
    await show.host.moderate(chat_on_air=True)
    await show.host.start_game()
    whole, chat, reactions = [
        await show.page(browser, server.port, options, **TELEVISION)
        for options in ("", "&show=chat", "&show=reactions")
    ]
    for number, player in enumerate(show.players * 2):
        await player.say(f"{number}{LONGEST[1:]}")
    for page in (whole, chat):
        await expect(page.locator(LINES).first).to_have_text(f"7{LONGEST[1:]}")
        await expect(page.locator(LINES).first).to_be_in_viewport(ratio=1)
    assert not overlap(*[await whole.locator(one).evaluate(EDGES) for one in ("#cards", "#chat")])
    await show.host.react("👏")
    await reactions.locator(".floating span").wait_for()
    assert (
        await chat.locator(".floating span").count() + await reactions.locator(LINES).count() == 0
    )


async def test_the_audience_reacts_reads_a_chat_on_air_and_has_the_legal_link(
    browser, server, client
):
    show = await Show().open(client, "poing")
    overlay = await show.page(browser, server.port)
    await overlay.locator(".seat").first.wait_for()
    viewer = await show.page(browser, server.port, scope="audience", **PHONE)
    await show.host.moderate(chat_on_air=True)
    await show.host.start_game()
    await show.host.say("hello, stream")
    await viewer.get_by_label("React with 👏").tap()
    await overlay.locator(".floating :text('👏')").wait_for()
    await expect(viewer.locator(LINES)).to_be_in_viewport()
    await expect(viewer.locator("header b")).to_contain_text("Tapage")
    await expect(viewer.get_by_role("link", name="Legal")).to_be_in_viewport()
    await check_page(viewer)
