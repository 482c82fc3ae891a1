"""`!guess` and `!devine`, from a mock of the chat to a real server with its default rate limits."""

import asyncio

import pytest

from tapage_sdk import Client, Pulse
from tapage_server.audience.guess_along.book import Guess
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.tools.twitch.guess_relay import GuessRelay, guess_in
from tapage_server.tools.twitch.irc import parse
from testkit.command import ending, tapage
from testkit.proxy import Proxy
from testkit.waiting import until
from tests.sdk.live.waiting import catch_up, go_offline
from tests.tools.twitch.mock import says
from tests.web.stream import PATIENT, Show


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("!guess Marie Curie", "Marie Curie"),
        ("! Devine : Édith Piaf ", "Édith Piaf"),
        ("@ana !GUESS zorro \U000e0000", "zorro"),
        ("!guess zorro \u034f", "zorro"),
        ("\x01ACTION !devine Zorro\x01", "Zorro"),
        ("!guess " + "a" * 400, "a" * 140),
        *((typed, None) for typed in ("!guess", "!guess \U000e0000", "!guessing a", "I !guess a")),
    ],
)
def test_a_guess_is_what_follows_the_command(typed, text):
    (line,) = parse(says("Bo", typed))
    guess = guess_in(line)
    assert (guess and (guess.viewer, guess.text)) == (text and ("bo", text))


@pytest.mark.parametrize(
    ("typed", "emotes", "text"),
    [
        ("!guess Zorro Kappa", "25:13-17", "Zorro"),
        ("!guess anahi Zorro 🎤 anahi <3", "emotesv2_1a:7-11,21-25/9:27-28", "Zorro 🎤"),
        ("\x01ACTION !guess Zorro anahi\x01", "7:13-17", "Zorro"),
        ("Kappa !guess Zorro", "25:0-4", "Zorro"),
        ("!guess Kappa", "25:7-11", None),
        *(("!guess Zorro", broken, "Zorro") for broken in ("", "25:", "25:40-90", "25:9-2,a-b")),
    ],
)
def test_the_emotes_that_twitch_marks_are_no_part_of_a_guess(typed, emotes, text):
    (line,) = parse(says("Bo", typed, emotes=emotes))
    guess = guess_in(line)
    assert (guess and guess.text) == text


def guessed(live):
    return [entry.text for entry in live.followers[-1].book if type(entry) is Guess]


async def test_a_chat_guesses_a_card_and_is_told_only_the_count(twitch):
    async with Server(Config(port=0)) as server, Client(server.url) as client:
        host = await client.create_room("devine_tete", name="Ana", settings={"first": "p1"})
        bob = await client.join_room(host.code, "Bob")
        key = (await host.create_key("chat")).key
        await host.start_game()
        card = (await bob.wait_for(lambda view: view.cards)).cards[host.you].name
        flags = ("--key", key, "--url", server.url, "--chat-url", twitch.url)
        async with asyncio.timeout(60), tapage("twitch", "ana", *flags) as process:
            assert (
                b"Reading #ana: !guess or !devine, then a name." in await process.stdout.readline()
            )
            await twitch.send(*(says(f"v{n}", f"!guess Nobody {n}") for n in range(500)))
            await twitch.send(*(says("v0", f"!guess {text}") for text in ("b", "c", card)))
            await twitch.send(says("v1", f"!devine {card} KEKW"), says("bo", f"!guess {card} @ana"))
            (live,) = server.node.rooms.values()
            await until(lambda: len(guessed(live)) == 504)
            await host.give_up()
            assert await process.stdout.readline() == b"2 of 501 viewers had the card.\n"
            await host.close_room()
            assert await ending(process) == (0, "The room is closed.\n", "")


async def test_after_a_change_of_game_the_chat_votes_with_the_new_games_words(twitch, url):
    async with Client(url) as client:
        show = await Show().open(client, "devine_tete")
        host, pulses = show.host, []
        host.on(Pulse, pulses.append)
        flags = ("--key", await show.key("chat"), "--url", url, "--chat-url", twitch.url)
        async with tapage("twitch", "ana", *flags) as process:
            await process.stdout.readline()
            await host.change_game("poing", settings=PATIENT)
            await host.start_game()
            await show.propose("a sofa")
            # The command has a link of its own, so it may hear of the poll after a vote.
            while not (pulses and pulses[-1].audience and pulses[-1].audience.approvals):
                await twitch.send(says("bo", "!poing"), says("cy", "!ok"))
                await asyncio.sleep(0.05)
            await twitch.send(says("bo", "!poing"), says("di", "!ok"))
            await until(lambda: pulses[-1].audience.approvals == 2)
            assert pulses[-1].audience.fists == 1


async def nothing_happens(ana, bob):
    pass


async def the_card_is_shown(ana, bob):
    await ana.give_up()


async def the_turn_passes(ana, bob):
    await ana.ask("Am I alive?")
    await catch_up(bob, ana)
    await bob.answer("no")
    await ana.wait_for(lambda view: view.active == bob.you)


@pytest.mark.parametrize("meanwhile", [nothing_happens, the_card_is_shown, the_turn_passes])
async def test_a_guess_outlasts_an_outage_if_its_card_is_still_the_one_to_guess(server, meanwhile):
    async with Proxy(server.url) as proxy, Client(server.url) as client, Client(proxy.url) as far:
        show = await Show().open(client, "devine_tete", names=("Ana", "Bob"), first="p1")
        chat = await far.watch_room(key=await show.key("chat"))
        await show.host.start_game()
        await catch_up(chat, show.host)
        relay = GuessRelay(chat, print)
        running = asyncio.create_task(relay.run())
        await go_offline(proxy, chat)
        relay.handle(*parse(says("bo", "!guess Zorro")))
        await meanwhile(*show.players)
        proxy.accept()
        await until(lambda: not relay._waiting)
        await chat.ping()
        running.cancel()
        (live,) = server.node.rooms.values()
        counted = guessed(live)
    assert counted == (["Zorro"] if meanwhile is nothing_happens else [])
