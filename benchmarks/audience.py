"""An audience votes on two nodes while the players do: `python -m benchmarks.audience`."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection
from time import perf_counter

import uvloop

from benchmarks.two_nodes import admit_audience, report, run
from tapage_sdk import Client, Room
from testkit.process import ServerProcess

VOTES_PER_SECOND = 10
ROUND_SECONDS = 2.0
"""The whole audience votes within this long, once a round."""
TIMEOUT_SECONDS = 60


async def vote_as_audience(
    ports: list[int], key: str, size: int, rounds: int, pipe: Connection
) -> int:
    """In a process of its own. Returns in how many rounds every spectator saw the exact tally."""
    audience = await admit_audience(ports, key, size)
    pipe.send("seated")
    exact = 0
    for round_ in range(rounds):
        # Fewer fists each round, so that no count on the way to a tally can pass for it.
        fists = size * (rounds - round_) // (rounds + 1)
        tally = b'"fists":%d,"approvals":%d}' % (fists, size - fists)
        seen = [spectator.wait_for_bytes(tally) for spectator in audience]
        for start in range(0, size, 20):
            for number, spectator in enumerate(audience[start : start + 20], start):
                spectator.send(type="audience_vote", fist=number < fists)
            await asyncio.sleep(ROUND_SECONDS * 20 / size)
        _, missing = await asyncio.wait(seen, timeout=10)
        exact += not missing
    return exact


def run_audience(ports: list[int], key: str, size: int, rounds: int, pipe: Connection) -> int:
    return uvloop.run(
        asyncio.wait_for(vote_as_audience(ports, key, size, rounds, pipe), 10 * TIMEOUT_SECONDS)
    )


async def time_votes(voter: Room, players: list[Room], until: asyncio.Future[int]) -> list[float]:
    """Milliseconds from a vote being sent to the last player having its update."""
    delays = []
    while not until.done():
        # The same vote again would change no view, so nobody would be seen to get it.
        fist = voter.you not in voter.view.vote.fists  # type: ignore[union-attr]
        began, seq = perf_counter(), voter.seq + 1
        await voter.vote(fist)
        for player in players:
            await player.wait_for(lambda _, player=player, seq=seq: player.seq >= seq)  # type: ignore[misc]
        delays.append((perf_counter() - began) * 1000)
        await asyncio.sleep(max(0, began + 1 / VOTES_PER_SECOND - perf_counter()))
    return delays


async def measure(nodes: list[ServerProcess], size: int, rounds: int) -> bool:
    async with Client(nodes[0].url) as one, Client(nodes[1].url) as two:
        host = await one.create_room("poing", name="Host", settings={"vote_ms": 600_000})
        players = [host] + [
            await (one, two)[n % 2].join_room(str(host.code), f"P{n}") for n in range(5)
        ]
        key = str((await host.create_key("audience")).key)
        await host.start_game()
        active = next(player for player in players if player.you == host.view.active)
        await active.wait_for(lambda view: "propose" in view.actions)
        await active.propose("a lamp")
        voter = next(player for player in players if player is not active)
        await voter.wait_for(lambda view: "vote" in view.actions)

        pause = asyncio.ensure_future(asyncio.sleep(rounds, 0))
        report("No audience", "votes", await time_votes(voter, players, pause))
        ours, theirs = Pipe()
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            ports = [node.port for node in nodes]
            audience = asyncio.wrap_future(
                pool.submit(run_audience, ports, key, size, rounds, theirs)
            )
            await asyncio.to_thread(ours.poll, TIMEOUT_SECONDS)
            report(f"{size} voting", "votes", await time_votes(voter, players, audience))
        print(f"Every spectator saw the exact tally in {audience.result()} of {rounds} rounds.")
        return audience.result() == rounds


if __name__ == "__main__":
    raise SystemExit(run(measure, __doc__, most_spectators=10_000, rounds=12))
