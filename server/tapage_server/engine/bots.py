"""What the bots of every game share: their names, and when they can play."""

from collections.abc import Iterator
from itertools import chain, count

NAMES = ("Bip", "Zorg", "Pixel", "Gizmo", "Boulon", "Nova", "Turbo", "Quartz")

BUILTIN_ONLY = "Bots know only the built-in cards, so they can't play with a custom deck."


def bot_names() -> Iterator[str]:
    """In the order that they are given, without end."""
    return chain(NAMES, (f"Bot {number}" for number in count(1)))
