"""Judging a proposal: how many faults the bot finds in it."""

from functools import lru_cache

from tapage_protocol.v1.poing.view import Card, PoingView, Proposal
from tapage_protocol.v1.room import Language
from tapage_server.games.poing.bot.answers import said_index
from tapage_server.games.poing.bot.criteria import Fit, fit
from tapage_server.games.poing.bot.names import recognise
from tapage_server.games.poing.bot.non_answers import is_no_answer
from tapage_server.games.poing.bot.things import Thing

HOPELESS = 2
"""With this many faults, no defence is worth making or hearing."""


def faults(view: PoingView, proposal: Proposal) -> int:
    if not proposal.text:
        return 0
    language = view.settings.language
    count = sum(warning.kind == "missing_letter" for warning in proposal.warnings)
    if is_no_answer(proposal.text, language):
        return HOPELESS
    reading = recognise(proposal.text, language)
    if reading is None:
        return count
    # The proposal itself is one of the used words.
    repeated = said_index(view.used_words, language).count((reading.senses[0], reading.name)) > 1
    return count + repeated + _misfits(proposal.text, view.table, language)


def understands(view: PoingView, proposal: Proposal) -> bool:
    return bool(proposal.text and recognise(proposal.text, view.settings.language))


def is_sure(view: PoingView, proposal: Proposal) -> bool:
    """Whether its labels say that one sense of the proposal fits every card."""
    language = view.settings.language
    reading = recognise(proposal.text or "", language)
    cards = [card for card in view.table if card.color != "purple"]
    return reading is not None and any(
        all(fit(sense, card, language) is Fit.YES for card in cards) for sense in reading.senses
    )


# A bot is asked again after every update.
@lru_cache(maxsize=1024)
def _misfits(text: str, table: tuple[Card, ...], language: Language) -> int:
    """The cards that its kindest sense does not fit, or else 1 if it is far-fetched."""
    reading = recognise(text, language)
    assert reading is not None
    cards = [card for card in table if card.color != "purple"]
    # "A red bus" is red, whatever buses are.
    unexcused = [
        card
        for card in cards
        if not any(fit(hint, card, language) is Fit.YES for hint in reading.hints)
    ]

    def count(sense: Thing) -> int:
        if "idea" in sense.traits:
            # It has no look, size or substance, so it gets no benefit of the doubt.
            return HOPELESS * any(fit(sense, card, language) is not Fit.YES for card in cards)
        fits = [fit(sense, card, language) for card in unexcused]
        unlikely = 2 * fits.count(Fit.UNLIKELY) > len(cards)
        # Someone who read the cards would have got one of several plainly right.
        aimless = len(fits) == len(cards) > 1 and Fit.YES not in fits
        return fits.count(Fit.NO) or int(unlikely or (aimless and "vague" not in sense.traits))

    return min(map(count, reading.senses))
