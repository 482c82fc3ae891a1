"""What it costs to put a question to everyone that the bots know."""

from tapage_server.games.devine_tete.bot.meaning import understand
from tapage_server.games.devine_tete.bot.people import people
from testkit.steps import steps


def test_a_question_is_read_once_and_not_again_for_each_person():
    test, everyone = understand("Am I a woman?", "en"), list(people().values())
    assert {*map(test, everyone)} >= {True, False}
    assert steps(lambda: [*map(test, everyone)]) < 3 * len(everyone)
