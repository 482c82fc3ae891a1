"""A card's opinion is drawn from indexes, and must agree with judging each thing in turn."""

from tapage_server.games.poing.bot.criteria import Fit, fit, opinion, proposable
from tapage_server.games.poing.cards import PACKS, builtin_deck


def test_each_cards_opinion_sorts_the_things_as_fit_does():
    cards = {card for pack in PACKS for card in builtin_deck("en", pack).values()}
    for card in (card for card in cards if card.color != "purple"):
        fits = {thing: fit(thing, card, "en") for thing in proposable()}
        groups = [{t for t in fits if fits[t] is found} for found in (Fit.YES, Fit.MAYBE, Fit.NO)]
        assert list(opinion(card, "en")) == groups, card
