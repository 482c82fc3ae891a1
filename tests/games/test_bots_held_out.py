"""A quick sample of the bots' benchmarks, on lists written without sight of their tables."""

from statistics import mean

import pytest

from testkit.quality.held_out_sets import (
    careless_players,
    fair_answers_refused,
    games,
    is_last_alone,
    questions_answered,
)

pytestmark = pytest.mark.parametrize("language", ["en", "fr"])


def test_whoever_ignores_the_cards_finishes_last_alone(language):
    played = [
        tokens
        for speak in careless_players(language).values()
        for pack, bots in (("classic", 2), ("classic", 3), ("sharp", 3))
        for tokens in games(speak, range(4), bots, language=language, pack=pack)
    ]
    assert mean(map(is_last_alone, played)) >= 0.9


def test_few_fair_answers_are_refused(language):
    assert mean(fair_answers_refused(language).values()) < 0.08


def test_most_questions_are_answered_and_almost_none_wrongly(language):
    results = questions_answered(language)
    assert results["right"] >= 0.85 * results.total()
    assert results["wrong"] < 0.02 * results.total()
