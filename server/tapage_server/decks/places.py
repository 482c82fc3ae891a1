"""Saying which rows a refusal or a note is about."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tapage_server.decks import messages
from tapage_server.engine.decks.errors import DeckError, Phrase

_MOST_NUMBERS = 20


def row_place(number: int) -> Phrase:
    return messages.ROW.phrase(number=number)


def card_place(number: int) -> Phrase:
    return messages.CARD.phrase(number=number)


def placed(place: object, error: DeckError) -> DeckError:
    """`error` with `place`, a row or a file, in front."""
    en, fr = messages.AT.phrase(place=place, remark=Phrase(str(error), error.french or ""))
    return type(error)(en, error.french and fr)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of any refusal."""
    try:
        yield
    except DeckError as error:
        raise placed(place, error) from None


def note_on(places: Sequence[Phrase], remark: Phrase) -> Phrase:
    """One note for all the rows that `remark` is true of: "Rows 3, 8: …"."""
    nouns = (place.split()[0] + "s" * (len(places) > 1) for place in places[0])
    numbers = ", ".join(place.en.split()[1] for place in places[:_MOST_NUMBERS])
    if (more := len(places) - _MOST_NUMBERS) > 0:
        numbers += f" (+{more})"
    return messages.AT.phrase(place=Phrase(*(f"{noun} {numbers}" for noun in nouns)), remark=remark)


def left_out(numbers: set[int]) -> list[Phrase]:
    """The note on lines that could have been meant as cards, if there are any."""
    return (
        [note_on(list(map(row_place, sorted(numbers))), messages.LEFT_OUT.phrase())]
        if numbers
        else []
    )


def repeats(place: Phrase, first: Phrase) -> Phrase:
    """The note on a duplicate. Only in English does its place open the sentence."""
    place, first = Phrase(place.en, place.fr.lower()), Phrase(*map(str.lower, first))
    return messages.DUPLICATE.phrase(place=place, first=first)
