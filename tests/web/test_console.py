"""The operator's console, and the notice that it posts on every page."""

import re
import time

import httpx
import pytest
from playwright.async_api import expect

from tapage_sdk import Client, TapageError
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.backend import API_KEY, TICKET_SECRET, bearer, ticket
from testkit.bare import seat
from testkit.http import fetch
from tests.web.pages import check_page, open_page, settled
from tests.web.party import PHONE, enter, join
from tests.web.stream import Show

MARKUP = "<img src=x onerror=alert(1)>"
ELSEWHERE = {"local_addr": ("127.0.0.9", 0)}


@pytest.fixture
async def server():
    config = Config(port=0, no_rate_limits=True, api_key=API_KEY, ticket_secret=TICKET_SECRET)
    async with Server(config) as server:
        yield server


@pytest.fixture
async def client(server):
    async with Client(server.url) as client:
        yield client


@pytest.fixture
async def api(server):
    base = f"http://127.0.0.1:{server.port}/api/"
    async with httpx.AsyncClient(base_url=base, headers=bearer(API_KEY), trust_env=False) as api:
        yield api


async def press(within, name):
    await within.get_by_role("button", name=name, exact=True).click()


async def confirm(page):
    await page.locator("dialog .armed").click()
    await expect(page.locator("dialog")).to_have_count(0)


async def test_there_is_no_console_without_an_api_key():
    async with Server(Config(port=0)) as server:
        assert (await fetch(server.port, "/admin")).status == 404


async def test_the_operator_finds_a_room_reads_it_bans_and_closes(browser, server, client):
    show = await Show().open(client, "poing", names=("Camille", "<b>Malik</b>", "Yuna", "Gaston"))
    code = show.host.code
    alex = await client.join_room(ticket=ticket(code, "user-1", "Alex"))
    show.players.append(alex)
    await show.host.start_game()
    await show.propose(MARKUP)

    page = await open_page(browser, server.port, "/admin", **PHONE)
    await enter(page, key="not the key")
    await expect(page.get_by_role("alert")).to_contain_text("isn’t the server’s API key")
    page.problems.clear()  # Chromium logs the 401.
    await enter(page, key=API_KEY)
    await expect(page.locator(".room-list li")).to_contain_text("<b>Malik</b>")
    assert API_KEY not in page.url + await page.evaluate("JSON.stringify(localStorage)")
    await page.locator("[name=code]").fill(f" {code[:3]} {code[3:]}".lower())
    await page.keyboard.press("Enter")
    await expect(page.locator(".texts li")).to_contain_text(MARKUP)
    await expect(page.locator("img")).to_have_count(0)
    await check_page(page)

    await press(page.locator(".players li", has_text="Alex"), "Ban")
    await confirm(page)
    await alex.wait_closed()
    await press(page.locator(".players li", has_text="Alex"), "Erase")
    await confirm(page)
    await expect(page.locator(".players")).not_to_contain_text("Alex")
    await press(page.locator(".players li", has_text="Gaston"), "Kick")
    await confirm(page)
    await show.players[3].wait_closed()
    assert show.players[3].close_code == 4001

    await press(page, "Close the room")
    await page.locator("[name=reason]").fill("Spam & insults")
    await confirm(page)
    await show.host.wait_closed()
    assert show.host.view.close_reason == "Spam & insults"
    await expect(page.locator(".room-list")).to_contain_text("No rooms")


async def test_typing_survives_a_refresh_and_a_double_tap_bans_once(browser, server, client, api):
    host = await client.create_room("poing", name="Camille")
    page = await open_page(browser, server.port, "/admin", guarded=True)
    await enter(page, key=API_KEY)
    await press(page, host.code)
    await press(page.locator(".players"), "Ban")
    length = page.locator("dialog select[name=seconds]")
    await expect(length).to_have_value("86400")
    await length.select_option(label="7 days")
    note = page.locator("[name=note]")
    await note.fill("Spam")
    for _ in range(20):
        await api.post("rooms", json={"game": "poing"})
    await expect(page.locator(".totals")).to_contain_text("21 rooms")
    await expect(note).to_be_focused()
    await settled(page)
    await page.locator("dialog .armed").dblclick()
    await host.wait_closed()

    await settled(page)
    await press(page, "Next")
    await expect(page.locator(".room-list li")).to_have_count(1)
    (ban,) = (await api.get("bans")).json()["bans"]
    assert (ban["reason"], round((ban["until"] / 1000 - time.time()) / 86_400)) == ("Spam", 7)
    with pytest.raises(TapageError) as refusal:
        await client.create_room("poing")
    assert refusal.value.reason == "banned"
    await press(page, "Bans")
    await press(page, "Lift")
    await confirm(page)
    assert (await client.create_room("poing")).code


async def test_every_page_shows_the_notice_until_it_ends(browser, server, client, api):
    show = await Show().open(client, "poing")
    player = await join(browser, server.port, show.host.code, "Ana")
    console = await open_page(browser, server.port, "/admin")
    await enter(console, key=API_KEY)
    await press(console, "Notice")
    await console.locator("[name=refuse]").select_option("yes")
    await console.locator("[name=seconds]").select_option(label="1 hour")
    await enter(console, text=MARKUP)
    await confirm(console)
    await expect(player.locator(".operator-notice p")).to_have_text(MARKUP)
    await check_page(player)

    page = await open_page(browser, server.port, "/#new/poing", **PHONE)
    notice = page.locator(".operator-notice p")
    await expect(notice).to_have_text(MARKUP)
    await enter(page, name="Bob")
    await expect(page.get_by_role("alert")).to_contain_text("No new rooms")
    scopes = {"moderate": "moderator", "audience": "audience", "overlay": "overlay"}
    keyed = [f"{name}#key={await show.key(scope)}" for name, scope in scopes.items()]
    base = page.url.partition("#")[0]
    await page.clock.install()
    for path in ("recap", *keyed):
        await page.goto(base + path)
        await expect(notice).to_be_visible()
        await expect(notice).to_have_text(MARKUP)

    await press(console, "Withdraw")
    await confirm(console)
    await expect(notice).to_have_count(0)
    await api.post("notice", json={"text": "Brief", "until": int(time.time() * 1000) + 600_000})
    await expect(notice).to_have_text("Brief")
    await page.clock.fast_forward(610_000)
    await expect(notice).to_have_count(0)


