"""What becomes of a viewer's guess, and of its form, as the game moves on."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tests.web.pages import check_page
from tests.web.party import PHONE
from tests.web.stream import Show

STOP_THE_CLOCK = """() => {
  const now = Date.now()
  tapage.room.now = () => now
}"""


@pytest.fixture
async def show(url):
    async with Client(url) as client:
        show = await Show().open(client, "devine_tete", first="p1", turn_ms=600_000)
        await show.host.start_game()
        yield show


async def page_in_stopped_time(show, browser, server, scope, **context):
    """The tally stays up on it, however slow the machine."""
    page = await show.page(browser, server.port, scope=scope, **context)
    await expect(page.locator(".forehead.active")).to_be_visible()
    await page.evaluate(STOP_THE_CLOCK)
    return page


async def test_a_card_given_up_is_named_until_the_game_changes(browser, server, show):
    phone = await page_in_stopped_time(show, browser, server, "audience", **PHONE)
    overlay = await page_in_stopped_time(show, browser, server, "overlay")
    card = (await show.players[1].wait_for(lambda view: view.cards)).cards[show.host.you].name
    await phone.locator("#guessed").fill("Nobody")
    await phone.keyboard.press("Enter")
    await expect(phone.locator(".hint")).to_have_text("Noted. 2 tries left.")
    await show.host.give_up()
    for page in (phone, overlay):
        await expect(page.locator(".guess-tally .card-name")).to_have_text(f"It was {card}")
    await check_page(phone)

    await show.host.end_game()
    await show.host.change_game("poing")
    await expect(overlay.locator("#overlay")).to_have_attribute("data-game", "poing")
    await expect(overlay.locator(".guess-tally")).to_have_count(0)


async def test_a_name_typed_over_a_late_one_is_for_the_card_in_play(browser, server, show):
    phone = await show.page(browser, server.port, scope="audience", **PHONE)
    field, label = phone.locator("#guessed"), phone.locator("label")
    await field.fill("Too")
    await show.host.give_up()
    await expect(phone.locator(".forehead.active")).to_contain_text("Malik")
    await field.press_sequentially(" slow")
    await expect(label).to_have_text("Who is Camille?")
    await field.select_text()
    await field.press_sequentially("Nobody")
    await expect(label).to_have_text("Who is Malik?")
    await field.press("Enter")
    await expect(phone.locator(".hint")).to_have_text("Noted. 2 tries left.")


async def test_the_field_keeps_its_width_above_an_upright_phones_keyboard(browser, server, show):
    phone = await show.page(browser, server.port, scope="audience", **PHONE)
    field = phone.locator("#guessed")
    width = (await field.bounding_box())["width"]
    await phone.set_viewport_size({"width": 360, "height": 300})
    assert (await field.bounding_box())["width"] == width
    await expect(field).to_be_in_viewport()
