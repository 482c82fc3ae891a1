"""`tapage twitch`: a Twitch chat votes on a room's proposals, and guesses its cards."""

import argparse
import asyncio
import os
import re

from tapage_sdk import Client, CloseCode
from tapage_server.registry import GAMES
from tapage_server.terminal.failure import Failure
from tapage_server.terminal.text import Terminal, line, sanitized
from tapage_server.tools.session import installed_protocols, run_client
from tapage_server.tools.twitch.chat import Chat
from tapage_server.tools.twitch.guess_relay import HOW_TO_GUESS, GuessRelay
from tapage_server.tools.twitch.irc import Line
from tapage_server.tools.twitch.relay import Relay
from tapage_server.tools.twitch.vote_words import APPROVAL, as_typed, fist_words, how_to_repeat

TWITCH_CHAT = "wss://irc-ws.chat.twitch.tv:443"

_CHANNEL = re.compile(
    r"[#@]?(\w{1,25})"
    r"|(?:https?://)?(?:\w+\.)?twitch\.tv/(?:(?:popout|moderator|embed|u)/)*(\w{1,25})(?:[/?#].*)?",
    re.ASCII | re.IGNORECASE,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    words = fist_words(GAMES)
    parser.epilog = (
        f"Viewers type {as_typed(words)} to bang a fist, and !{APPROVAL} to approve. "
        f"{how_to_repeat(words[0])}. Where cards are hidden, they type {HOW_TO_GUESS}."
    )
    parser.add_argument("channel", metavar="CHANNEL", help="its name, or its twitch.tv address")
    parser.add_argument("--key", help="a chat key of the room (default: $TAPAGE_KEY)")
    parser.add_argument(
        "--url", default="ws://127.0.0.1:8765/ws", help="the server (default: %(default)s)"
    )
    parser.add_argument(
        "--chat-url",
        metavar="URL",
        default=TWITCH_CHAT,
        help="the chat's IRC WebSocket (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    chat = Chat(args.chat_url, channel_name(args.channel))
    key = (args.key or os.environ.get("TAPAGE_KEY", "")).strip()
    if not key:
        raise Failure("Give a chat key of the room, with --key or in TAPAGE_KEY.")
    return run_client(_count(args.url, key, chat))


def channel_name(typed: str) -> str:
    """The channel as IRC knows it, from its name or its address."""
    if not (found := _CHANNEL.fullmatch(typed.strip())):
        raise Failure(f"{typed!r} isn't a Twitch channel. Give the name that follows twitch.tv/.")
    return (found[1] or found[2]).lower()


async def _count(url: str, key: str, chat: Chat) -> None:
    terminal = Terminal()

    def say(news: str) -> None:
        terminal.say(line(news))

    async with Client(url, games=installed_protocols()) as client:
        room = await client.watch_room(key=key)
        words = fist_words([room.view.game])
        how_to_vote = f"{as_typed(words)}, and !{APPROVAL}. {how_to_repeat(words[0])}"
        relay = Relay(room, say)
        await relay.check_key()
        guesses, game = GuessRelay(room, say), GAMES.get(room.view.game)
        how_to_play = HOW_TO_GUESS if game and game.guess_along else how_to_vote

        def handle(message: Line) -> None:
            relay.handle(message)
            guesses.handle(message)

        async with asyncio.TaskGroup() as group:
            reading = group.create_task(chat.read(handle, say, how_to_play))
            tasks = reading, group.create_task(relay.run()), group.create_task(guesses.run())
            await room.wait_closed()
            for task in tasks:
                task.cancel()
    if room.close_code == CloseCode.KICKED:
        raise Failure("This key has been revoked.")
    if room.close_code != CloseCode.ROOM_CLOSED:
        raise Failure(sanitized(str(room.close_reason)))
    say("The room is closed.")
