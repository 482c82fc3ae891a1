"""Choosing a room's cards. The room names a custom deck, and the cards are stored beside it."""

from msgspec.structs import replace

from tapage_protocol.v1.room import CustomDeck
from tapage_server.engine.errors import Refused
from tapage_server.engine.scene import Moment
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
