"""The languages that the server writes pages in."""

import re
from typing import NamedTuple, get_args

from tapage_protocol.v1.room import Language

LANGUAGES: tuple[Language, ...] = get_args(Language)


class Words(NamedTuple):
    en: str
    fr: str

    def in_language(self, language: Language) -> str:
        return self.fr if language == "fr" else self.en


def other_than(language: Language) -> Language:
    return "en" if language == "fr" else "fr"


def first_known(tags: str) -> Language | None:
    """Of a tag such as `fr-CA`, or an Accept-Language, which browsers write best first."""
    codes = (re.split("[-_;]", tag.strip().lower())[0] for tag in tags.split(","))
    return next((known for code in codes for known in LANGUAGES if code == known), None)
