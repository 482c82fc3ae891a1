"""Viewers who vote on their phones."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.engine import play
from tapage_server.hosting.server import Server
from tests.web.pages import check_page, open_page
from tests.web.party import PHONE
from tests.web.server_clock import ServerClock
from tests.web.stream import Show

IN_SIGHT = """parts => parts.length > 0 && parts.every(part => {
  const { left, right, top, bottom } = part.getBoundingClientRect()
  const shown = y => part.contains(document.elementFromPoint((left + right) / 2, y))
  return shown(top + 5) && shown(bottom - 5)
})"""
LAG_MS = 120_000


@pytest.fixture(autouse=True)
def polls_stay_open(monkeypatch):
    monkeypatch.setattr(play, "AUDIENCE_LAG_MS", LAG_MS)


@pytest.fixture
async def client(server):
    async with Client(server.url) as client:
        yield client


async def test_a_viewer_votes_and_both_pages_show_the_tally_beside_the_verdict(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing")
        phone = await show.page(browser, server.port, scope="audience", **PHONE)
        overlay = await show.page(browser, server.port)
        await expect(phone.locator(".hint")).to_contain_text("You’ll vote here")
        await expect(overlay.locator(".seat")).to_have_count(4)
        await show.host.start_game()
        voters = await show.propose("a sofa")
        await phone.locator(".approve").click()
        await expect(phone.locator(".approve")).to_have_attribute("aria-pressed", "true")
        await expect(overlay.locator(".shares b")).to_have_text(["0", "1"])
        await check_page(phone)

        # Viewers are behind, so they can still vote after the verdict.
        for voter in voters[:2]:
            await voter.vote(False)
        await expect(phone.locator(".ruling")).to_have_text("Accepted")
        await phone.locator(".fist").click()
        for page in (overlay, phone):
            await expect(page.locator(".comparison b")).to_have_text(["1", "0", "Accepted"])

        await show.propose("a teapot")
        await expect(phone.locator(".comparison b")).to_have_text(["0", "0", "Voting…"])
        await expect(phone.locator("[aria-pressed=true]")).to_have_count(0)
        await expect(overlay.locator("#audience")).to_be_hidden()
        await show.host.close_room()
        await expect(phone.locator("h1")).to_contain_text("no longer works")


async def test_a_browser_has_one_vote_through_a_reload_and_a_second_tab(browser, server, client):
    show = await Show().open(client, "poing")
    await show.host.start_game()
    await show.propose("a sofa")
    phone = await show.page(browser, server.port, scope="audience", **PHONE)
    await phone.locator(".approve").click()
    await expect(phone.locator(".hint")).to_contain_text("Vote counted")
    await phone.reload()
    await expect(phone.locator(".approve")).to_have_attribute("aria-pressed", "true")
    tab = await phone.context.new_page()
    await tab.goto(phone.url)
    await tab.locator("button.fist").click()
    for page in (phone, tab):
        await expect(page.locator(".shares b")).to_have_text(["1", "0"])
        await expect(page.locator("button.fist")).to_have_attribute("aria-pressed", "true")


async def test_a_vote_is_sent_again_after_a_restart(browser, redis_url):
    async with Server(Config(port=0, redis=redis_url)) as first, Client(first.url) as client:
        config = Config(port=first.port, redis=redis_url)
        show = await Show().open(client, "poing")
        await show.host.start_game()
        await show.propose("a sofa")
        key = await show.key("audience")
        phone = await open_page(browser, first.port, f"/audience#key={key}", **PHONE)
        await phone.locator(".approve").click()
        await expect(phone.locator(".shares b")).to_have_text(["0", "1"])
    await expect(phone.locator(".approve")).to_be_disabled()
    async with Server(config) as second, Client(second.url) as client:
        # Another's fist shows that the tally is the new server's.
        await (await client.watch_room(key=key)).audience_vote(True)
        await expect(phone.locator(".shares b")).to_have_text(["1", "1"])
        await expect(phone.locator(".hint")).to_contain_text("Vote counted")


async def test_late_viewers_see_the_cards_that_the_proposal_was_made_for(browser, server, client):
    clock = ServerClock(server)
    show = await Show().open(client, "poing", dance_after_ms=600_000, turn_limit_ms=600_000)
    phone = await show.page(browser, server.port, scope="audience", **PHONE)
    await show.host.start_game()
    await show.host.wait_for(lambda view: view.table)
    (card,) = show.host.view.table
    await expect(phone.locator(".card")).to_be_visible()
    await show.accept("a sofa")
    await show.host.wait_for(lambda view: view.phase == "thinking")
    await phone.clock.install()
    await phone.reload()
    await expect(phone.locator("h1")).to_have_text("Last seconds to vote")
    assert await phone.locator(".card > span").all_text_contents() == [card.text]

    await clock.forward(LAG_MS)
    await phone.clock.fast_forward(LAG_MS + 10_000)
    await expect(phone.locator(".bubble > small")).to_contain_text("Earlier")
    await expect(phone.locator(".card > span")).to_have_text([c.text for c in show.host.view.table])


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", ["poing", "devine_tete"])
async def test_it_fits_a_phone_held_sideways(browser, server, client, game, language):
    patient = {} if game == "poing" else {"answer_ms": 600_000, "turn_ms": 600_000}
    show = await Show().open(client, game, language=language, **patient)
    await show.host.start_game()
    if game == "poing":
        for text in ("a sofa", "a teapot", "a kite"):
            await show.accept(text)
        await show.propose("a very old bicycle")
        needed = ".headline, .card, .said, .comparison, button, .hint"
    else:
        (asker,) = await show.who_may("ask")
        await asker.ask("Am I alive?")
        needed = ".headline, .question, .forehead.active, input, button, .hint"
    page = await show.page(
        browser, server.port, f"&lang={language}", "audience", reduced_motion="reduce", **PHONE
    )
    await expect(page.locator(".said")).to_be_visible()
    for width, height in ((640, 320), (844, 340)):
        await page.set_viewport_size({"width": width, "height": height})
        assert await page.locator(needed).evaluate_all(IN_SIGHT)
        await check_page(page)


async def test_a_link_without_a_working_key_says_so(browser, server):
    page = await open_page(browser, server.port, "/audience?lang=fr", **PHONE)
    await expect(page.locator("h1")).to_contain_text("incomplet")
    await page.evaluate(f"location.hash = 'key={'0' * 16}.{'0' * 32}'")
    await expect(page.locator("h1")).to_contain_text("n’ouvre rien")
    await page.evaluate(f"location.hash = 'key={'0' * 16}.{'0' * 20}'")
    await expect(page.locator("h1")).to_contain_text("incomplet")


async def test_a_link_works_with_what_a_chat_sticks_to_it(browser, server, client):
    show = await Show().open(client, "poing")
    key = await show.key("audience")
    page = await open_page(browser, server.port, "/audience", **PHONE)
    ends = (").", ",", "!", "%C2%A0»", "%29", "%2529", "\U000e0000", "\u034f", "?", "%20GO", ".Go")
    links = [f"audience#key={key}{end}" for end in ends]
    links += [f"audience#key={key[:9]}\u200b{key[9:]}", f"audience?key={key}).#"]
    links.append(f"moderate#key={await show.key('moderator')}).")
    links.append(f"overlay#key={await show.key()}»&theme=day).")
    home = page.url.removesuffix("audience")
    for link in links:
        await page.goto("about:blank")
        await page.goto(home + link)
        await page.locator(".table, .to-texts, .seat").first.wait_for()
    await expect(page.locator("[data-theme=day]")).to_have_count(1)


async def test_the_defence_is_shown_until_the_viewers_have_voted(browser, server, client):
    show = await Show().open(client, "poing", defense_ms=600_000)
    await show.host.start_game()
    phone = await show.page(browser, server.port, scope="audience", **PHONE)
    voters = await show.propose("a sofa")
    for voter in voters[: show.host.view.vote.needed]:
        await voter.vote(True)
    (proposer,) = await show.who_may("defend")
    await proposer.defend("it has <b>legs</b>")
    defence = phone.locator(".ballot .defense")
    await expect(defence).to_have_text("Defence: “it has <b>legs</b>”")
    assert await phone.locator(".defense, .said, button").evaluate_all(IN_SIGHT)

    for voter in voters:
        if "vote" in voter.view.actions:
            await voter.vote(False)
    await show.host.wait_for(lambda view: view.phase == "thinking")
    await phone.reload()
    await expect(phone.locator("h1")).to_have_text("Last seconds to vote")
    await expect(defence).to_contain_text("legs")
    await show.propose("a teapot")
    await expect(defence).to_have_count(0)
