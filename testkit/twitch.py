"""A stand-in for Twitch's chat on loopback, which behaves as Twitch's documentation says."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count
from uuid import uuid4

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

_clock = count(1_800_000_000_000)


def says(viewer, text, **tags):
    usual = {"id": uuid4(), "room-id": 1, "tmi-sent-ts": next(_clock)}
    tags = usual | {name.replace("_", "-"): value for name, value in tags.items()}
    written = ";".join(f"{name}={value}" for name, value in tags.items())
    return f"@{written} :{viewer}!{viewer}@{viewer}.tmi.twitch.tv PRIVMSG #ana :{text}"


def deletes(viewer, message_id):
    return f"@login={viewer};target-msg-id={message_id} :tmi.twitch.tv CLEARMSG #ana :!fist"


def bans(viewer):
    return f"{clears()} :{viewer}"


def clears():
    return f"@room-id=1;tmi-sent-ts={next(_clock)} :tmi.twitch.tv CLEARCHAT #ana"


class MockTwitch:
    """#ana exists, #gone is suspended, and a join of any other channel gets no answer."""

    def __init__(self):
        self.joins = asyncio.Queue()
        self.pongs = asyncio.Queue()
        self.pings = asyncio.Queue()
        self.answers_pings = True
        self.refusals = 0
        self._capabilities = {}
        self._joined = set()

    async def __aenter__(self):
        self.server = await serve(self._talk, "127.0.0.1", 0, process_request=self._admit)
        self.url = f"ws://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.server.close()
        await self.server.wait_closed()

    async def send(self, *lines):
        """One frame, to every reader that has joined."""
        for socket in list(self._joined):
            with suppress(ConnectionClosed):
                await self.send_to(socket, *lines)

    async def send_to(self, socket, *lines):
        """Tags and Twitch's own commands go only to a client that asked for them."""
        if "twitch.tv/commands" not in self._capabilities[socket]:
            lines = [line for line in lines if " CLEAR" not in line and "ROOMSTATE" not in line]
        if "twitch.tv/tags" not in self._capabilities[socket]:
            lines = [line.partition(" ")[2] if line[0] == "@" else line for line in lines]
        await socket.send("".join(f"{line}\r\n" for line in lines))

    async def drop(self):
        for socket in list(self._joined):
            await socket.close()

    def _admit(self, socket, _):
        if self.refusals:
            self.refusals -= 1
            return socket.respond(503, "Later")
        return None

    async def _talk(self, socket):
        self.socket, self._capabilities[socket] = socket, []
        with suppress(ConnectionClosed):
            async for frame in socket:
                await self._answer(socket, *frame.strip().split(" ", 1))
        self._joined.discard(socket)

    async def _answer(self, socket, command, rest):
        send = partial(self.send_to, socket)
        match command, rest:
            case "CAP", _:
                self._capabilities[socket] = rest.removeprefix("REQ :").split()
                await send(f":tmi.twitch.tv CAP * ACK :{' '.join(self._capabilities[socket])}")
            case "NICK", _ if rest.removeprefix("justinfan").isdigit():
                self.nick = rest
                await send(f":tmi.twitch.tv 001 {rest} :Hi", f":tmi.twitch.tv 376 {rest} :>")
            case "JOIN", "#ana":
                self._joined.add(socket)
                await send(
                    f":{self.nick}.tmi.twitch.tv 366 {self.nick} #ana :End of /NAMES list",
                    "@room-id=1 :tmi.twitch.tv ROOMSTATE #ana",
                )
                self.joins.put_nowait(socket)
            case "JOIN", "#gone":
                notice = "NOTICE #gone :Suspended\x1b[2J"
                await send(f"@msg-id=msg_channel_suspended :tmi.twitch.tv {notice}")
            case "PING", _ if self.answers_pings:
                await send(f":tmi.twitch.tv PONG tmi.twitch.tv {rest}")
                self.pings.put_nowait(rest)
            case "PONG", _:
                self.pongs.put_nowait(rest)
