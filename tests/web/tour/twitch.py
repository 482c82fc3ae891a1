"""Reading a Twitch chat, from the streaming sheet and from a dock, against a mock of it."""

from tapage_sdk import Client
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from testkit.twitch import MockTwitch, says
from tests.web.pages import send
from tests.web.party import PHONE, enter
from tests.web.stream import PATIENT
from tests.web.tour.guide import MENU, NAMES, close_sheet


async def reading_a_chat(guide):
    async with (
        MockTwitch() as twitch,
        Server(Config(port=0, no_rate_limits=True, twitch_chat_url=twitch.url)) as server,
        Client(server.url) as client,
    ):
        host = await guide.phone("/#new/poing", server.port)
        await enter(host, name="Ana")
        await host.locator(".to-streaming").click()
        await enter(host, channel="gone")
        await guide.stop(
            "Chat: no such channel", host, ".for-chat:has([data-state=no_channel])", scroll=True
        )
        await enter(host, channel="ana")
        await twitch.joins.get()
        await close_sheet(host)
        await guide.stop("Chat: read from the lobby", host, ".to-streaming :text('#ana')")

        view = await host.evaluate("tapage.app.room.view")
        dock = await guide.phone(f"/chat#key={view['keys'][0]['key']}&twitch=ana", server.port)
        await dock.set_viewport_size(PHONE["viewport"] | {"width": 220})
        await twitch.joins.get()
        guests = [await client.join_room(view["code"], name) for name in NAMES]
        await send(host, "configure", settings=PATIENT)
        await send(host, "start_game")
        active = (await guests[0].wait_for(lambda view: view.active)).active
        text = guide.pick("a teapot", "une théière")
        speaker = next((guest for guest in guests if guest.you == active), None)
        await (speaker.propose(text) if speaker else send(host, "propose", text=text))
        await host.get_by_text(text).first.wait_for()
        await twitch.send(*(says(f"v{n}", "!ok" if n % 4 else "!fist") for n in range(1200)))
        await guide.stop("Chat: the dock", dock, "dd :text('900')", toast=True)
        await host.locator(MENU).click()
        await host.locator("dialog .to-streaming").click()
        await guide.stop("Chat: counting", host, ".for-chat:has(dd :text('900'))", scroll=True)
        await send(host, "revoke_key", key=view["keys"][0]["key"])
        await guide.stop("Chat: a revoked dock", dock, "[data-state=revoked]", toast=True)
        for page in (host, dock):
            await page.close()
