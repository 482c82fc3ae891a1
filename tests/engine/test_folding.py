"""Normalising gives Unicode's own result, without its quadratic sort of stacked accents."""

import unicodedata
from random import Random

import pytest

from tapage_server.engine.folding import fold, normalize, strip_accents
from tapage_server.moderation.confusables import skeleton
from tapage_server.moderation.word_filter import offends

MARKS = "\u0301\u0323\u0327\u0345\u034f\u0344\u05b0\u0f73\u3099\uff9e"


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC"])
def test_the_result_is_unicodes(form):
    random = Random(0)
    for _ in range(200):
        text = "".join(random.choices(MARKS * 4 + "aệかᾂ각\u1100\u1161ﬁ", k=100))
        assert normalize(form, text) == unicodedata.normalize(form, text)


def swaps_to_sort(text):
    """What an insertion sort of each stack of accents does, as CPython's is."""
    swaps, stack = 0, []
    for character in text:
        for rank in map(unicodedata.combining, unicodedata.normalize("NFKD", character)):
            stack = [*stack, rank] if rank else []
            swaps += sum(earlier > rank for earlier in stack)
    return swaps


@pytest.mark.parametrize("read", [fold, strip_accents, skeleton, offends])
@pytest.mark.parametrize("unit", ["\u0301\u0323", "\u0f73", "\u05b1\u034f\u05b0\u034f"])
def test_a_stack_of_accents_is_never_left_for_python_to_sort(read, unit, monkeypatch):
    given, real = [], unicodedata.normalize
    with monkeypatch.context() as patch:
        patch.setattr(unicodedata, "normalize", lambda f, text: given.append(text) or real(f, text))
        read("a" + unit * 100)
    assert given and max(map(swaps_to_sort, given)) < 100
