"""Whether a title or a first name points to someone else, as in "Mrs Obama" or "Dr Watson"."""

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_server.games.devine_tete.rules.guesses.forms import Form
from tapage_server.games.devine_tete.rules.guesses.vocabulary import listed, titles
from tapage_server.games.devine_tete.rules.guesses.words import standardize, words_of

_STEM = 5
"""These many letters make "chanteur" and "chanteuse" one trade."""


def suits(title: str, form: Form, card: Celebrity) -> bool:
    """Whether this form of the card's name is still the same person beside `title`."""
    name = words_of(card.name)
    first = name[0] if name else ""
    (standard,) = standardize((title,))
    if standard in standardize(words_of(" ".join((card.name, *card.aliases)))):
        return True
    if title in listed("phrases", "madam"):
        return _gender(first) == "woman"
    if differ_in_gender(title, first):
        return False
    is_surname = form.kind == "surname" or form.words == name[1:][-len(form.words) :]
    if not is_surname:
        return True
    if title in listed("phrases", "mister"):
        return first not in titles()
    # A rank makes a name of its own. A trade is only ruled out by a description that lacks it.
    if not card.description:
        return title in listed("phrases", "trade")
    return standard[:_STEM] in "".join(standardize(words_of(card.description)))


def differ_in_gender(a: str, b: str) -> bool:
    return {_gender(a), _gender(b)} == {"man", "woman"}


def _gender(word: str) -> str | None:
    """What a title or a first name tells of its bearer."""
    for who, courtesy in (("man", "mister"), ("woman", "madam")):
        lists = listed("first_names", who), listed("phrases", courtesy, f"{who}'s rank")
        if any(word in words for words in lists):
            return who
    return None
