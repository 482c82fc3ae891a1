"""Room codes, as people type them."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from tapage_protocol.hint import HINTS, hint_of
from tapage_server.rooms import codes


def test_a_code_is_six_consonants():
    drawn = {codes.draw(Random(seed)) for seed in range(100)}
    assert len(drawn) == 100
    assert all(len(code) == 6 and codes.parse(code) == code for code in drawn)
    assert set("".join(drawn)).isdisjoint("AEIOUY")


def test_a_code_shares_only_its_hint_with_the_secret_that_created_it():
    drawn = {codes.draw_for("one secret", Random(seed)) for seed in range(50)}
    assert len(drawn) == 50
    assert {hint_of(code) for code in drawn} == {hint_of("one secret")}


def test_every_hint_has_about_as_many_codes():
    random = Random(0)
    counts = Counter(hint_of(codes.draw(random)) for _ in range(100 * HINTS))
    assert len(counts) == HINTS
    assert min(counts.values()) > 55 and max(counts.values()) < 145


def test_a_code_that_would_shame_a_stream_is_drawn_again():
    draws = iter(["QTKKKK", "BFDPLM", "BCDFGH"])
    assert codes.draw(SimpleNamespace(choices=lambda *_, k: next(draws))) == "BCDFGH"


@pytest.mark.parametrize(
    "typed", ["bcdfgh", " BCD FGH\n", "bcd-fgh", "BCD–FGH", "ＢＣＤ\u00a0ＦＧＨ"]
)
def test_case_spaces_and_dashes_do_not_matter(typed):
    assert codes.parse(typed) == "BCDFGH"


@pytest.mark.parametrize(
    "pasted",
    [
        "BCDFGH.",
        "(BCDFGH)",
        "BCDFGH%20",
        "« bcdfgh »",
        "BCD\u200bFGH",
        "Code: BCDFGH!",
        "https://example.org/#BCDFGH",
        "https://example.org/%23BCDFGH",
        "Come! https://xkcdfr.example.org/party/?lang=fr#bcdfgh/watch #tonight",
    ],
)
def test_a_code_is_found_in_whatever_was_pasted(pasted):
    assert codes.parse(pasted) == "BCDFGH"


@pytest.mark.parametrize(
    "typed", ["abc", "https://example.org/", "", "BCDFG", "BCDFGHJ", "ABCDEF", "BCDFG1", "BCDFG*"]
)
def test_anything_else_is_no_code(typed):
    assert codes.parse(typed) is None
