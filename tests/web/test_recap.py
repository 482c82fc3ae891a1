"""Finished games: their results, honours, recaps and replays."""

import pytest
from playwright.async_api import expect

from tapage_sdk import Client
from tapage_server.api.sources import folder_version
from tapage_server.registry import GAMES
from tests.web.pages import check_page, open_page, send
from tests.web.party import PHONE, TELEVISION, code_on, create, seat_link_on
from tests.web.stream import PATIENT, Show

DEFENCE = "<b>It is a small one</b>"


async def play_poing(show):
    """The first answer is saved by its defence, and the second refused. Returns the two winners."""
    voters = await show.propose("an elephant")
    for voter in voters:
        await voter.vote(True)
    await (await show.who_may("defend"))[0].defend(DEFENCE)
    await voters[0].vote(False)
    for voter in await show.propose("the moon"):
        await voter.vote(True)
    [loser] = await show.who_may("concede")
    await loser.concede()
    for text in ("a teapot", "a bicycle"):
        await show.accept(text)
    return [player for player in show.players if player is not loser]


def names_of(players):
    return [next(seat.name for seat in one.view.players if seat.id == one.you) for one in players]


async def test_an_evening_of_two_games_is_replayed_once_its_room_is_closed(browser, server):
    table = await create(browser, server.port, "poing")
    code = await code_on(table)

    async def host(command, **fields):
        script = "async c => tapage.app.room.send(c)"
        return await table.evaluate(script, {"type": command, **fields})

    key = (await host("create_key", scope="overlay"))["key"]
    overlay = await open_page(browser, server.port, f"/overlay#key={key}")
    await host("configure", settings=PATIENT | {"cards_per_color": 1})
    async with Client(server.url) as client:
        show = Show()
        show.players = [await client.join_room(code, name) for name in ("Ana", "Bob", "Cleo")]
        ana, bob, cleo = show.players
        show.host = ana
        await host("start_game")
        winners = " and ".join(names_of(await play_poing(show)))
        for screen in (table, overlay):
            await expect(screen.locator(".honour").first).to_contain_text(DEFENCE)
        await table.locator(".share-recap").click()
        link = await table.get_by_role("link", name="Open the recap").get_attribute("href")
        await table.get_by_label("Close").click()

        await table.get_by_role("button", name="Change game").click()
        await table.locator("dialog .game").click()
        await expect(overlay.locator("#status")).to_contain_text("Devine Tête")
        await host("configure", settings={"tokens": 1, "turn_ms": 600_000})
        await host("start_game", first=ana.you)
        await bob.close()
        await table.get_by_label("Menu").click()
        await table.locator(".hand-over").click()
        await table.locator("dialog .reissue").click()
        seat = await seat_link_on(table)
        phone = await open_page(browser, server.port, seat[seat.index("/#") :], **PHONE)
        await expect(phone.locator(".seat", has_text="Bob")).to_contain_text("you")
        await ana.guess(await phone.locator(".forehead.active b").inner_text())
        await expect(overlay.locator("#winner")).to_contain_text("Ana wins!")
        await expect(overlay.locator(".honour")).to_contain_text("at the first try")
        await host("close_room")
        await cleo.wait_closed()
    await expect(overlay.locator("#overlay")).to_have_attribute("data-state", "closed")

    await phone.goto(f"{link}).")
    await expect(phone.locator(".result h1")).to_have_text(f"{winners} win!")
    await expect(phone.locator(".chapter")).to_have_count(4)
    await expect(phone.locator(".chapter").nth(1)).to_contain_text(f"Fists: {winners}")
    await check_page(phone)
    await phone.get_by_role("link", name="Watch the replay", exact=True).click()
    await phone.get_by_role("slider").fill("1")
    await expect(phone.locator(".said")).to_have_text("an elephant")
    await expect(phone.get_by_role("timer")).to_have_text("600")
    await check_page(phone)
    await phone.get_by_role("button", name="×8").click()
    await phone.get_by_role("button", name="Play").click()
    await expect(phone.locator(".result h1")).to_have_text(f"{winners} win!")
    assert table.problems == overlay.problems == phone.problems == []


