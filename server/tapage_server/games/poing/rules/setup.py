"""Dealing a new game, alone or as the next of a series."""

from typing import get_args

from tapage_protocol.v1.commands import StartGame
from tapage_protocol.v1.poing.view import Color
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine import fresh_cards
from tapage_server.engine.text_log import TextLog
from tapage_server.games.poing.cards import cards_of
from tapage_server.games.poing.rules.state import PoingScene, PoingState
from tapage_server.games.poing.rules.turn import reveal

MOST_PURPLE = 8


def start(previous: PoingState | None, command: StartGame, scene: PoingScene) -> PoingState:
    players = scene.remaining()
    number, carried = _series(previous, players, scene.settings.games)
    first, seen = scene.random.choice(scene.present()), _seen(previous)
    state = PoingState(
        phase="thinking",
        active=first,
        tokens=dict.fromkeys(players, 0),
        timers={},
        cards=_shuffle(seen, scene),
        seen=seen,
        poll_cards=(),
        game_number=number,
        games=scene.settings.games,
        carried=carried,
        used_words=TextLog.of(previous.used_words if previous and not command.forget_words else ()),
    )
    return reveal(state, first, scene)


def _shuffle(seen: tuple[str, ...], scene: PoingScene) -> tuple[str, ...]:
    settings = scene.settings
    counts = dict.fromkeys(get_args(Color), settings.cards_per_color)
    counts["purple"] = min(settings.cards_per_color, MOST_PURPLE) if settings.challenge else 0
    deck = cards_of(scene).values()
    cards: list[str] = []
    for color, count in counts.items():
        ids = [card.id for card in deck if card.color == color]
        cards += fresh_cards.draw(ids, count, seen, scene.random)
    scene.random.shuffle(cards)
    return tuple(cards)


def _seen(previous: PoingState | None) -> tuple[str, ...]:
    if previous is None:
        return ()
    # A Poing Final is played once every card has been seen.
    revealed = previous.cards[: previous.drawn] if previous.finalists is None else previous.cards
    return fresh_cards.remember(previous.seen, revealed)


def _series(
    previous: PoingState | None, players: list[PlayerId], games: int
) -> tuple[int, dict[PlayerId, int]]:
    """This game's number, and the tokens carried into it."""
    if previous and previous.winners and previous.game_number < previous.games == games:
        totals = previous.totals()
        # A newcomer starts level with the last player, so that missing games never pays.
        worst = max(totals.values())
        return previous.game_number + 1, {player: totals.get(player, worst) for player in players}
    return 1, dict.fromkeys(players, 0)
