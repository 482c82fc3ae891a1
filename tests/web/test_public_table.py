"""At a public table: no host, idleness, listing a room, votes to remove, and reports."""

import httpx
import pytest
from playwright.async_api import expect

from testkit.backend import API_KEY, bearer
from tests.web.pages import TARGETS, check_page, hold_toasts
from tests.web.party import code_on, create, doze, enter
from tests.web.public_site import public_site
from tests.web.tour.guide import MENU, close_sheet

BOXES = "parts => parts.map(part => JSON.stringify(part.getBoundingClientRect()))"
PATIENT = {"turn_ms": 600_000, "answer_ms": 600_000}


@pytest.fixture
async def site(browser):
    async with public_site(browser) as site:
        yield site


async def reports(site):
    async with httpx.AsyncClient(headers=bearer(API_KEY), trust_env=False) as api:
        return (await api.get(f"http://127.0.0.1:{site.server.port}/api/reports")).json()["reports"]


async def open_person(page, name):
    await page.get_by_role("button", name=f"Options for {name}").last.click()


async def test_a_table_with_no_host_never_speaks_of_one(site):
    await site.table("Ana")
    page = await site.player("Bob")
    await expect(page.locator(".dock")).to_contain_text("Bots fill in")
    await expect(page.locator(".dock [role=timer]")).to_be_visible()
    await expect(page.locator(".how-to-play")).to_be_in_viewport()
    await page.locator(MENU).click()
    await expect(page.locator("dialog .legal-link")).to_be_visible()
    assert "host" not in (await page.locator(".room").inner_text()).replace("--host", "").lower()


async def test_a_newcomer_is_told_of_the_seat_once_and_a_fifth_waits(site):
    ana = await site.hosted("Ana", "devine_tete", first="p1", **PATIENT)
    await site.start()
    page = await site.player("Bob")
    await expect(page.locator(".toast")).to_contain_text("You take over mid-game")
    await expect(page.locator("dialog .rules")).to_be_visible()
    await page.reload()
    await page.locator(".seats").wait_for()
    assert await page.locator("dialog, .toast").count() == 0

    for name in ("Cleo", "Dan"):
        await site.table(name, "devine_tete")
    fifth = await site.player("Eve")
    await expect(fifth.locator(".dock")).to_contain_text("first seat that comes free")
    await ana.socket.send('{"type": "leave_room"}')
    await expect(fifth.locator(".toast")).to_contain_text("Eve takes Ana’s place")


async def test_the_idle_are_warned_then_told_why_and_can_play_again(site):
    ana = await site.table("Ana", "devine_tete")
    page = await site.player("Bob")
    await site.start()

    async def shows(selector):
        await ana.do("mark_active")
        await page.evaluate("tapage.app.room?.ping().catch(() => {})")
        return await page.locator(selector).count()

    await site.run_until(lambda: shows(".show-up"))
    await page.reload()
    await expect(page.locator(".dock")).to_contain_text("you lose your seat")
    await page.locator(".show-up").tap()
    await expect(page.locator(".show-up")).to_have_count(0)
    await site.run_until(lambda: shows(".shut"))
    for _ in range(2):
        await expect(page.locator(".shut h1")).to_have_text("You lost your seat")
        await page.reload()
    await page.locator(".play-now").tap()
    await page.locator(".room").wait_for()


async def test_someone_who_was_offline_too_long_is_told_on_their_return(site):
    ana = await site.player("Ana")
    come_back = await doze(bob := await site.player("Bob"), ana, "Bob")
    await site.clock.forward(31_000)
    await expect(ana.locator(".toast")).to_have_text("Bob wasn’t playing, and lost their seat.")
    await come_back()
    await expect(bob.locator(".shut h1")).to_have_text("You lost your seat")
    await bob.locator(".play-now").tap()
    await expect(ana.locator(".people bdi")).to_have_text(["Ana", "Bob"])


async def test_a_creator_who_is_dropped_is_told_and_can_sit_again(site):
    page = await create(site.browser, site.server.port, "devine_tete", "Ana")
    await page.locator(".listing button").click()
    await page.locator(".countdown-to-start").wait_for()
    bob = await site.table("Bob", "devine_tete")

    async def is_dropped():
        await bob.do("mark_active")
        return all(one["left"] or one["name"] != "Ana" for one in bob.view["players"])

    await site.run_until(is_dropped)
    await expect(page.locator("dialog")).to_contain_text("the table went on without you")
    await close_sheet(page)
    await page.locator(MENU).click()
    await page.locator("dialog").get_by_role("button", name="Take a seat").click()
    await page.locator("dialog form .primary").click()
    await page.locator(".seated").wait_for()


