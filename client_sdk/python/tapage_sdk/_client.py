"""The client, which creates, joins and watches rooms."""

import asyncio
import secrets
from collections.abc import Iterable
from typing import Literal, Self
from weakref import WeakSet

from msgspec.structs import replace

from tapage_protocol.codec import JSON, MSGPACK
from tapage_protocol.v1.commands import Entry, RejoinRoom
from tapage_protocol.v1.room import GameProtocol
from tapage_sdk._catalog import Catalog
from tapage_sdk._dialer import Dialer, socket_url
from tapage_sdk._errors import TapageError
from tapage_sdk._methods import EntryMethods
from tapage_sdk._room import Room

ENCODINGS = {"json": JSON, "msgpack": MSGPACK}


class Client(EntryMethods[Room]):
    """Enters rooms on one server, or on any of several that share their rooms.

    `timeout` is the seconds that a call may take, retries included. `heartbeat` is the seconds
    of silence before a ping, and those that the server gets to answer it. `games` are other
    packages' games, whose views and events then come as their own classes.
    """

    def __init__(
        self,
        url: str | Iterable[str],
        *,
        encoding: Literal["json", "msgpack"] = "json",
        timeout: float = 20.0,
        heartbeat: float = 4.0,
        games: Iterable[GameProtocol] = (),
    ) -> None:
        urls = [socket_url(one) for one in ([url] if isinstance(url, str) else url)]
        if not urls:
            raise TapageError("bad_url", "Give the address of at least one server.")
        if encoding not in ENCODINGS:
            raise ValueError(f"The encoding is 'json' or 'msgpack', not {encoding!r}.")
        if not (timeout > 0 and heartbeat > 0):
            raise ValueError("The timeout and the heartbeat are positive numbers of seconds.")
        self._dialer = Dialer(urls, ENCODINGS[encoding], timeout, heartbeat)
        self._catalog = Catalog(games)
        # An open room is kept alive by its own task.
        self._rooms: WeakSet[Room] = WeakSet()
        self._closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close every room of this client. Their seats are kept."""
        self._closed = True
        await asyncio.gather(*(room.close() for room in list(self._rooms)))

    async def _enter(self, entry: Entry) -> Room:
        if not (isinstance(entry, RejoinRoom) or entry.secret):
            # With a secret, an entry that is sent twice makes only one room, seat or voter.
            entry = replace(entry, secret=secrets.token_urlsafe(16))
        if not self._closed:
            room = Room(self._dialer, entry, self._catalog)
            await room._connection.enter()
            self._rooms.add(room)
            if not self._closed:
                return room
            await room.close()
        raise TapageError("closed", "This client is closed.")
