"""Where the servers are, and how to open a WebSocket to one."""

import json
import re
import unicodedata
from base64 import urlsafe_b64decode
from collections.abc import Sequence
from dataclasses import dataclass
from errno import ECONNREFUSED
from ipaddress import ip_address
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, InvalidURI, WebSocketException
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from tapage_protocol.codec import Encoding
from tapage_protocol.hint import hint_of
from tapage_protocol.v1.commands import CreateRoom, Entry, JoinRoom, WatchRoom
from tapage_sdk._errors import TapageError

SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
CLOSE_TIMEOUT = 1.0
QUOTED = 200
"""An error quotes no more of an HTTP body than this."""


def socket_url(url: str) -> str:
    """The WebSocket endpoint of a server, given the way people write its address."""
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else f"ws://{url}")
        path = parts.path.rstrip("/").removesuffix("/ws") + "/ws"
        endpoint = parts._replace(scheme=SCHEMES[parts.scheme], path=path, fragment="").geturl()
        parse_uri(endpoint)
    except (KeyError, ValueError, InvalidURI):
        message = f"{url!r} isn't a server's address, such as ws://localhost:8765/ws."
        raise TapageError("bad_url", message) from None
    return endpoint


def room_hint(entry: Entry, code: object = None) -> int | None:
    """What lets a proxy keep a room's seats on one server. `code` is the room's, once it is known.

    Viewers have no hint, so that a crowd spreads.
    """
    if isinstance(entry, WatchRoom):
        return None
    if not code and isinstance(entry, CreateRoom):
        return hint_of(str(entry.secret))
    if not code and isinstance(entry, JoinRoom):
        code = _room_in(entry.ticket) if entry.ticket else entry.code
    if not isinstance(code, str):
        return None
    return hint_of(re.sub("[^A-Z]", "", unicodedata.normalize("NFKC", code).upper()))


def with_hint(url: str, hint: int | None, failed_rounds: int) -> str:
    """Every third round, from the second, has no hint: its server may be full, or too old."""
    query = urlsplit(url).query
    if hint is None or failed_rounds % 3 == 1 or "room" in parse_qs(query, keep_blank_values=True):
        return url
    return f"{url}{'&' if query else '?'}room={hint}"


def _room_in(ticket: str) -> object:
    try:
        return json.loads(urlsafe_b64decode(ticket.split(".")[1] + "=="))["room"]
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return None  # The server will say what is wrong with it.


def is_loopback(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def connection_failed(url: str, cause: object) -> TapageError:
    parts = urlsplit(url)
    # Credentials and queries stay out of messages, which end up in logs.
    address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    why = " ".join(_explain(cause, parts.scheme).split())
    return TapageError("connection_failed", f"Can't connect to {address}: {why.rstrip('.')}.")


def _explain(cause: object, scheme: str) -> str:
    if _is_refusal(cause):
        return "connection refused"
    if isinstance(cause, InvalidStatus):
        response = cause.response
        status = f"the server answered HTTP {response.status_code}"
        plain = "".join(response.headers.get_all("Content-Type")).startswith("text/plain")
        said = response.body[:QUOTED].decode(errors="replace").strip()
        return f"{status}: {said}" if plain and said and said.isprintable() else status
    # A server that hangs up on a handshake gives an error with no text.
    handshake = "TLS handshake" if scheme == "wss" else "handshake"
    return str(cause) or f"the server hung up during the {handshake}"


def _is_refusal(cause: object) -> bool:
    # For a name with several addresses, asyncio only keeps the text of each failure.
    return isinstance(cause, ConnectionRefusedError) or (
        isinstance(cause, OSError) and f"[Errno {ECONNREFUSED}]" in str(cause)
    )


@dataclass(frozen=True, slots=True)
class Dialer:
    """A client's settings for its sockets. Times are in seconds."""

    urls: Sequence[str]
    encoding: Encoding
    timeout: float
    heartbeat: float

    async def dial(self, url: str) -> ClientConnection:
        try:
            return await connect(
                url,
                subprotocols=[Subprotocol(self.encoding.subprotocol)],
                compression=None,
                max_size=None,
                proxy=None if is_loopback(url) else True,
                open_timeout=min(self.heartbeat, self.timeout),
                # The session's own pings read the clock too.
                ping_interval=None,
                close_timeout=CLOSE_TIMEOUT,
            )
        # ImportError: a SOCKS proxy is set, and the package that speaks to it is missing.
        except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
            raise connection_failed(url, error) from error
