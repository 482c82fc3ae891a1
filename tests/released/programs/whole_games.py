"""Plays a game of each kind, with only what the latest release offers, and prints who won."""

import asyncio
import sys

from tapage_sdk import Client, TapageError
from tapage_sdk.events import GameEnded

GAMES = {
    "poing": {"cards_per_color": 3, "verdict_ms": 0, "final": False},
    "devine_tete": {"tokens": 1},
}


async def play(room, neighbour):
    while (view := room.view).status != "finished":
        try:
            if "propose" in view.actions:
                await room.propose(f"Word {view.step}")
            elif "vote" in view.actions and room.you not in view.vote.approvals:
                await room.vote(False)
            elif "guess" in view.actions:
                seen = await neighbour.wait_for(lambda view: view.status == "playing")
                await room.guess(seen.cards[room.you].name)
        except TapageError as error:
            if error.code not in ("stale_step", "not_allowed"):
                raise
        await room.wait_for(lambda latest, view=view: latest is not view)


async def main(url, encoding):
    async with Client(url, encoding=encoding) as client:
        for game, settings in GAMES.items():
            host = await client.create_room(game, name="Ana", settings=settings)
            guests = [await client.join_room(host.code, name) for name in ("Bob", "Cléo")]
            host.on(GameEnded, lambda event, game=game: print(game, "won by", *event.winners))
            await host.start_game()
            await asyncio.gather(*map(play, (host, *guests), (*guests, host)))


asyncio.run(main(*sys.argv[1:]))
