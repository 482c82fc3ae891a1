"""Whether a title or a first name points to someone else, as in "Mrs Obama" or "Dr Watson"."""

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_server.games.devine_tete.rules.guesses.forms import Form
from tapage_server.games.devine_tete.rules.guesses.vocabulary import listed, titles
from tapage_server.games.devine_tete.rules.guesses.words import standardize, words_of


def gender(word: str) -> str | None:
    """What a title or a first name tells of its bearer."""
    for who, courtesy in (("man", "mister"), ("woman", "madam")):
        if word in listed("first_names", who) or word in listed(
            "phrases", courtesy, f"{who}'s rank"
        ):
            return who
    return None


def differ_in_gender(a: str, b: str) -> bool:
    return {gender(a), gender(b)} == {"man", "woman"}


def suits(title: str, form: Form, card: Celebrity) -> bool:
    """Whether this form of the card's name is still the same person after `title`."""
    name = words_of(card.name)
    own = standardize(words_of(" ".join((card.name, *card.aliases))))
    (standard,) = standardize((title,))
    if standard in own:
        return True
    first = name[0] if name else ""
    if title in listed("phrases", "madam"):
        return gender(first) == "woman"
    if differ_in_gender(title, first):
        return False
    is_surname = form.kind == "surname" or form.words == name[1:][-len(form.words) :]
    if not is_surname or standard in "".join(standardize(words_of(card.description))):
        return True
    # A rank makes a name of its own. An office is only ruled out by a description that lacks it.
    if title in listed("phrases", "man's rank", "woman's rank", "rank") or (
        first in titles() and title in listed("phrases", "mister")
    ):
        return False
    return not (card.description and title in listed("phrases", "office"))
