"""The word lists, as we read them and as their own library does."""

from collections import Counter

import pytest
from spellchecker import SpellChecker

from tapage_server.engine.folding import fold, strip_accents
from tapage_server.games.dictionary import load_dictionary, per_million


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_word_is_as_common_as_the_library_says(language):
    counts = Counter()
    for word, count in SpellChecker(language).word_frequency.items():
        counts[strip_accents(fold(word))] += count
    words = sorted(word for word in counts if word.isascii() and word.isalpha())
    for word in (*words[::200], words[-1]):
        assert per_million(word, language) == pytest.approx(1e6 * counts[word] / counts.total())
    assert sum(map(len, load_dictionary(language).pages.values())) < 2_500_000


@pytest.mark.parametrize("text", ["", "xyz", "tabl", "50", "ボール"])
def test_anything_else_is_no_word(text):
    assert per_million(text, "en") == 0