async def test_an_ending_outlasts_its_winner_but_not_a_hiding_or_a_deletion(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing", ("Ana", "Bob", "Cleo"), cards_per_color=1)
        ana = show.host
        await ana.start_game()
        winners = await play_poing(show)
        first, second = names_of(winners)
        await winners[1].leave_room()
        await client.join_room(ana.code, second)
        page = await show.page(browser, server.port, "&delay=600", **TELEVISION)
        await expect(page.locator("#winner")).to_contain_text(f"{first} and {second} win!")
        await expect(page.locator(".honour q").first).to_have_text(DEFENCE)

        await ana.hide_text(DEFENCE)
        await expect(page.locator(".honour q").first).to_have_text("•••")
        await ana.change_game("devine_tete")
        await ana.hide_text(second)
        await expect(page.locator(".won bdi")).to_have_text([first, "•••"])
        await expect(page.locator("#honours")).to_be_visible()
        result = ana.view.past_games[0].id
        await ana.delete_recap(result)
        await expect(page.locator("#honours")).to_be_hidden()
        assert page.problems == []
    await page.goto(page.url.replace("/overlay", "/recap").split("#")[0] + f"#{result}")
    await expect(page.get_by_role("heading")).to_have_text("This recap isn’t here")


async def test_a_board_whose_download_failed_is_tried_again(browser, server, unbundled):
    async with Client(server.url) as client:
        show = await Show().open(client, "poing")
        await show.host.start_game()
        page = await show.page(browser, server.port, "&show=status,cards")
        version = folder_version(GAMES["poing"].web)
        await page.route(f"**/web.{version}/words.js", lambda route: route.abort())
        await page.route(f"**/web.{version}/board.css", lambda route: route.abort())
        await page.reload()
        await expect(page.locator(".card")).to_have_css("display", "grid")
        assert any("poing" in problem for problem in page.problems)


async def test_poings_story_accounts_for_passed_over_turns_and_a_claimed_seat(browser, server):
    async with Client(server.url) as client:
        names = ("Ana", "Bob", "Cleo", "Dan")
        show = await Show().open(client, "poing", names, away_ms=100)
        ana = show.host
        await ana.start_game()
        await ana.ping()
        absent = next(one for one in show.players[1:] if one.you != ana.view.active)
        [name] = names_of([absent])
        show.players.remove(absent)
        await absent.close()
        await ana.wait_for(lambda view: any(seat.away for seat in view.players))
        for text in ("a teapot", "a bicycle", "a cloud"):
            await show.accept(text)
        await (await client.join_room(ana.code, "Eve")).claim_seat(player=absent.you)
        await ana.end_game()
        page = await open_page(browser, server.port, f"/recap#{ana.view.result.id}", **PHONE)
    await expect(page.locator(".rank", has_text="Eve")).to_contain_text("1 token")
    await expect(page.locator(".chapter", has_text=name)).to_contain_text(
        [f"{name} is away, and takes 1 token.", f"Eve takes {name}’s place. It comes with 1 token."]
    )
    await check_page(page)


async def test_devine_tetes_story_tells_a_shrug_and_a_card_that_changed_hands(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "devine_tete", ("Ana", "Bob", "Cleo"))
        ana, bob, _ = show.players
        await ana.start_game(first=bob.you)
        await bob.ask("Am I blorpy?")
        await (await show.who_may("answer"))[0].answer("maybe", shrug=True)
        await bob.leave_room()
        await (await client.join_room(ana.code, "Eve")).claim_seat(player=bob.you)
        await ana.end_game()
        page = await open_page(browser, server.port, f"/recap#{ana.view.result.id}", **PHONE)
    for text in ("Bob was", "Didn’t understand", "The seat changed hands"):
        await expect(page.locator(".chapter").first).to_contain_text(text)
    await page.locator(".chapter", has_text="Eve takes Bob’s place.").get_by_role("link").click()
    slider = page.get_by_role("slider")
    await slider.fill(str(int(await slider.get_attribute("max")) - 1))
    await expect(page.locator(".replay .seat bdi")).to_have_text(["Ana", "Eve", "Cleo"])
    assert page.problems == []


@pytest.mark.parametrize("game", ["poing", "devine_tete"])
async def test_a_replay_gives_a_board_every_field_that_a_live_view_has(
    browser, server, unbundled, game
):
    page = await create(browser, server.port, game, "Ana")
    for command in ("add_bot", "add_bot", "start_game", "end_game"):
        await send(page, command)
    await expect(page.locator(".share-recap")).to_be_visible()
    live, replayed = await page.evaluate("""async () => {
        const { view } = tapage.app.room;
        const { fetchRecap } = await import("./recap/recap.js");
        // It may be stored just after the game's end is told.
        for (let tries = 0; tries < 500; tries++) {
            const recap = await fetchRecap(view.result.id, () => true);
            if (recap) return [view, recap.steps[0].view];
        }
    }""")
    assert replayed.keys() == live.keys()
    assert replayed["moderation"].keys() == live["moderation"].keys()
