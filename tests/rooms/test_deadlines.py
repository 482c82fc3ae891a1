"""Timers that fire late."""

import pytest

from tapage_protocol.v1.poing.commands import (
    Propose,
)
from tests.games.poing.moves import (
    poing,
)


@pytest.mark.parametrize(("late", "ms_left"), [(1000, 81_000), (1001, 82_000), (3_600_000, 82_000)])
def test_a_timer_more_than_a_second_late_moves_the_others(late, ms_left):
    table = poing()
    table.jump(8000 + late)
    assert (table.view().deadline - table.now, table.view().cards_left) == (ms_left, 31)


def test_an_outage_closes_a_vote_but_plays_no_turn():
    table = poing()
    table.send("Ana", Propose("a kite"))
    table.jump(3_600_000)
    assert (table.view().phase, table.view().deadline) == ("verdict", table.now + 2000)


@pytest.mark.parametrize(("away_ms", "ms_left"), [(5000, 85_000), (60_000, 82_000)])
def test_an_outage_counts_once_when_a_player_also_goes_away_in_it(away_ms, ms_left):
    table = poing(away_ms=away_ms)
    table.drop("Dan")
    table.jump(3_600_000)
    assert (table.players("away"), table.view().deadline - table.now) == (["Dan"], ms_left)
