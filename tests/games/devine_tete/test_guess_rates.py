"""The matcher's rates on guesses that it was never tuned on."""

from collections import Counter

from testkit.quality.guess_rates import measure


def test_93_right_guesses_in_100_count_and_at_most_one_near_miss():
    both = sum(measure().values(), Counter())
    assert both["found"] >= 0.93 * both["right"]
    assert both["let_in"] <= 0.01 * both["wrong"]
