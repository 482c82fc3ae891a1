"""A game is shown by its own `Show`, or else as any room is."""

from msgspec.structs import replace

from tapage_protocol.v1.events import GameStarted
from tapage_server.tools.narration import Narrator
from tapage_server.tools.screen import Screen
from tapage_server.tools.shows import show_for
from tests.tools.views import shown, view


def test_the_title_is_the_games():
    assert show_for("poing").title == "Le Poing sur la Table"


def test_a_game_that_is_not_installed_gets_the_rooms_narration_and_screen():
    playing = replace(view(), game="belote")
    narrator = Narrator(playing)
    assert narrator.introduce(playing).plain.startswith("belote, room BCDFGH")
    assert narrator.tell(GameStarted(), playing).plain == "The game begins."
    assert "Ana to play" in shown(Screen(narrator, playing, lambda instant: 0))
