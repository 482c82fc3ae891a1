"""Choosing a room's cards. The room names a custom deck, and the cards are stored beside it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import blake2s

from msgspec.structs import replace

from tapage_protocol.v1.decks import DeckPreview
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.room import CustomDeck
from tapage_server.decks.cards import preview_deck, read_deck
from tapage_server.decks.files import decode
from tapage_server.engine.decks.errors import DeckError
from tapage_server.engine.errors import Refused
from tapage_server.engine.scene import Moment, UploadedDeck
from tapage_server.rooms.room import AnyRoom, DeckLabel


def choose(room: AnyRoom, text: str | None, moment: Moment) -> AnyRoom:
    """Take the deck that came with a command. Otherwise an empty text means the built-in cards."""
    if upload := moment.upload:
        moment.deck = upload.cards
        game, name, digest, cards, notes, french_notes = upload
        if game != room.game:
            raise Refused("stale_step", "The room changed game while this deck was being read.")
        slot = game if room.saved_games else ""
        return _with_deck(room, DeckLabel(digest, name, len(cards), notes, french_notes, slot))
    if text is None:
        return room
    moment.deck = None
    return _with_deck(room, None)


def _with_deck(room: AnyRoom, label: DeckLabel | None) -> AnyRoom:
    """An id names another card in another deck, so what has been seen is forgotten."""
    return replace(room, deck=label, play=room.play and replace(room.play, seen=()))


def forget_notes(room: AnyRoom) -> AnyRoom:
    """They were for the lobby, and would weigh on every commit of a game."""
    return replace(room, deck=replace(room.deck, notes=(), french_notes=())) if room.deck else room


def about(room: AnyRoom) -> CustomDeck | None:
    if (label := room.deck) is None:
        return None
    translations = {"fr": label.french_notes} if label.french_notes else {}
    return CustomDeck(label.name, label.cards, label.notes, translations)


def read(
    game: str,
    source: str | bytes,
    name: str | None = None,
    column: str | None = None,
    dropped: Collection[int] = (),
) -> UploadedDeck:
    """Read a deck's text or file. This can be slow, so the gateway calls it off the event loop."""
    with _refusing():
        text = _text(source)
        cards, notes, french_notes = read_deck(game, text, column, dropped)
    # A node keeps the cards that it has until the digest changes, so it covers the host's choices.
    choices = f"{column!r} {sorted(dropped)}" if column or dropped else ""
    digest = blake2s((choices + text).encode(), digest_size=8).digest()
    return UploadedDeck(game, name, digest, {card.id: card for card in cards}, notes, french_notes)


def preview(game: str, source: str | bytes, column: str | None) -> DeckPreview:
    """What `read` would find, for the sender alone. It is as slow."""
    with _refusing():
        return preview_deck(game, _text(source), column)


def _text(source: str | bytes) -> str:
    return decode(source) if isinstance(source, bytes) else source


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        translations = {"fr": error.french} if error.french else None
        raise Refused(
            "bad_message", str(error), Reason.BAD_DECK, translations=translations
        ) from None
