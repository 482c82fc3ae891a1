"""Telling a deck's author what was guessed or left out. Players see it too: no card is quoted."""

from collections.abc import Sequence

from tapage_server.engine.decks.errors import Phrase, row

_MOST_NUMBERS = 20
_LEFT_OUT = Phrase(
    "this was taken for a heading or a detail, and is no card.",
    "c’est lu comme un titre ou un détail, et non comme une carte.",
)


def note_on(places: Sequence[Phrase], remark: Phrase) -> Phrase:
    """One note for all the rows that `remark` is true of: "Rows 3, 8: …"."""
    en, fr = (place.split()[0] + "s" * (len(places) > 1) for place in places[0])
    numbers = ", ".join(place.en.split()[1] for place in places[:_MOST_NUMBERS])
    if (more := len(places) - _MOST_NUMBERS) > 0:
        numbers += f" (+{more})"
    return Phrase(f"{en} {numbers}: {remark.en}", f"{fr} {numbers} : {remark.fr}")


def left_out(numbers: set[int]) -> list[Phrase]:
    """The note on lines that could have been meant as cards, if there are any."""
    return [note_on(list(map(row, sorted(numbers))), _LEFT_OUT)] if numbers else []
