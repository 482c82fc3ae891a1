"""The viewers' queue: its host on a television and on a phone, and a viewer who is seated."""

from tests.web.pages import send
from tests.web.tour.guide import MENU, MORE_NAMES, NAMES, close_sheet
from tests.web.viewers import ask_for_a_place, audience_key, join_queue, queue_up


async def from_the_audience_to_the_table(guide):
    for name in (None, NAMES[0]):
        await an_evening(guide, await guide.host("poing", name), with_viewer=name is None)


async def an_evening(guide, host, with_viewer):
    async def viewer_stop(label, proof):
        if with_viewer:
            await guide.stop(label, viewer, proof, toast=True)

    await guide.seat(host, NAMES[1:])
    key = await audience_key(host)
    await guide.stop("Queue: closed", host, ".queue .open")
    await host.locator(".queue .open").click()
    viewer = await guide.phone(f"/audience#key={key}")
    await viewer_stop("Queue: an invitation", ".queue-strip .join")
    await ask_for_a_place(viewer, "x" * 99)
    await viewer_stop("Queue: a name is refused", ".queue-strip .problem")
    await viewer.locator(".queue-strip form .quiet").click()
    await join_queue(viewer, "Noé")
    await queue_up(guide.client, key, MORE_NAMES)
    await viewer_stop("Queue: a place", ".queue-strip .leave")
    await viewer.reload()
    await viewer_stop("Queue: after a reload", ".queue-strip .sound")

    await host.locator(".queue select").select_option("4")
    await host.locator(".queue .next").click()
    await guide.stop("Queue: offers", host, ".queue .offers")
    await host.locator(".to-streaming").click()
    await guide.stop("Queue: in the Streaming sheet", host, "dialog .queue", scroll=True)
    await close_sheet(host)
    await viewer_stop("Queue: an offer", ".seat-offer")
    await viewer.locator(".seat-offer .take").click()
    await viewer_stop("Queue: seated", ".lobby")
    await viewer.locator(".lobby").wait_for()
    await send(host, "start_game")
    if with_viewer:
        await guide.sheet("Queue: a viewer's menu", viewer, MENU, ".small-print")
    await send(host, "end_game")
    await guide.stop("Queue: a result", host, ".room:has(.result) .queue", scroll=not with_viewer)
    await queue_up(guide.client, key, [f"{name} 2" for name in NAMES])
    await send(host, "seat_from_queue")
    await viewer_stop("Queue: replaced", ".to-audience")
