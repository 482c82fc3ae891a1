"""Dealing, showing, and a spent deck."""

import pytest

from tapage_protocol.v1.devine_tete.commands import Ask, GiveUp
from tapage_server.games.devine_tete.cards import builtin_deck
from tests.games.devine_tete.moves import NAMES, card_of, devine_tete, find


def give_up(table):
    active = table.seen("active")
    card = card_of(table, active)
    table.send(active, GiveUp())
    return card


@pytest.mark.parametrize(("move", "event"), [(find, "card_found"), (give_up, "card_given_up")])
@pytest.mark.parametrize("viewer", ["Ana", "Bob", None])
def test_a_found_or_abandoned_card_is_shown_to_all_and_stays_in_the_view(move, event, viewer):
    table = devine_tete()
    card = table.named(move(table))
    assert table.told(event, viewer) == [{"player": "Ana", "card": card}]
    assert table.seen("last_cards", viewer) == {"Ana": {"card": card, "found": move is find}}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_all_72_cards_of_the_language_are_dealt_before_any_comes_back(language):
    table = devine_tete(language=language)
    dealt = [give_up(table) for _ in range(69)] + [card_of(table, name) for name in NAMES[:3]]
    assert len(dealt) == 72
    assert set(dealt) == set(builtin_deck(language).values())


def test_a_spent_deck_is_remade_from_the_discards():
    table = devine_tete(6)
    discards = [give_up(table) for _ in range(66)]
    for _ in range(66):
        active = table.seen("active")
        discards.append(give_up(table))
        assert card_of(table, active) in discards[:-20]
        assert len({card_of(table, name) for name in NAMES}) == 6


def test_the_deck_is_shuffled():
    assert len({card_of(devine_tete(seed=seed), "Ana") for seed in range(10)}) > 5


@pytest.mark.parametrize("move", [find, give_up])
def test_a_card_is_just_shown_until_a_question_or_the_end_of_the_turn_in_play(move):
    table = devine_tete()
    move(table)
    assert (table.seen("just_shown"), table.seen("last_shown_at")) == ("Ana", table.now)
    table.wait(table.view().settings.turn_ms)
    assert table.seen("just_shown") is None
    move(table)
    table.send(table.seen("active"), Ask("Am I alive?"))
    assert table.seen("just_shown") is None
