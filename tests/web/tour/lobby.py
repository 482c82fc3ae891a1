"""Before a game: the lobby, its settings, and the sheets that open over it."""

from tests.web.pages import send
from tests.web.party import code_on
from tests.web.tour.guide import MENU, MORE_NAMES, NAMES, RULES, close_sheet

COLORS = ("green", "pink", "blue", "yellow")


async def settings(guide, game, page):
    await guide.stop(f"{game}: settings", page, ".settings", scroll=True)
    await page.locator(".settings summary").last.click()
    await guide.stop(f"{game}: more settings", page, "details[open]", scroll=True)
    await page.locator(".settings summary").last.click()
    await guide.sheet(f"{game}: rules", page, RULES, ".rules")
    await page.locator(".to-streaming").click()
    await guide.stop(f"{game}: streaming", page, "dialog .preview")
    await guide.stop(f"{game}: streaming, further down", page, ".for-audience", scroll=True)
    await close_sheet(page)


async def decks(guide, page):
    await page.locator(".deck-setting button").click()
    await guide.stop("Deck", page, ".own-deck")
    rows = "".join(f"{color},Is {color}\n" for color in COLORS)
    for label, text, proof in (
        ("Deck refused", f"{rows}mauvish,Is odd", "dialog .problem"),
        ("Deck with notes", rows + rows, "dialog .notes"),
    ):
        await page.locator("[name=deck]").fill(text)
        await page.locator(".own-deck .primary").click()
        await guide.stop(label, page, proof)
    await close_sheet(page)
    await guide.stop("Bots and a custom deck", page, ".dock .waiting")


async def on_phones(guide):
    host = await guide.host("poing", NAMES[0])
    await guide.stop("Host, alone", host, ".person.free")
    guest = await guide.guest(await code_on(host), NAMES[1])
    await host.locator(".dock .launch").click()
    await guide.stop("Host, ready", host, ".dock .primary")
    await guide.stop("Guest", guest, ".person .icon:text('🤖')")
    await guide.stop("Guest: settings", guest, ".settings", scroll=True)
    await guide.sheet("Guest: menu", guest, MENU, ".toggle")
    await guest.locator(MENU).click()
    await guide.sheet("Guest: streaming", guest, "dialog .to-streaming", ".hint")
    await settings(guide, "Poing", host)
    await host.locator(MENU).click()
    await guide.sheet("Host: menu, removing someone", host, ".host li:first-child .grave", ".armed")
    await decks(guide, host)

    await send(host, "lock_room", locked=True)
    await send(host, "moderate", hold=True, word_filter=True, words=["turnip"])
    await host.locator("[data-key=moderation]").click()
    await guide.sheet("Moderation", host, ".own-words summary", ".own-words[open]")
    await host.locator(".to-streaming").click()
    await host.locator("dialog .toggle").click()
    await close_sheet(host)
    await guide.stop("Streamer mode, locked", host, ".invitation:has(.veil)", scroll=True)

    host = await guide.host("devine_tete", NAMES[0])
    await guide.seat(host, MORE_NAMES)
    await guide.stop("Six players", host, ".people:has(.person:nth-child(6))", scroll=True)
    await settings(guide, "Devine Tête", host)


async def on_televisions(guide):
    host = await guide.host("poing")
    await guide.stop("Hosting, empty", host, ".person.free")
    watcher = await guide.television(f"/#{await code_on(host)}/watch")
    await guide.seat(host, NAMES)
    await guide.stop("Watching", watcher, ".person:nth-child(3):not(.free)")
    await guide.seat(host, MORE_NAMES)
    await guide.stop("Hosting, full", host, ".person:nth-child(8)")
    await guide.sheet("Menu", host, MENU, ".host")
    await guide.sheet("Moderation", host, "[data-key=moderation]", ".names")
    await guide.sheet("Deck", host, ".deck-setting button", ".own-deck")
    await guide.sheet("Rules", host, RULES, ".rules")
    await guide.sheet("Streaming", host, ".to-streaming", ".preview")
    await host.goto(f"http://127.0.0.1:{guide.server.port}/#new/devine_tete")
    await host.locator("form .quiet").click()
    await guide.stop("Hosting, on this computer only", host, ".invitation .hint")
