"""Seats and wins belong to people: taking a vacant seat, lending one, and changing one's name."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tests.web.pages import check_page, hold_toasts, open_page, send
from tests.web.party import PHONE, code_on, create, doze, join, seat_link_on

COUNT_WAKE_LOCKS = """window.locks = []
Object.defineProperty(navigator, "wakeLock", {value: {async request() {
  const lock = {released: false, release() { lock.released = true }}
  locks.push(lock)
  return lock
}}})"""


@pytest.fixture
async def client(server):
    async with Client(server.url) as client:
        yield client


@pytest.fixture
async def table(browser, server, client):
    """Ana hosts from her phone, and it is Cleo's turn. Bob and Cleo have no page."""
    ana = await create(browser, server.port, "devine_tete", "Ana", reduced_motion="reduce")
    bob, cleo = [await client.join_room(await code_on(ana), name) for name in ("Bob", "Cleo")]
    await hold_toasts(ana)
    await send(ana, "configure", settings={"turn_ms": 600_000, "answer_ms": 600_000})
    await send(ana, "start_game", first=cleo.you)
    return ana, bob, cleo


async def show_link(host):
    await host.get_by_label("Menu").click()
    await host.locator(".hand-over").click()
    await host.locator("dialog .reissue").click()
    return await seat_link_on(host)


def path_of(link):
    return link[link.index("/#") :]


async def test_a_latecomer_takes_a_vacant_seat_as_themselves(browser, server, table):
    ana, bob, _ = table
    dan = await join(browser, server.port, bob.code, "Dan")
    eve = await join(browser, server.port, bob.code, "Ève", locale="fr")
    await hold_toasts(dan)
    await bob.leave_room()
    await expect(eve.locator(".claim")).to_have_text("Remplacer Bob")
    await check_page(eve)
    await dan.get_by_role("button", name="Take Bob’s place").dblclick()
    for page in (ana, dan):
        told = "Dan takes Bob’s place. The seat gets a new card."
        await expect(page.locator(".toast")).to_contain_text(told)
    await expect(eve.locator(".claim")).to_have_count(0)
    await expect(ana.locator(".seat bdi")).to_have_text(["Ana", "Dan", "Cleo", "Ève"])


async def test_a_latecomer_ends_a_pause_by_taking_a_seat(browser, server, table):
    ana, bob, cleo = table
    dan = await join(browser, server.port, bob.code, "Dan")
    for leaver in (bob, cleo):
        await leaver.leave_room()
    await expect(dan.locator("[data-status=paused]")).to_be_visible()
    await dan.get_by_role("button", name="Take Bob’s place").click()
    await expect(ana.locator("[data-status=playing] .seat bdi")).to_have_text(
        ["Ana", "Dan", "Cleo"]
    )


async def test_the_host_gives_a_seat_to_a_latecomer_in_one_tap(client, table):
    ana, bob, cleo = table
    await client.join_room(bob.code, "Dan")
    for leaver in (bob, cleo):
        await leaver.leave_room()
    await ana.locator(".awaited-seats li", has_text="Bob").get_by_text("Give it to Dan").click()
    await expect(ana.locator("[data-status=playing] .seat bdi")).to_have_text(
        ["Ana", "Dan", "Cleo"]
    )


async def test_a_seats_link_leaves_no_ghost_of_someone_who_was_waiting(browser, server, table):
    ana, bob, _ = table
    dan = await join(browser, server.port, bob.code, "Dan")
    await bob.leave_room()
    link = await show_link(ana)
    scanned = await dan.context.new_page()
    await scanned.goto(link)
    await expect(scanned.locator(".seat bdi")).to_have_text(["Ana", "Dan", "Cleo"])
    await expect(scanned.locator(".seat", has_text="Dan")).to_contain_text("you")
    await expect(ana.locator(".seat-taken")).to_have_text("The seat is taken again.")


