"""Joins a room. Once it has changed game, prints the view, and any cut or loss on the way."""

import asyncio
import sys

import msgspec

from tapage_sdk import Client


async def main(url, code):
    async with Client(url) as client:
        room, troubles = await client.join_room(code, "Bob"), []
        for trouble in ("state_changed", "events_lost"):
            room.on(trouble, troubles.append)
        view = await room.wait_for(lambda view: view.game == "devine_tete")
        await room.ping()
        print(msgspec.json.encode({"view": view, "troubles": troubles}).decode())


asyncio.run(main(*sys.argv[1:]))
