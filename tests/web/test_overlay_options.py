"""What a streamer can set on the overlay: the options in its address, and Custom CSS."""

import pytest
from playwright.async_api import Error, expect

from tapage_sdk import Client
from testkit.http import fetch
from tests.web.obs import FILLINGS, reload_with_custom_css
from tests.web.pages import open_page
from tests.web.stream import Show

DAY = "rgb(255, 255, 255)"
CUSTOM_CSS = """
:root { --dusk: rgb(1, 2, 3) }
#cards > .cards .card { min-height: 123px }
.card { font-size: 31px }
#status::after { content: "<3 é & </style>" }
"""
# The games' boards load side by side, so the sheets that are switched off come in any order.
DRAWN = """() => [
  document.documentElement.cloneNode().outerHTML,
  [...document.querySelectorAll("link:not([media='not all'])")].map(link => link.href),
  document.body.outerHTML,
]"""


@pytest.fixture
async def show(url):
    async with Client(url) as client:
        yield await Show().open(client, "poing")


async def test_options_apply_from_the_query_and_from_a_new_fragment(browser, server, show):
    path = f"/overlay?key={await show.key()}&lang=fr&theme=day&show=Status,nonsense"
    page = await open_page(browser, server.port, path)
    await expect(page.locator("#status")).to_contain_text("Ça commence bientôt")
    await expect(page.locator(".widget")).to_have_count(1)
    await page.evaluate("location.hash = 'lang=en&show=status,scores'")
    await expect(page.locator("#status")).to_contain_text("Starting soon")
    await expect(page.locator(".widget")).to_have_count(2)
    await expect(page.locator(".headline")).to_have_css("background-color", DAY)
    assert page.problems == []


@pytest.mark.parametrize("added", ["?theme=day", "#theme=day", "&theme=studio&theme=day"])
async def test_an_option_added_to_the_end_of_a_link_applies(browser, server, show, added):
    page = await show.page(browser, server.port, added)
    await expect(page.locator(".headline")).to_have_css("background-color", DAY)


async def test_a_mistyped_option_is_ignored_with_a_warning(browser, server, show):
    page = await show.page(browser, server.port)
    await expect(page.locator(".seat")).to_have_count(4)
    address, drawn = page.url, await page.evaluate(DRAWN)
    for mistake in ("show=score", "theme=dya", "sound=loud", "delay=-1", "lang=de", "delai=4"):
        await page.goto("about:blank")
        async with page.expect_console_message(lambda said: said.type == "warning") as warning:
            await page.goto(f"{address}&{mistake}")
        assert (await warning.value).text.startswith(f"Tapage overlay: {mistake.split('=')[0]}")
        await expect(page.locator(".seat")).to_have_count(4)
        assert await page.evaluate(DRAWN) == drawn


async def test_a_source_for_one_widget_stays_empty_until_its_board_arrives(
    browser, server, show, unbundled
):
    await show.host.start_game()
    page = await open_page(browser, server.port, "/overlay")
    await page.route("**/games/*/*/board.js", lambda route: route.abort())
    await page.goto(f"{page.url}?show=cards#key={await show.key()}")
    await expect(page.locator("#overlay")).to_have_attribute("data-state", "connected")
    assert await page.locator(".widget").count() == 0
    await page.unroute_all()
    await expect(page.locator(".card")).to_be_visible()
    await expect(page.locator(".widget")).to_have_count(1)


@pytest.mark.parametrize("version", FILLINGS)
async def test_custom_css_wins_over_the_theme_and_the_game(browser, server, show, version):
    await show.host.start_game()
    page = await show.page(browser, server.port, "&theme=day")
    await reload_with_custom_css(page, CUSTOM_CSS, version)
    await expect(page.locator(".card")).to_be_visible()
    assert page.problems == []
    await expect(page.locator(".headline")).to_have_css("background-color", "rgb(1, 2, 3)")
    await expect(page.locator(".card")).to_have_css("min-height", "123px")
    await expect(page.locator(".card")).to_have_css("font-size", "31px")
    added = await page.locator("#status").evaluate("s => getComputedStyle(s, '::after').content")
    assert added == '"<3 é & </style>"'


async def test_no_string_can_become_markup_or_a_script_on_the_overlay(browser, server):
    page = await open_page(browser, server.port, "/overlay")
    overlay = page.locator("#overlay")
    await overlay.evaluate("overlay => { overlay.innerHTML = '<b>bold</b><img src=icon.svg>' }")
    assert await overlay.locator("*").count() == 0
    with pytest.raises(Error, match="TrustedScript"):
        await page.evaluate("document.createElement('script').text = '1'")


async def test_only_the_overlay_may_be_framed_and_restyled(server):
    for path, loose in {"/overlay": True, "/audience": False, "/": False}.items():
        policy = (await fetch(server.port, path)).headers["Content-Security-Policy"]
        assert ("frame-ancestors" not in policy) == ("unsafe-inline" in policy) == loose
        assert "script-src 'self';" in policy