async def test_a_host_lists_a_room_and_streamer_mode_unlists_it(site):
    host = await create(site.browser, site.server.port, "poing", "Ana")
    home, switch = await site.visitor(), host.locator(".listing").get_by_role("switch")
    await expect(switch).to_contain_text("Strangers can find it")
    talking = host.get_by_role("button", name="Talking")
    await expect(talking).to_be_visible()
    await switch.click()
    await expect(home.locator(".open-table")).to_have_count(1)
    await expect(host.locator(".countdown-to-start")).to_be_visible()
    await expect(host.locator(".deck-setting button")).to_have_count(0)
    await expect(talking).to_have_count(0)
    await host.locator(MENU).click()
    await expect(host.get_by_role("switch", name="Lock the room")).to_have_count(0)

    await hold_toasts(host)
    await host.locator("dialog .to-streaming").click()
    await host.get_by_role("switch", name="Streamer mode").click()
    await expect(host.locator(".toast")).to_contain_text("private again")
    await expect(home.locator(".open-table")).to_have_count(0)
    await expect(host.locator(".listing")).to_have_count(0)


async def test_a_room_with_a_password_says_why_it_cant_be_listed(site):
    host = await site.visitor("/#new/poing")
    await enter(host, name="Ana", new_password="sesame")
    await host.locator(".listing button").click()
    await expect(host.locator(".toast")).to_contain_text("can’t have a password")


async def test_a_vote_shows_moves_nothing_and_takes_two_addresses(site):
    host = await site.hosted("Ana", "devine_tete", **PATIENT)
    code, shared = host.view["code"], "198.51.100.1"
    twins = [await site.stranger("join_room", shared, code=code, name=f"Twin {n}") for n in "12"]
    cleo, troll = await site.player("Cleo", address=shared), await site.player("Troll")
    await host.do("start_game")
    parts = cleo.locator(f".room :is({TARGETS}, .board, .seat)")
    await cleo.locator(".seats").wait_for()
    before = await parts.evaluate_all(BOXES)

    target = await troll.evaluate("tapage.app.room.you")
    await twins[0].do("vote_kick", player=target)
    await expect(cleo.locator(".toast")).to_contain_text("Twin 1 votes to remove Troll (1/3)")
    await twins[1].do("vote_kick", player=target)
    await expect(cleo.locator(".seat .vote-mark")).to_have_text("🚪 2/3")
    assert await parts.evaluate_all(BOXES) == before
    await check_page(cleo)

    await cleo.locator(MENU).click()
    await cleo.get_by_role("button", name="Remove Troll?").click()
    for _ in range(2):
        await cleo.locator(".kick-vote button").click()
    await expect(cleo.locator(".kick-vote")).to_contain_text("all come from one network")
    await close_sheet(cleo)
    assert await troll.locator(".vote-mark").count() == 0
    await host.do("vote_kick", player=target)
    await expect(cleo.locator(".toast")).to_contain_text("Troll was voted out.")
    await expect(troll.locator(".shut h1")).to_have_text("You were voted out")
    await troll.locator(".play-now").tap()
    assert await code_on(troll) != code


async def test_two_people_are_told_that_they_cant_vote(site):
    await site.table("Ana")
    page = await site.player("Bob")
    await open_person(page, "Ana")
    await expect(page.locator(".kick-vote")).to_contain_text("nobody can be voted out")
    assert await page.locator(".kick-vote button").count() == 0


async def test_a_report_outlasts_the_game_starting_and_its_subject_leaving(site):
    host = await site.stranger("create_room", game="devine_tete", name="Ana", settings=PATIENT)
    troll = await site.stranger("join_room", code=host.view["code"], name="<i>Troll</i>")
    page = await site.visitor(f"/#{host.view['code']}")
    await enter(page, name="Bob")
    await page.locator(".lobby").wait_for()
    await troll.socket.send('{"type": "leave_room"}')
    await expect(page.locator(".people bdi")).to_have_count(2)
    await page.locator(MENU).click()
    await page.locator(".to-people").click()
    await open_person(page, "<i>Troll</i>")
    assert await page.locator(".kick-vote").count() == 0
    await page.locator(".to-report").click()
    await page.locator(".report textarea").fill("x" * 5000)
    await host.do("start_game")
    await page.locator(".seats").wait_for()
    await page.keyboard.press("Enter")
    await expect(page.locator(".toast.alarming")).to_contain_text("too long")
    await page.locator(".report textarea").fill("Insults")
    await page.locator(".report .primary").click()
    await expect(page.locator("dialog h2")).to_have_text("Thank you")
    assert [(one["player"], one["reason"]) for one in await reports(site)] == [
        (troll.you, "Insults")
    ]


async def test_a_spectator_reports_with_no_reason(site):
    ana = await site.table("Ana")
    page = await site.visitor(f"/#{ana.view['code']}/watch")
    await open_person(page, "Ana")
    await page.locator(".to-report").click()
    await page.locator(".report .primary").click()
    await page.locator(".report-sent").wait_for()
    assert [one["player"] for one in await reports(site)] == [ana.you]


async def test_no_report_is_offered_where_nobody_would_read_it(browser):
    async with public_site(browser, api_key="") as site:
        await site.table("Ana")
        page = await site.player("Bob")
        await open_person(page, "Ana")
        await page.locator("dialog .kick-vote").wait_for()
        assert await page.locator(".to-report").count() == 0
