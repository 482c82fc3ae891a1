"""Thirty in a room, with a real page on the bench and the others on bare sockets."""

from itertools import product

from playwright.async_api import expect

from testkit import released
from tests.web.pages import check_page, hold_toasts, open_page, send
from tests.web.party import PHONE, code_on, create, enter, join
from tests.web.test_places import BOXES, SIZES, UNREADABLE, overlap, resize
from tests.web.test_two_releases import balancer
from tests.web.tour.bench import CROWD

PATIENT = dict.fromkeys(("vote_ms", "verdict_ms", "turn_limit_ms"), 600_000)


async def fill(dial, server, code, names):
    """Players on bare sockets, by id."""
    players = [await dial(server.url) for _ in names]
    for player, name in zip(players, names, strict=True):
        await player.do("join_room", code=code, name=name)
    return {player.you: player for player in players}


async def view_of(page):
    return await page.evaluate("tapage.app.room.view")


async def expect_to_see_everyone(television):
    await expect(television.locator(".coming-games .person")).to_have_count(30)
    for part in (".people", ".invitation", ".dock .primary"):
        await expect(television.locator(part)).to_be_in_viewport(ratio=0.99)


async def test_the_bench_votes_guesses_knows_its_turn_and_plays(browser, server, dial):
    television = await create(browser, server.port, "poing", reduced_motion="reduce")
    await send(television, "configure", settings=PATIENT)
    code = await code_on(television)
    players = await fill(dial, server, code, CROWD[:16])
    phone = await join(browser, server.port, code, "Noé", reduced_motion="reduce")
    players |= await fill(dial, server, code, CROWD[16:])
    await resize(phone, 320, 568)
    await hold_toasts(phone)
    turn = phone.locator(".your-turn")
    await expect(turn).to_contain_text("You sit out 2 games, then play.")
    await expect(phone.locator(".people h2")).to_have_text("Players · 30/30")
    await expect(phone.locator("section:has(> ul > .yours) h3")).to_have_text("After 2 games")
    await expect_to_see_everyone(television)
    await expect(television.get_by_role("button", name="Add a bot")).to_have_count(0)

    await send(television, "start_game")
    await expect(turn).to_contain_text("You sit out this game and the next, then play.")
    await expect(phone.locator(".seat")).to_have_count(8)
    await expect(television.locator(".bench-line")).to_contain_text("22 on the bench")
    view = await view_of(phone)
    await players[view["active"]].do("propose", text="a teapot")
    await phone.get_by_role("button", name="Fist!").tap()
    await expect(phone.locator(".bench-hint")).to_contain_text("Counted")
    assert await phone.locator(".card > span").evaluate_all(UNREADABLE) == []
    await check_page(phone)
    for player in view["players"]:
        if not player["waiting"] and player["id"] != view["active"]:
            await players[player["id"]].ask("vote", fist=False)
    await expect(television.locator(".audience-tally").get_by_label("1 fist")).to_be_visible()

    await send(television, "end_game")
    await expect(turn).to_contain_text("You sit out 1 game, then play.")
    await expect(television.locator(".rank")).to_have_count(8)
    await expect(television.locator(".evening")).to_contain_text("Next game: Emmanuelle, ")
    await send(television, "change_game", game="devine_tete")
    await expect(television.locator(".coming-games h3")).to_have_count(5)
    await expect_to_see_everyone(television)

    await send(television, "start_game")
    await expect(turn).to_contain_text("You play the next game.")
    await expect(phone.locator(".forehead b")).to_have_text("a mystery")
    view = await view_of(phone)
    active = view["active"]
    rival = players[next(one for one in view["cards"] if one != active)]
    await rival.until(lambda view: view.get("cards"))
    await phone.locator("#guessed").fill(rival.view["cards"][active]["name"])
    await phone.keyboard.press("Enter")
    await expect(phone.locator(".guessing .hint")).to_contain_text("Noted.")
    await players[active].do("give_up")
    await expect(phone.locator(".guessing .score")).to_contain_text("You had it!")
    await expect(phone.locator(".forehead.active")).to_be_in_viewport(ratio=0.99)
    await check_page(phone)

    await send(television, "end_game")
    await send(television, "start_game", first=await phone.evaluate("tapage.app.room.you"))
    await expect(phone.locator(".toast")).to_contain_text("you play this game!")
    await phone.locator("[name=question]").fill("Am I real?")
    await phone.keyboard.press("Enter")
    await expect(television.locator(".question .said")).to_have_text("Am I real?")


async def test_a_seat_taken_in_mid_vote_puts_no_ballot_under_the_benchs_thumb(
    browser, server, dial
):
    host = await dial(server.url)
    await host.do("create_room", game="poing", settings=PATIENT | {"capacity": 30})
    players = await fill(dial, server, host.view["code"], CROWD[:8])
    phone = await join(browser, server.port, host.view["code"], "Noé", reduced_motion="reduce")
    await host.do("start_game")
    await expect(phone.locator(".bench-ballot")).to_be_visible()
    active = players.pop((await view_of(phone))["active"])
    await players.popitem()[1].do("leave_room")

    async def places(proof):
        await phone.locator(proof).wait_for()
        for size in SIZES:
            await resize(phone, *size)
            yield size, await phone.evaluate(BOXES)

    on_the_bench = {size: boxes async for size, boxes in places(".claim")}
    await phone.locator(".claim").tap()
    at_the_table = [one async for one in places(".middle .dance")]
    await active.do("propose", text="a teapot")
    at_the_table += [one async for one in places(".high .fist")]
    clashes = [
        (size, before, after)
        for size, boxes in at_the_table
        for (before, here), (after, there) in product(on_the_bench[size], boxes)
        if any(word in after for word in ("Fist", "fine", "Dance", "Countdown"))
        and overlap(here, there)
    ]
    assert clashes == []


async def test_a_room_still_opens_on_a_node_from_before_benches(browser, server):
    with released.server("--no-rate-limits") as older:
        async with balancer(lambda path: older if path == "/ws" else server) as port:
            page = await open_page(browser, port, "/#new/poing", **PHONE)
            await enter(page, name="Ana")
            await expect(page.locator(".people h2")).to_have_text("Players · 1/8")
