"""Writing the names of a game of Devine Tête on two phones, in front of a television."""

from playwright.async_api import expect

from tests.web.pages import SKIP_AHEAD, check_page, open_page, send
from tests.web.party import TELEVISION, code_on, create, join
from tests.web.test_devine_tete import MARKUP, press


async def write(page, text):
    await page.locator("[name=own_name]").fill(text)
    await page.keyboard.press("Enter")
    await expect(page.locator(".own-names")).to_contain_text(text)


async def test_players_write_correct_and_wear_each_others_names(browser, server):
    ana = await create(browser, server.port, "devine_tete", "Ana")
    code = await code_on(ana)
    bob = await join(browser, server.port, code, "Bob", locale="fr")
    television = await open_page(browser, server.port, f"/#{code}/watch", **TELEVISION)
    await ana.get_by_text("More settings").click()
    await ana.get_by_role("switch", name="Write your own names").click()
    await ana.get_by_role("group", name="Names each").get_by_label("Less").click()
    await expect(ana.locator(".lobby")).to_contain_text("Bots can’t play with names")
    await press(ana, "Ana")
    await press(ana, "Start the game")

    # A slip is corrected, and the names outlive a reload.
    await expect(ana.locator(".headline")).to_contain_text("Write 2 names!")
    await write(ana, "Tonton Fernad")
    await press(ana, "Change Tonton Fernad")
    await expect(ana.locator("[name=own_name]")).to_have_value("Tonton Fernad")
    await write(ana, MARKUP)
    await ana.reload()
    await expect(ana.locator(".own-names bdi")).to_have_text([MARKUP])
    await check_page(ana)
    await press(ana, "I’m done")
    await expect(television.get_by_role("img", name="ready")).to_have_count(1)
    await check_page(television)

    # A name that is still in the field counts.
    await bob.get_by_label("Nom 1 sur 2").fill("Wilma Quist")
    await check_page(bob)
    await press(bob, "J’ai fini")
    await expect(bob.locator(".forehead.active")).to_contain_text("Wilma QuistÉcrit par Bob")
    await expect(ana.locator(".forehead:not(.hidden) b")).to_have_text(MARKUP)
    assert "Wilma" not in await ana.content() + await television.content()

    # The host can hide a written card. A delayed overlay then masks it, and no card of the deck.
    await ana.get_by_label("Moderation").click()
    await ana.locator(".screened", has_text=MARKUP).get_by_text("Hide").click()
    await expect(ana.locator(".forehead:not(.hidden) b")).to_have_text("•••")
    await ana.get_by_label("Close").click()
    await ana.get_by_label("Question or name").fill("quist")
    await press(ana, "Guess")
    await expect(television.locator(".reveal")).to_contain_text("Wilma Quist!Written by Bob")
    key = (await send(ana, "create_key", scope="spoiler"))["key"]
    overlay = await open_page(browser, server.port, f"/overlay#key={key}&delay=600", **TELEVISION)
    await expect(overlay.locator(".reveal")).to_contain_text("Wilma Quist")
    from_the_deck = await overlay.locator(".forehead.active b").inner_text()
    await send(ana, "give_up")
    await send(ana, "hide_text", text="Wilma Quist")
    await expect(overlay.locator(".reveal")).to_contain_text("Ana found •••")
    await expect(overlay.locator(".forehead.active b")).to_have_text(from_the_deck)
    assert ana.problems == bob.problems == overlay.problems == []


async def test_changing_one_name_after_another_loses_neither(browser, server):
    ana = await create(browser, server.port, "devine_tete", "Ana")
    await join(browser, server.port, await code_on(ana), "Bob")
    await send(ana, "configure", settings={"own_names": 2, "write_ms": 600_000})
    await send(ana, "start_game")
    for name in ("Zorro", "Tintin"):
        await write(ana, name)
    for name in ("Zorro", "Tintin"):
        await press(ana, f"Change {name}")
        await expect(ana.locator("[name=own_name]")).to_have_value(name)
    await expect(ana.locator(".own-names bdi")).to_have_text(["Zorro"])


async def test_a_name_still_in_the_field_is_sent_before_the_time_ends(browser, server):
    ana = await create(browser, server.port, "devine_tete", "Ana")
    await join(browser, server.port, await code_on(ana), "Bob")
    await send(ana, "configure", settings={"own_names": 2, "write_ms": 600_000})
    await send(ana, "start_game")
    await ana.locator("[name=own_name]").fill("Zorro")
    await ana.evaluate(SKIP_AHEAD, 598_500)
    await expect(ana.locator(".own-names bdi")).to_have_text(["Zorro"])
