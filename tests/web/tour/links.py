"""The pages that a link opens: a ticket, a moderator's key, and a recap."""

import time

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.backend import TICKET_SECRET, ticket
from tests.web.party import enter
from tests.web.stream import Show
from tests.web.tour.entrance import follow
from tests.web.tour.guide import MORE_NAMES, NAMES


async def tickets(guide):
    config = Config(port=0, no_rate_limits=True, ticket_secret=TICKET_SECRET)
    async with Server(config) as server, Client(server.url) as client:
        room = await client.create_room("devine_tete", name=NAMES[0], require_tickets=True)

        def link(user, code=room.code, **claims):
            return f"ticket={ticket(code, user, user, **claims)}"

        phone = await guide.phone(f"/#{room.code}", server.port)
        await enter(phone, name="Noé")
        await guide.stop("A ticket is needed", phone, ".shut .quiet")
        await follow(phone, link("Noé")[:-5])
        await guide.stop("A bad ticket", phone, ".shut:not(:has(.quiet)) [role=alert]")
        await follow(phone, link("Noé", "BBBBBB"))
        await guide.stop("A ticket to no room", phone, ".shut :text('🌙')")
        await follow(phone, link("Noé"))
        await guide.stop("Seated by a ticket", phone, ".lobby")
        await follow(phone, link("Noé", exp=time.time() - 60))
        await guide.stop("An expired ticket", phone, ".shut .return")
        await phone.locator(".return").click()
        await phone.locator(".lobby").wait_for()
        await room.kick_player("p2", ban=True)
        await guide.stop("Banned", phone, ".shut :text('🚫')")
        for name in MORE_NAMES:
            await client.join_room(ticket=ticket(room.code, name, name))
        await follow(phone, link("Léa"))
        await guide.stop("A ticket to a full room", phone, ".shut :text('🪑')")
        await phone.close()


async def a_moderator(guide):
    show = await Show().open(guide.client, "poing", NAMES + MORE_NAMES)
    await show.host.moderate(hold=True)
    path = f"/moderate#key={await show.key('moderator')}"
    pages = [await guide.phone(path), await guide.television(path)]
    for page in pages:
        await guide.stop("Moderator: lobby", page, ".people")
        await guide.sheet("Moderator: texts", page, ".to-texts", ".screened")
    await show.host.start_game()
    await show.propose(guide.pick("my grandmother’s sofa", "le canapé de ma grand-mère"))
    for page in pages:
        await guide.stop("Moderator: a vote", page, ".said")
        await page.locator(".to-texts").click()
        await guide.sheet("Moderator: an author", page, "[data-key=p2] .to-author", ".grave")
        await guide.sheet("Moderator: players", page, ".to-players", ".person")
    await show.host.end_game()
    await guide.stop("Moderator: result", pages[0], ".result")
    await guide.stop("Moderator: no key", await guide.phone("/moderate"), ".shut")


async def a_replay_of_eight(guide):
    show = await Show().open(guide.client, "poing", NAMES + MORE_NAMES, cards_per_color=1)
    await show.host.start_game()
    for card in range(4):
        await show.accept(f"{guide.pick('teapot', 'théière')} {card}")
    view = await show.host.wait_for(lambda view: view.result)
    path = f"/recap#{view.result.id}"
    for page in (await guide.phone(path), await guide.television(path)):
        await guide.stop("Recap", page, ".summary", toast=True)
        await page.locator(".summary .action.primary").click()
        await page.locator(".transport input").fill("1")
        await guide.stop("Replay", page, ".replay .seats", toast=True)
        await page.locator(".transport input").press("End")
        await guide.stop("Replay: the end", page, ".ending", toast=True)