async def test_a_seats_code_stays_up_and_its_stranger_is_offered_a_name(browser, server, table):
    ana, bob, cleo = table
    await bob.close()
    link = await show_link(ana)
    await cleo.ask("Am I tall?")
    await expect(ana.locator(".board")).to_contain_text("Am I tall?")
    await expect(ana.locator("dialog")).to_contain_text("The seat gets a new card.")
    await ana.reload()
    assert await show_link(ana) == link

    dan = await open_page(browser, server.port, path_of(link), **PHONE)
    await expect(dan.locator(".toast")).to_contain_text("The seat gets a new card.")
    await send(ana, "end_game")
    await dan.reload()
    await dan.get_by_role("button", name="Not Bob?").click()
    for name in ("Cleo", "Dan"):
        await dan.get_by_label("Your name").fill(name)
        await dan.keyboard.press("Enter")
        if name == "Cleo":
            await expect(dan.locator(".toast")).to_contain_text("already has that name")
            await check_page(dan)
    await expect(ana.locator(".toast")).to_contain_text("Bob is now called Dan.")
    await expect(ana.locator(".rank bdi")).to_have_text(["Ana", "Dan", "Cleo"])
    await expect(dan.locator(".rename-offer")).to_have_count(0)
    await expect(dan.locator(".rename")).to_have_count(1)


async def test_someone_who_came_back_is_ranked_once(browser, server, table):
    ana, bob, _ = table
    await send(ana, "end_game")
    dan = await join(browser, server.port, bob.code, "Dan")
    for claims in (False, True):
        await send(ana, "start_game")
        await dan.get_by_label("Menu").click()
        await dan.get_by_text("Leave the room").click()
        await dan.get_by_text("Sure?").click()
        await dan.locator(".by-code").wait_for()
        await dan.goto(f"{dan.url.split('#')[0]}#{bob.code}")
        await dan.get_by_role("button", name="Join").click()
        await expect(dan.locator(".dock .waiting")).to_be_visible()
        if claims:
            await bob.leave_room()
            await dan.get_by_role("button", name="Take Bob’s place").click()
            await expect(dan.locator(".claim")).to_have_count(0)
        await send(ana, "end_game")
        await expect(dan.locator(".rank", has_text="Dan")).to_have_count(1)
        await expect(dan.locator(".rank", has_text="Dan")).to_contain_text("you")


async def test_a_lent_seat_goes_back_to_its_player_in_one_tap(browser, server, table):
    ana, bob, _ = table
    await send(ana, "end_game")
    dan = await join(browser, server.port, bob.code, "Dan")
    await send(ana, "start_game", first=bob.you)
    wake = await doze(dan, ana, "Dan")
    await send(ana, "add_bot", seat="p4")
    await send(ana, "lock_room", locked=True)
    await expect(ana.locator(".seat", has_text="Dan")).to_contain_text("lent")
    await ana.get_by_label("Menu").click()
    await ana.get_by_role("button", name="Give it back").click()
    await expect(ana.locator("dialog .reissue")).to_be_visible()
    await wake()
    await expect(dan.get_by_role("alert")).to_contain_text("The host lent it your seat")
    await check_page(dan)
    await dan.get_by_role("button", name="Take my seat back").click()
    await expect(dan.locator(".seat", has_text="Dan")).to_contain_text("you")
    await expect(ana.locator(".toast")).to_contain_text("Dan is back in their seat.")


async def test_a_creator_takes_a_lent_seat_back(table):
    ana, bob, _ = table
    await send(ana, "transfer_host", player=bob.you)
    address = ana.url
    await ana.goto("about:blank")
    await bob.wait_for(lambda view: not view.players[0].connected)
    await bob.add_bot(seat="p1")
    await ana.goto(address)
    await ana.get_by_role("button", name="Take my seat back").click()
    await expect(ana.locator(".seat", has_text="Ana")).to_contain_text("you")
    await expect(ana.locator("dialog")).to_have_count(0)


async def test_the_wake_lock_is_held_from_joining_and_after_coming_back(browser, server):
    page = await create(browser, server.port, "poing", "Ana")
    await page.add_init_script(COUNT_WAKE_LOCKS)
    await page.reload()
    await page.locator(".lobby").wait_for()
    assert await page.evaluate("locks.length") == 1
    await page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    await page.go_back()
    await page.locator(".by-code").wait_for()
    assert await page.evaluate("locks.map(lock => lock.released)") == [True, True]
