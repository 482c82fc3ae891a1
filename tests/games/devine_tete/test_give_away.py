"""Which lines of chat name a card."""

import pytest

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_server.games.devine_tete.rules.guesses import names_any
from testkit.quality.chat_rates import measure


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("Isaac Newton", "well you're NOT newton, haha", True),
        ("Isaac Newton", "isac newtn is yours", True),
        ("Isaac Newton", "n e w t o n", True),
        ("Isaac Newton", "I'm new to this", False),
        ("Jack Black", "it's Black", True),
        ("Jack Black", "my screen went black", False),
        ("🐱", "you are 🐱", True),
        ("🐱", "you are 🐶", False),
        ("Isaac Newton", "🙂", False),
    ],
)
def test_a_name_counts_anywhere_in_a_line(name, text, named):
    assert names_any(text, [Celebrity("a", "Zorro"), Celebrity("b", name)]) == named


def test_innocent_lines_pass_and_most_give_aways_do_not():
    counts = measure()
    assert counts["innocent_refused"] <= 0.0005 * counts["innocent"]
    assert counts["give_aways_passed"] <= 0.15 * counts["give_aways"]
    assert counts["guesses_passed"] <= 0.03 * counts["guesses"]