async def signed_in(browser, server, path="/admin", **options):
    page = await open_page(browser, server.port, path, **options)
    await enter(page, key=API_KEY)
    return page


async def test_the_operator_opens_bans_and_dismisses_from_a_report(browser, server, dial):
    (host,), rude = await seat(dial, [server.url], 1), await dial(server.url, **ELSEWHERE)
    code = host.view["code"]
    await rude.do("join_room", code=code, name="<b>Rude</b>")
    await rude.do("say", text=MARKUP)
    await host.do("report", player="p2", reason="<i>Insults</i>")
    page = await signed_in(browser, server, **PHONE)
    await expect(page.locator(".totals")).to_contain_text("1 report")
    await press(page, "Reports")
    row = page.locator(".reports > li")
    for text in ("<b>Rude</b>", MARKUP, "<i>Insults</i>", "Reported by Player 0", code):
        await expect(row).to_contain_text(text)
    await check_page(page)
    await press(row, "Open the room")
    await expect(page.locator(".room-details h2")).to_have_text(code)

    await host.do("close_room")
    await press(page, "Reports")
    await press(row, "Ban")
    await confirm(page)
    await expect(row.locator(".banned")).to_be_visible()
    again = await dial(server.url, **ELSEWHERE)
    assert (await again.ask("create_room", game="poing"))["reason"] == "banned"
    await press(row, "Dismiss")
    await confirm(page)
    await expect(row).to_have_count(0)
    await press(page, "Bans")
    await expect(page.locator(".bans li")).to_contain_text(f"<b>Rude</b>Room {code}")


async def test_a_hidden_name_is_read_and_banned_after_its_kick(browser, server, dial, api):
    (host,) = await seat(dial, [server.url], 1, "devine_tete", own_names=1)
    rude, code = await dial(server.url, **ELSEWHERE), host.view["code"]
    await rude.do("join_room", code=code, name="Rude")
    await host.do("hide_text", text="Rude")
    await host.do("start_game")
    await rude.do("write_name", text="Vile Name")
    page = await signed_in(browser, server, **PHONE)
    await expect(page.locator(".room-list li")).to_contain_text("Rude")
    await press(page, code)
    await expect(page.locator(".texts li")).to_have_text(re.compile("^Rude.*Vile Name$"))
    await host.do("end_game")
    row = page.locator(".players li", has_text="Rude")
    await press(row, "Kick")
    await confirm(page)
    await expect(row).to_contain_text("was removed")
    await press(row, "Ban")
    await confirm(page)
    await expect(page.locator(".banned")).to_have_count(1)
    await expect(row.locator(".banned")).to_be_visible()
    await check_page(page)


async def test_a_typed_name_is_not_taken_for_a_user(browser, server, client, api):
    host = await client.create_room("poing", name="Camille")
    alex = await client.join_room(ticket=ticket(host.code, "user/1", "Alex"))
    page = await signed_in(browser, server, "/admin#bans")
    user = page.locator("[name=user]:visible")
    await user.fill("Alex")
    await user.press("Enter")
    await expect(page.locator(".toast")).to_contain_text("Nobody was banned")
    assert (await api.get("bans")).json()["bans"] == []
    await user.fill("user/1")
    await user.press("Enter")
    await confirm(page)
    await alex.wait_closed()


async def test_results_are_listed_found_and_deleted(browser, server, dial, api):
    ids = []
    for _ in range(2):
        host, _ = await seat(dial, [server.url], 2, "devine_tete")
        await host.do("start_game")
        await host.do("end_game")
        await server.node.settle()
        ids.append(host.view["result"]["id"])
    page = await signed_in(browser, server, "/admin#results", **PHONE)
    rows, search = page.locator(".results li"), page.locator("[name=result]")
    await expect(rows).to_contain_text([host.view["code"], "Player 0"])
    await check_page(page)
    for typed, found in (
        (host.view["code"], ids[1]),
        (f"https://x.example/recap#{ids[0]}", ids[0]),
    ):
        await search.fill(typed)
        await search.press("Enter")
        await expect(rows.get_by_role("link")).to_have_attribute("href", re.compile(f"#{found}$"))
    await press(rows, "Delete")
    await confirm(page)
    await expect(rows).to_have_count(0)
    assert [(await api.get(f"results/{one}")).status_code for one in ids] == [404, 200]


async def test_an_open_room_outlasts_a_reload_and_a_new_code(browser, server, dial):
    host, guest = await seat(dial, [server.url], 2)
    page = await signed_in(browser, server)
    await page.locator("[name=code]").fill(host.view["code"])
    await page.keyboard.press("Enter")
    title = page.locator(".room-details h2")
    await expect(title).to_have_text(host.view["code"])
    await host.do("rotate_code")
    await expect(title).to_have_text(host.view["code"])
    await host.do("rotate_code")
    await page.reload()
    await expect(title).to_have_text(host.view["code"])
    assert host.view["code"] not in page.url
    await press(page.locator(".players li", has_text="Player 1"), "Kick")
    await host.do("rotate_code")
    await confirm(page)
    assert await guest.closed() == 4001
