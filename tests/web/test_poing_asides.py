"""Motions and the words already said, on a small phone, in both languages."""

import pytest
from playwright.async_api import expect

from tests.web.dock_changes import PATIENT_MS, game_on_a_phone
from tests.web.pages import check_page

SMALL = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
SHOW_OF_HANDS = {"en": "only a show of hands", "fr": "qu’un vote à main levée"}


@pytest.fixture(params=SHOW_OF_HANDS)
def locale(request):
    return request.param


@pytest.fixture
async def game(browser, dial, locale):
    async with game_on_a_phone(browser, dial, locale=locale, **SMALL) as game:
        await game.open("poing")
        await game.me.do("start_game")
        yield game


async def test_a_motion_outlasts_a_proposal_and_says_that_it_changes_nothing(game, locale):
    page = game.page
    active, other, *_ = await game.pass_turns_until(2)
    await page.locator("button[data-key=motion]").tap()
    await expect(page.locator("dialog")).to_contain_text(SHOW_OF_HANDS[locale])
    await page.locator("[name=motion]").fill("No brand")
    await active.do("propose", text="a kite")
    await expect(page.locator("dialog")).to_have_count(0)
    for _ in range(2):
        await game.wait(PATIENT_MS)
    await page.locator("button[data-key=motion]").tap()
    await expect(page.locator("[name=motion]")).to_have_value("No brand")

    await other.do("raise_motion", text="No animals")
    await expect(page.locator(".bubble")).to_contain_text(SHOW_OF_HANDS[locale])
    against = page.locator(".motion-vote").last
    await against.tap()
    await expect(against).to_have_attribute("aria-pressed", "true")
    assert (await game.view())["vote"]["fists"] == [game.me.you]
    await check_page(page)


async def test_a_voter_reads_what_was_said_and_then_votes(game):
    page = game.page
    active, *_ = await game.pass_turns_until(3)
    await active.do("propose", text="a kite")
    for _ in range(2):
        await game.wait(PATIENT_MS)
    await (await game.from_active())[0].do("propose", text="a flying toy")
    await page.locator(".high [data-key=used]").tap()
    await expect(page.locator("dialog .words")).to_contain_text("a kite")
    await page.locator("dialog .top button").tap()
    place = await page.locator(".high").bounding_box()
    await page.locator(".fist").tap()
    await expect(page.locator(".fist")).to_have_attribute("aria-pressed", "true")
    assert await page.locator(".high").bounding_box() == place
    await check_page(page)
