"""The playground, in a real browser."""

import json

from playwright.async_api import expect

from tapage_protocol.v1.catalog import COMMANDS
from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.backend import TICKET_SECRET, ticket
from tests.web.pages import check_page, open_page
from tests.web.stream import Show

MARKUP = "<img src=x onerror=alert(1)>"


async def send(panel, command, **fields):
    await panel.get_by_role("button", name=command, exact=True).click()
    for name, value in fields.items():
        field = panel.locator(f"[name={name}]")
        is_choice = await field.evaluate("field => field.tagName == 'SELECT'")
        await (field.select_option if is_choice else field.fill)(value)
    await panel.get_by_role("button", name=f"Send {command}").click()


async def test_clients_side_by_side_play_by_forms_and_show_their_frames(browser, server):
    page = await open_page(browser, server.port, "/playground")
    await page.get_by_role("button", name="New devine_tete table").click()
    ana, bob, cleo = (page.get_by_role("region", name=name) for name in ("Ana", "Bob", "Cleo"))
    await send(ana, "start_game", first="p1")
    await send(ana, "ask", text=MARKUP)
    await expect(bob.locator(".view")).to_contain_text(MARKUP)
    await send(bob, "answer", answer="maybe")
    await expect(ana.locator(".frames")).to_contain_text(
        '{"type":"question_answered","player":"p2"'
    )

    await page.get_by_role("button", name="Add a client").click()
    await send(cleo, "watch_room")
    await expect(cleo.locator(".status")).to_contain_text("spectator")
    await cleo.get_by_label("Any command").select_option("end_game")
    await cleo.get_by_role("button", name="Send end_game").click()
    await expect(cleo.locator(".error")).to_contain_text("not_allowed")

    await bob.get_by_role("button", name="Drop link").click()
    await send(bob, "rejoin_room")
    await expect(bob.locator(".frames")).to_contain_text('"recovered":true')
    await check_page(page)


async def test_every_panel_stays_in_its_room_when_the_game_changes(browser, server, dial):
    page = await open_page(browser, server.port, "/playground")
    await page.get_by_role("button", name="New poing table").click()
    ana, bob, dan = (page.get_by_role("region", name=name) for name in ("Ana", "Bob", "Dan"))
    await expect(ana.get_by_role("button", name="Send start_game")).to_be_visible()
    await page.get_by_role("button", name="Add a client").click()
    await send(dan, "watch_room")
    await expect(dan.locator(".status")).to_contain_text("spectator")

    await send(ana, "change_game", game="devine_tete")
    await expect(dan.locator(".view")).to_contain_text('"game": "devine_tete"')
    shown = json.loads(await dan.locator(".view").text_content())
    assert shown == (await (await dial(server.url)).do("watch_room", code=shown["code"]))["view"]
    await send(ana, "start_game", first="p2")
    await send(bob, "ask", text="Am I alive?")
    await expect(dan.locator(".view")).to_contain_text("Am I alive?")
    await expect(page.locator(".frames .note")).to_have_count(0)


async def test_a_field_that_is_not_json_is_named(browser, server):
    panel = (await open_page(browser, server.port, "/playground/")).get_by_role("region")
    await send(panel, "create_room", settings="{oops")
    await expect(panel.get_by_role("alert")).to_contain_text("settings must be written as JSON")
    await send(panel, "create_room", settings='{"language": "fr"}')
    await expect(panel.locator(".view")).to_contain_text('"language": "fr"')


async def test_a_key_or_a_ticket_takes_the_place_of_the_suggested_code(browser):
    config = Config(port=0, no_rate_limits=True, ticket_secret=TICKET_SECRET)
    async with Server(config) as server, Client(server.url) as client:
        show = await Show().open(client, "poing")
        page = await open_page(browser, server.port, "/playground")
        ana, bob, cleo = (page.get_by_role("region", name=name) for name in ("Ana", "Bob", "Cleo"))
        await send(ana, "watch_room", code=show.host.code)
        await expect(ana.locator(".status")).to_contain_text("spectator")
        for _ in (bob, cleo):
            await page.get_by_role("button", name="Add a client").click()
        await expect(bob.locator("[name=code]")).to_have_value(show.host.code)
        await send(bob, "watch_room", key=await show.key())
        await expect(bob.locator(".status")).to_contain_text("spectator")
        await send(cleo, "join_room", ticket=ticket(show.host.code, "user-1", "Alex"))
        await expect(cleo.locator(".view")).to_contain_text("Alex")


async def test_a_spectator_gets_the_commands_of_the_audience(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing")
        await show.host.start_game()
        await show.propose("a sofa")
        panel = (await open_page(browser, server.port, "/playground")).get_by_role("region")
        await send(panel, "watch_room", key=await show.key("audience"))
        offered = panel.get_by_role("group").get_by_role("button", name="audience_")
        await expect(offered).to_have_text([name for name in COMMANDS if "audience" in name])
        await send(panel, "audience_vote", fist="true")
        await expect(panel.locator(".frames")).to_contain_text('"fists":1')
        await send(panel, "leave_room")
        await send(panel, "join_room", code=show.host.code)
        await expect(panel.locator(".view")).to_contain_text("Ana")
        await expect(offered).to_have_count(0)
