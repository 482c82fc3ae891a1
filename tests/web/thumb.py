"""A clumsy thumb, on a page that notes what it sends."""

import json

RECORDER = """() => {
  window.commands = []
  const { send } = WebSocket.prototype
  WebSocket.prototype.send = function (frame) {
    commands.push(frame)
    send.call(this, frame)
  }
}"""
STALL = "ms => { for (const end = performance.now() + ms; performance.now() < end; ); }"
# The page sends these by itself, and they do nothing in the game.
NO_MOVES = ("ping", "mark_active")


async def sent(page):
    """The types of the commands that the page has sent since this was last asked."""
    types = [json.loads(frame)["type"] for frame in await page.evaluate("commands.splice(0)")]
    return [kind for kind in types if kind not in NO_MOVES]


async def spot_on(control, x=0.5, y=0.5):
    # A redraw may replace the control between finding it and measuring it.
    while (box := await control.bounding_box()) is None:
        await control.wait_for()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


async def tap(page, spot, *, slide=0, stall_ms=0):
    """The finger slides down by `slide` pixels, and the page hangs while it is on the glass."""
    session, (x, y) = await page.context.new_cdp_session(page), spot

    async def touch(kind, *points):
        await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    await touch("touchStart", {"x": x, "y": y})
    await page.evaluate(STALL, stall_ms)
    if slide:
        await touch("touchMove", {"x": x, "y": y + slide})
    await touch("touchEnd")
    await session.detach()
