"""What the bots make of the lists that their rules were set against."""

from statistics import mean

import pytest

from testkit.quality.poing_judging import nouns_known, proposals_refused


@pytest.mark.parametrize("language", ["en", "fr"])
def test_they_know_nine_everyday_nouns_in_ten(language):
    known = nouns_known(language)
    assert len(known) == 300
    assert mean(known.values()) >= 0.9


def test_they_refuse_most_absurd_proposals_and_few_fair_ones():
    assert mean(proposals_refused("absurd").values()) >= 0.85
    assert mean(proposals_refused("fair").values()) < 0.05
