"""What the audience was told is stored outlasts `kill -9` of every server."""

from contextlib import ExitStack

import pytest

from tapage_protocol.v1.frames import GuessScore, Pulse, QueuePlace, SeatOffer
from tapage_sdk import Client
from testkit.process import ServerProcess
from testkit.redis import RedisServer
from testkit.waiting import until

SECRET = "a viewer's secret"


@pytest.fixture(params=["a lone server on SQLite", "two nodes on Redis"])
def nodes(request, tmp_path):
    """The first and the last may be the same."""
    with ExitStack() as stack:
        if "SQLite" in request.param:
            yield [stack.enter_context(ServerProcess("--data", tmp_path))]
        else:
            url = stack.enter_context(RedisServer()).url
            yield [stack.enter_context(ServerProcess("--redis", url)) for _ in range(2)]


def restart(nodes):
    for node in nodes:
        node.kill()
    for node in nodes:
        node.start()


async def watch(client, key, kind, secret=SECRET):
    room, frames = await client.watch_room(key=key, secret=secret), []
    room.on(kind, frames.append)
    return room, frames


async def test_a_score_and_pending_guesses(nodes):
    async with Client(nodes[0].url) as one, Client(nodes[-1].url) as two:
        settings = {"first": "p1", "turn_ms": 600_000}
        ana = await one.create_room("devine_tete", name="Ana", settings=settings)
        bob = await one.join_room(ana.code, "Bob")
        key = (await ana.create_key("audience")).key
        await ana.start_game()
        for player in (ana, bob):
            await player.wait_for(lambda view: view.cards)
        viewer, scores = await watch(two, key, GuessScore)
        await viewer.audience_guess(bob.view.cards[ana.you].name)
        await ana.give_up()
        await until(lambda: scores and scores[-1].score == 1)
        for text in ("Nobody", ana.view.cards[bob.you].name):
            await viewer.audience_guess(text, player=bob.you)
        restart(nodes)
        token = bob.token

    async with Client(nodes[0].url) as one, Client(nodes[-1].url) as two:
        viewer, scores = await watch(one, key, GuessScore)
        assert await until(lambda: scores) == [GuessScore(1, True, {bob.you: 1})]
        await (await two.rejoin_room(token)).give_up()
        await until(lambda: scores[-1] == GuessScore(2, True, {}))


async def test_a_polls_votes(nodes):
    async with Client(nodes[0].url) as one, Client(nodes[-1].url) as two:
        host = await one.create_room("poing", name="Ana", settings={"vote_ms": 600_000})
        players = [host] + [await one.join_room(host.code, name) for name in ("Bob", "Cid")]
        key, chat_key = [(await host.create_key(scope)).key for scope in ("audience", "chat")]
        await host.start_game()
        active = next(player for player in players if player.you == host.view.active)
        await active.wait_for(lambda view: "propose" in view.actions)
        await active.propose("a lamp")
        await (await one.watch_room(key=chat_key)).audience_tally(10, 5)
        for secret in (SECRET, "another viewer's secret"):
            await (await two.watch_room(key=key, secret=secret)).audience_vote(True)
        restart(nodes)

    async with Client(nodes[0].url) as one:
        viewer, pulses = await watch(one, key, Pulse)

        def tally():
            vote = pulses[-1].audience if pulses else None
            return vote and (vote.fists, vote.approvals)

        await until(lambda: tally() == (12, 5))
        await viewer.audience_vote(False)
        await until(lambda: tally() == (11, 6))


async def test_a_queue_and_an_offer(nodes):
    secrets = {name: f"the secret of {name}" for name in ("Ana", "Bob", "Cid")}
    async with Client(nodes[0].url) as one, Client(nodes[-1].url) as two:
        host = await one.create_room("poing", name="Host")
        key = (await host.create_key("audience")).key
        await host.open_queue(True)
        for name, secret in secrets.items():
            await (await two.watch_room(key=key, secret=secret)).join_queue(name)
        await host.seat_from_queue(count=1)
        restart(nodes)

    async with Client(nodes[0].url) as one, Client(nodes[-1].url) as two:
        _, offers = await watch(one, key, SeatOffer, secrets["Ana"])
        _, places = await watch(two, key, QueuePlace, secrets["Cid"])
        assert await until(lambda: places) == [QueuePlace(2)]
        ana = await two.rejoin_room((await until(lambda: offers))[0].token)
        assert (ana.code, [one.name for one in ana.view.players]) == (None, ["Host", "Ana"])
