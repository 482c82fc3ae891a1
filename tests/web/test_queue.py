"""A queue for viewers, from the host's panel and the audience's page to a seat and back."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tapage_server.rooms import viewer_seats
from tests.web.pages import check_page, open_page, send, settled
from tests.web.party import PHONE, code_on, create
from tests.web.server_clock import ServerClock
from tests.web.stream import Show
from tests.web.viewers import ask_for_a_place, audience_key, join_queue, queue_up

ALL_IT_HOLDS = """() => JSON.stringify([document.documentElement.outerHTML, location.href,
  history.state, {...localStorage}, {...sessionStorage}, tapage.app.room?.view])"""
OFFER_MS = 120_000
PAST_THE_OFFER_MS = 2 * OFFER_MS
COUNT_SOUNDS = """window.sounds = 0
const { start } = OscillatorNode.prototype
OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at) }"""


@pytest.fixture(autouse=True)
def offers_outlast_a_slow_machine(monkeypatch):
    monkeypatch.setattr(viewer_seats, "OFFER_MS", OFFER_MS)


@pytest.fixture
async def client(server):
    async with Client(server.url) as client:
        yield client


async def test_a_viewer_queues_plays_and_is_replaced(browser, server, client):
    host = await create(browser, server.port, "poing", "Camille")
    code, key = await code_on(host), await audience_key(host)
    await client.join_room(code, "Malik")
    viewer = await open_page(browser, server.port, f"/audience#key={key}", **PHONE)
    await host.locator(".queue .open").click()
    await join_queue(viewer, "<i>Noé</i>")
    await queue_up(client, key, ["Yuna", "Gaston"])
    await expect(host.locator(".queued")).to_have_text("3 waiting")
    await viewer.reload()
    await viewer.evaluate(f"() => {{ {COUNT_SOUNDS} }}")
    await viewer.locator(".queue-strip .sound").click()
    await expect(viewer.locator(".queue-strip")).to_contain_text("no. 1 in the queue")
    await check_page(viewer)

    await host.locator(".queue select").select_option("1")
    await host.locator(".queue .next").dblclick(delay=100)
    await expect(host.locator(".offers bdi")).to_have_text(["<i>Noé</i>"])
    await expect(host.locator(".queued")).to_have_text("2 waiting")
    await check_page(host)
    await expect(viewer.locator(".seat-offer [role=timer]")).to_be_visible()
    assert "Your turn" in await viewer.title() and await viewer.evaluate("sounds") > 0
    await check_page(viewer)

    await viewer.locator(".take").click()
    await expect(viewer.locator(".people")).to_contain_text("<i>Noé</i>")
    await expect(host.locator(".offers")).to_have_count(0)
    await viewer.go_back()
    await viewer.locator(".to-seat").click()
    await viewer.locator(".lobby").wait_for()

    async def gives_nothing_away():
        await viewer.locator(".bar .round:last-child").click()
        await expect(viewer.locator(".invitation, [src*='qr.svg']")).to_have_count(0)
        assert "null" not in await viewer.locator("#app").inner_text()
        assert code not in await viewer.evaluate(ALL_IT_HOLDS) and key[:16] not in viewer.url
        await viewer.keyboard.press("Escape")

    await gives_nothing_away()
    await send(host, "start_game")
    await viewer.reload()
    await expect(viewer.locator(".seated .card").first).to_be_visible()
    await gives_nothing_away()
    await send(host, "end_game")
    await viewer.locator(".result").wait_for()
    await gives_nothing_away()

    await host.locator(".queue .next").click()
    await expect(host.locator(".offers bdi")).to_have_text(["Yuna"])
    await expect(viewer.locator("h1")).to_have_text("Thanks for playing!")
    await viewer.reload()
    await viewer.locator(".to-audience").click()
    await join_queue(viewer, "Noé")
    await expect(viewer.locator(".queue-strip")).to_contain_text("no. 2")
    assert viewer.problems == host.problems == []


async def test_a_viewer_votes_while_waiting_and_leaves_by_two_presses(browser, server, client):
    show = await Show().open(client, "poing")
    await show.host.open_queue(True)
    await show.host.start_game()
    await show.propose("a sofa")
    viewer = await show.page(browser, server.port, scope="audience", guarded=True, **PHONE)
    await ask_for_a_place(viewer, "   ")
    await expect(viewer.locator(".problem")).to_have_text("Type something first.")
    await viewer.locator("#queued_name").fill("Noé")
    await viewer.locator(".send").dblclick()
    await settled(viewer)
    await viewer.locator(".leave").dblclick()
    await expect(viewer.locator(".choices button")).to_have_class(["approve", "fist"])
    await expect(viewer.locator("header")).to_be_hidden()
    await viewer.locator(".approve").click()
    await expect(viewer.locator(".ballot .hint")).to_contain_text("Vote counted")
    await viewer.locator(".leave.armed").click()
    await expect(viewer.locator(".queue-strip b")).to_have_text("Want to play?")

    await join_queue(viewer, "Noé")
    await show.host.open_queue(False)
    await expect(viewer.locator(".queue-strip")).to_have_text("The queue was closed.")


async def test_an_offer_that_has_passed_leads_back_to_the_queue(browser, server, client):
    clock = ServerClock(server)
    show = await Show().open(client, "poing")
    await show.host.open_queue(True)
    viewer = await show.page(browser, server.port, scope="audience", **PHONE)
    await viewer.clock.install()
    await viewer.reload()
    await join_queue(viewer, "Noé")
    await show.host.seat_from_queue()
    await viewer.locator(".seat-offer").wait_for()
    await clock.forward(PAST_THE_OFFER_MS)
    await viewer.clock.fast_forward(PAST_THE_OFFER_MS)
    await expect(viewer.locator(".queue-strip b")).to_have_text("Your offer has passed.")
    await expect(viewer).to_have_title("Tapage")

    async def load_slowly(route):
        await clock.forward(PAST_THE_OFFER_MS)
        await route.continue_()

    await viewer.route("**/?lang=en", load_slowly)
    await join_queue(viewer, "Noé")
    await show.host.seat_from_queue()
    await viewer.locator(".take").click()
    await expect(viewer.locator("h1")).to_have_text("Your offer has passed")
    await viewer.locator(".to-audience").click()
    await join_queue(viewer, "Noé")


async def test_a_full_room_says_who_keeps_the_seats(browser, server, client):
    host = await create(browser, server.port, "poing", "Camille")
    code = await code_on(host)
    for number in range(29):
        await client.join_room(code, f"Friend {number}")
    await send(host, "open_queue", open=True)
    await expect(host.locator(".queue")).to_contain_text("came by the code keep their seats")


async def test_an_open_offer_is_not_told_as_a_taken_seat(browser, server, client):
    clock = ServerClock(server)
    host = await create(browser, server.port, "poing", "Camille")
    key = await audience_key(host)
    for name in ("Malik", "Yuna"):
        await client.join_room(await code_on(host), name)
    await send(host, "open_queue", open=True)
    await queue_up(client, key, ["Vic"])
    for command in ("start_game", "end_game", "seat_from_queue"):
        await send(host, command)
    overlay = await open_page(browser, server.port, f"/overlay#key={key}")
    await expect(overlay.locator(".benched > *")).to_contain_text(["1 invited", "Vic"])
    await expect(overlay.locator(".benched")).not_to_contain_text("bench")

    await expect(host.locator(".offers bdi")).to_have_text(["Vic"])
    await host.get_by_role("button", name="Play again").click()
    await expect(host.locator(".dock .primary")).to_have_text("1 viewer isn’t seated yet. Start?")
    await expect(host.locator(".second-press")).to_have_count(0)
    await clock.forward(PAST_THE_OFFER_MS)
    await expect(host.locator("body")).to_contain_text("Vic didn’t take the seat.")


async def test_each_way_out_of_a_seat_is_explained(browser, server, client):
    show = await Show().open(client, "poing")
    await show.host.open_queue(True)
    viewer = await show.page(browser, server.port, scope="audience", **PHONE)

    async def be_offered_a_seat(page):
        await join_queue(page, "Noé")
        await show.host.seat_from_queue()
        await page.locator(".seat-offer").wait_for()

    await be_offered_a_seat(viewer)
    await viewer.locator(".seat-offer .leave").dblclick()
    await expect(viewer).to_have_title("Tapage")

    await be_offered_a_seat(viewer)
    tab = await viewer.context.new_page()
    await tab.goto(viewer.url)
    await tab.locator(".take").click()
    await viewer.locator(".to-seat").click()
    await expect(tab.locator("h1")).to_have_text("You’re playing somewhere else")
    await tab.close()
    await viewer.locator(".bar .round:last-child").click()
    await viewer.locator("dialog .grave").dblclick()

    await be_offered_a_seat(viewer)
    await viewer.locator(".take").click()
    await viewer.locator(".lobby").wait_for()
    await show.host.kick_player(await viewer.evaluate("tapage.app.room.you"), ban=True)
    await expect(viewer.locator(".shut")).to_contain_text("banned")
    await viewer.go_back()
    await ask_for_a_place(viewer, "Noé again")
    await expect(viewer.locator(".problem")).to_contain_text("banned")
