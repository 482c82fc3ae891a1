"""Prints the room's count of each poll and each card, once it is final."""

import asyncio
from collections.abc import Callable

from tapage_protocol.v1.frames import GuessTally
from tapage_sdk import Pulse, Room
from tapage_server.terminal.text import counted


async def print_counts(room: Room, say: Callable[[str], None]) -> None:
    frames: asyncio.Queue[Pulse | GuessTally] = asyncio.Queue()
    room.on(Pulse, frames.put_nowait)
    room.on(GuessTally, frames.put_nowait)
    last = None
    while True:
        frame = await frames.get()
        if isinstance(frame, GuessTally):
            say(f"{frame.right} of {counted(frame.guessers, 'viewer')} had the card.")
            continue
        if last and (frame.audience is None or frame.audience.step != last.step):
            fists, approvals = counted(last.fists, "fist"), counted(last.approvals, "approval")
            say(f"The audience's vote: {fists}, {approvals}.")
        last = frame.audience
