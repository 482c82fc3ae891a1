"""Tickets: JWTs in which the operator's backend says who someone is, and which room is theirs."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Refused
from tapage_server.rooms import tokens

MAX_TICKET = 4096
LEEWAY_SECONDS = 60
"""How far the backend's clock may be from ours."""
_PICTURE = re.compile(r"https?://[\x21-\x7e]{1,400}")


class Claims(Struct, frozen=True):
    sub: Annotated[str, Meta(min_length=1, max_length=200)]
    name: str
    room: str
    avatar: str | None = None


@dataclass(frozen=True, slots=True)
class Tickets:
    secret: str = field(default="", repr=False)
    name_length: int = 24

    def verify(self, ticket: str) -> Claims:
        """Its claims, with a name that can be shown, and an avatar only if it is a web address."""
        if not self.secret:
            raise _refusal("this server takes none (--ticket-secret)")
        if len(ticket) > MAX_TICKET:
            raise _refusal(f"it has over {MAX_TICKET} characters")
        import jwt

        # The backend's clock may be ahead, and `sub` is checked below.
        options = {"require": ["exp"], "verify_iat": False, "verify_aud": False}
        try:
            fields = jwt.decode(
                ticket.strip(),
                self.secret,
                ["HS256"],
                options,  # type: ignore[arg-type]
                leeway=LEEWAY_SECONDS,
            )
            claims = msgspec.convert(fields, Claims)
            claims.sub.encode()
        except (jwt.InvalidTokenError, msgspec.ValidationError, UnicodeError) as error:
            raise _refusal(str(error)[:100]) from None
        avatar = claims.avatar if _PICTURE.fullmatch(claims.avatar or "") else None
        return Claims(claims.sub, _printable(claims.name) or "Player", claims.room, avatar)

    def token_of(self, user: str, room_id: str) -> str:
        """The same on every device."""
        return tokens.derived_token(room_id, f"{self.secret} {user}")


def _printable(name: str) -> str:
    """Less its control and direction characters. Emoji keep their joiners."""
    kept = (c for c in name if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()).strip("\u200d")


def _refusal(cause: str) -> Refused:
    return Refused("bad_token", f"This ticket can't be used: {cause}.", Reason.BAD_TICKET)
