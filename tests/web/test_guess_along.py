"""Viewers who guess the cards on their phones."""

from playwright.async_api import expect

from tapage_sdk import Client
from tests.web.pages import check_page
from tests.web.party import PHONE
from tests.web.stream import Show


async def test_a_viewer_guesses_and_learns_their_score_only_once_the_card_is_shown(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "devine_tete", first="p1", turn_ms=600_000)
        host, witness = show.players[:2]
        phone = await show.page(browser, server.port, scope="audience", **PHONE)
        overlay = await show.page(browser, server.port)
        hint, field = phone.locator(".hint"), phone.locator("#guessed")

        async def guess(text):
            await field.fill(text)
            await phone.get_by_role("button", name="Guess").dblclick()

        await expect(hint).to_contain_text("You’ll guess here")
        await host.start_game()
        card = (await witness.wait_for(lambda view: view.cards)).cards[host.you].name
        await expect(phone.locator("label")).to_have_text("Who is Camille?")
        await guess("<b>Nobody</b>")
        await expect(hint).to_have_text("Noted. 2 tries left.")
        await guess(card)
        await expect(hint).to_have_text("Noted. 1 try left.")
        await phone.reload()
        await expect(hint).to_have_text("Noted. 1 try left.")
        await expect(overlay.locator("#audience")).to_be_hidden()

        # A name that is still being typed at the reveal isn't spent on the next card.
        await field.fill("Too slow")
        await host.guess(card)
        for page in (overlay, phone):
            await expect(page.locator(".guess-tally")).to_contain_text(
                "1 of 1had it before Camille"
            )
        await expect(phone.locator(".score")).to_have_text("You had it! Your score: 1")
        await field.press("Enter")
        await expect(hint).to_contain_text("Too late")
        await check_page(phone)
        await phone.reload()
        await expect(phone.locator(".score")).to_contain_text("Your score: 1")
        assert "Nobody" not in await overlay.content()

        await show.key("spoiler")
        await expect(hint).to_contain_text("Guessing is off")
        await expect(field).to_have_count(0)
        await host.end_game()
        await host.start_game()
        for page in (overlay, phone):
            await expect(page.locator(".guess-tally")).to_have_count(0)


async def test_every_card_is_shown_once_and_never_beside_anothers_tally(browser, server):
    async with Client(server.url) as client:
        show = await Show().open(client, "devine_tete", ("Ana", "Bob"), first="p1", turn_ms=600_000)
        ana, bob = show.players
        viewer = await client.watch_room(key=await show.key("audience"))
        overlay = await show.page(browser, server.port)
        pages = (overlay, await show.page(browser, server.port, scope="audience", **PHONE))
        await ana.start_game()

        async def expect_shown(card, tallies):
            for page in pages:
                await expect(page.locator(".reveal")).to_contain_text([card])
                await expect(page.locator(".reveal")).to_have_count(1)
                if tallies:
                    await page.locator(".guess-tally").wait_for()
                assert await page.locator(".guess-tally").count() == tallies

        await viewer.wait_for(lambda view: view.active == ana.you)
        await viewer.audience_guess("Nobody")
        await ana.give_up()
        await expect_shown(ana.view.last_cards[ana.you].card.name, tallies=1)

        # Nobody has guessed at this one, and the turn goes back to someone who showed a card.
        await show.who_may("give_up")
        await bob.give_up()
        card = bob.view.last_cards[bob.you].card.name
        await expect_shown(card, tallies=0)
        await overlay.reload()
        await expect_shown(card, tallies=0)

        await show.who_may("ask")
        await ana.ask("Am I alive?")
        await (await show.who_may("answer"))[0].answer("yes")
        for page in pages:
            await expect(page.locator(".clue")).to_have_count(1)
            await expect(page.locator(".reveal")).to_have_count(0)
