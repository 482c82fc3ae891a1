"""`tapage twitch` between a mock of the chat and a real server, with its default rate limits."""

import asyncio

import pytest

from tapage_sdk import Client, Pulse
from tapage_server.audience.guess_along.guessing import Guessing
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.terminal.failure import Failure
from tapage_server.tools.twitch import channel_name
from testkit.command import ending, tapage
from testkit.twitch import bans, deletes, says
from testkit.waiting import until
from tests.audience.lists import follower


@pytest.fixture
async def server():
    async with Server(Config(port=0)) as server:
        yield server


@pytest.fixture
async def client(url):
    async with Client(url) as client:
        yield client


@pytest.fixture
async def host(client):
    settings = {"vote_ms": 600_000, "verdict_ms": 0}
    return await client.create_room("poing", name="Ana", settings=settings)


@pytest.fixture
def command(url, twitch):
    def command(*args, key=""):
        return tapage("twitch", *args, "--url", url, "--chat-url", twitch.url, TAPAGE_KEY=key)

    return command


async def test_the_chats_votes_reach_the_room_poll_after_poll(command, twitch, client, host):
    rooms = [host, *[await client.join_room(host.code, name) for name in ("Bob", "Cid")]]
    seats = {room.you: room for room in rooms}
    pulses = asyncio.Queue()
    host.on(Pulse, pulses.put_nowait)

    async def propose(text):
        view = await host.wait_for(lambda view: view.phase == "thinking")
        proposer = seats[view.active]
        await proposer.wait_for(lambda view: "propose" in view.actions)
        await proposer.propose(text)
        # The command has a link of its own: this is a round trip, in which it hears of the poll.
        await twitch.send("PING :tmi.twitch.tv")
        await twitch.pongs.get()

    async def tally_becomes(*count):
        while True:
            seen = (await pulses.get()).audience
            if seen and (seen.step, seen.fists, seen.approvals) == (host.view.poll.step, *count):
                return

    key = (await host.create_key("chat")).key
    async with asyncio.timeout(60), command("#Ana", key=key) as process:
        how_to_vote = (await process.stdout.readline()).decode()
        assert "Reading #ana: !poing or !fist, and !ok." in how_to_vote
        example = how_to_vote.partition("twice in 30 seconds, so add anything: ")[2].strip(".\n")
        await twitch.send(says("early", "!fist"), "PING :tmi.twitch.tv")
        await twitch.pongs.get()
        await host.start_game()
        await propose("xylophone")
        await twitch.send(*(says(f"v{n}", "!poing \x1b[2J", id=n) for n in range(500)))
        await twitch.send(says("v0", "!ok"), says("bo", "!ok"))
        await tally_becomes(499, 2)

        voter = next(room for room in rooms if room.you != host.view.poll.player)
        await voter.wait_for(lambda view: "vote" in view.actions)
        await voter.vote(False)
        await host.wait_for(lambda view: view.poll.accepted)
        await twitch.send(deletes("v1", 1), bans("v2"), says("late", "!ok"))
        await tally_becomes(497, 3)

        await propose("zeppelin")
        await twitch.send(says("v3", "!ok"), says("v4", example))
        await tally_becomes(1, 1)
        await host.close_room()
        told = "The audience's vote: 497 fists, 3 approvals.\nThe room is closed.\n"
        assert await ending(process) == (0, told, "")


async def test_a_chat_guesses_a_card_after_a_change_of_game(command, twitch, client, host, server):
    bob = await client.join_room(host.code, "Bob")
    key = (await host.create_key("chat")).key
    async with asyncio.timeout(60), command("ana", key=key) as process:
        await process.stdout.readline()
        await host.change_game("devine_tete", settings={"first": "p1"})
        await host.start_game()
        card = (await bob.wait_for(lambda view: view.status == "playing")).cards[host.you].name
        await twitch.send("PING :tmi.twitch.tv")
        await twitch.pongs.get()
        await twitch.send(*(says(f"v{n}", f"!guess Nobody {n}") for n in range(500)))
        await twitch.send(*(says("v0", f"!guess {text}") for text in ("b", "c", card)))
        await twitch.send(says("v1", f"!devine {card} KEKW"), says("bo", f"!guess {card} @ana"))
        (live,) = server.node.rooms.values()
        await until(lambda: len(follower(live, Guessing).book) == 504)
        await host.give_up()
        assert await process.stdout.readline() == b"2 of 501 viewers had the card.\n"


async def test_a_revoked_key_ends_it(command, host):
    key = (await host.create_key("chat")).key
    async with command("ana", f"--key={key}") as process:
        await process.stdout.readline()
        await host.revoke_key(key)
        assert await ending(process) == (1, "", "tapage: This key has been revoked.\n")


@pytest.mark.parametrize(
    ("channel", "scope", "complaint"),
    [
        ("ana", "overlay", "A chat's lines take a `chat` key."),
        ("ana", "audience", "A chat's lines take a `chat` key."),
        ("ana", None, "Give a chat key of the room, with --key or in TAPAGE_KEY."),
        ("gone", "chat", 'Can\'t join #gone: Twitch says "Suspended\ufffd[2J".'),
    ],
)
async def test_a_bad_start_is_one_line(command, host, channel, scope, complaint):
    key = (await host.create_key(scope)).key if scope else ""
    async with command(channel, key=key) as process:
        assert await ending(process) == (1, "", f"tapage: {complaint}\n")


@pytest.mark.parametrize(
    "typed",
    [
        *("ana_1", " #Ana_1 ", "@Ana_1", "twitch.tv/ana_1/", "https://www.twitch.tv/Ana_1?sr=a"),
        *("https://m.twitch.tv/ana_1/about", "https://www.twitch.tv/popout/ana_1/chat?popout="),
    ],
)
def test_a_channel_is_a_name_or_an_address(typed):
    assert channel_name(typed) == "ana_1"


@pytest.mark.parametrize("typed", ["", "#", "a b", "a,#b", "a\r\nQUIT", "zoé", "twitch.tv/"])
def test_anything_else_is_no_channel(typed):
    with pytest.raises(Failure, match="isn't a Twitch channel"):
        channel_name(typed)
