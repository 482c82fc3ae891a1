"""Passing the deck: the next card, the Poing Final, and the end of the game."""

from msgspec.structs import replace

from tapage_protocol.v1.events import TokensMoved
from tapage_protocol.v1.poing.events import CardRevealed, FinalStarted, PlayerEliminated
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.play import DEADLINE, finish, move_tokens
from tapage_server.games.poing.cards import cards_of
from tapage_server.games.poing.rules.outcomes import discard_table
from tapage_server.games.poing.rules.state import DANCE, LOCKOUT, PoingScene, PoingState, Turn


def reveal(state: PoingState, player: PlayerId, scene: PoingScene) -> PoingState:
    """Begin a player's turn with the next card."""
    if state.drawn == len(state.cards):
        state = _reshuffle(state, scene)
    settings = scene.settings
    card = cards_of(scene)[state.cards[state.drawn]]
    covered = next((old for old in state.table if old.color == card.color), None)
    scene.tell(CardRevealed(player, card, covered.id if covered else None))
    table = [card if old is covered else old for old in state.table]
    return replace(
        state,
        phase="thinking",
        active=player,
        step=state.step + 1,
        drawn=state.drawn + 1,
        table=tuple(table) if covered else (*table, card),
        turn=Turn(),
        timers={
            DEADLINE: scene.now + settings.turn_limit_ms,
            LOCKOUT: scene.now + settings.lockout_ms,
            DANCE: scene.now + settings.dance_after_ms,
        },
    )


def next_turn(state: PoingState, scene: PoingScene) -> PoingState:
    """The deck goes to the active player's clockwise neighbour, past whoever is away."""
    if state.finalists is None and state.drawn == len(state.cards):
        return _conclude(state, scene)
    present = scene.present()
    for player in scene.clockwise_from(state.active):
        if _final_is_decided(state):
            break
        if state.contends(player):
            if player in present:
                return reveal(state, player, scene)
            state = _pass_over(state, player, scene)
    return finish(state, state.finalists or _leaders(state, scene))


def review_seats(state: PoingState, scene: PoingScene) -> PoingState:
    """Don't wait for an active player who is away or gone, or for a final with one finalist."""
    remaining = scene.remaining()
    if state.finalists is not None:
        state = replace(state, finalists=tuple(p for p in state.finalists if p in remaining))
        if _final_is_decided(state) and state.phase != "verdict":
            return next_turn(state, scene)
    if state.phase != "thinking" or state.turn.launches or state.active in scene.present():
        return state
    if state.active in remaining:
        state = _pass_over(state, state.active, scene)
    return next_turn(state, scene)


def _final_is_decided(state: PoingState) -> bool:
    return state.finalists is not None and len(state.finalists) <= 1


def _pass_over(state: PoingState, player: PlayerId, scene: PoingScene) -> PoingState:
    if state.finalists is None:
        return move_tokens(state, TokensMoved(None, player, 1, "away"), scene)
    scene.tell(PlayerEliminated(player))
    return replace(state, finalists=tuple(p for p in state.finalists if p != player))


def _leaders(state: PoingState, scene: PoingScene) -> tuple[PlayerId, ...]:
    """Who has the fewest tokens: over the whole series, if this game is its last."""
    return _lowest(totals(state) or state.tokens, scene)


def _lowest(scores: dict[PlayerId, int], scene: PoingScene) -> tuple[PlayerId, ...]:
    players = scene.remaining()
    fewest = min(scores[player] for player in players)
    return tuple(player for player in players if scores[player] == fewest)


def _conclude(state: PoingState, scene: PoingScene) -> PoingState:
    leaders = _leaders(state, scene)
    if len(leaders) == 1 or not scene.settings.final or state.game_number < state.games:
        return finish(state, leaders)
    state = replace(discard_table(state, scene), finalists=leaders)
    scene.tell(FinalStarted(leaders))
    if present := [player for player in scene.present() if player in leaders]:
        return reveal(state, scene.random.choice(present), scene)
    return next_turn(state, scene)


def _reshuffle(state: PoingState, scene: PoingScene) -> PoingState:
    """Remake the deck from the game's cards, less the visible ones."""
    if len(state.table) == len(state.cards):
        state = discard_table(state, scene)
    visible = [card.id for card in state.table]
    hidden = [card for card in state.cards if card not in visible]
    scene.random.shuffle(hidden)
    return replace(state, cards=(*visible, *hidden), drawn=len(visible))


def won_by(state: PoingState) -> str:
    if state.finalists is not None:
        return "final"
    return "series" if totals(state) else "fewest_tokens"


def credited(state: PoingState, scene: PoingScene) -> tuple[PlayerId, ...]:
    """The last game of a series has its own winners, whoever wins the series."""
    return _lowest(state.tokens, scene) if state.winners and totals(state) else state.winners


def totals(state: PoingState) -> dict[PlayerId, int] | None:
    """The last game of a series is decided by the tokens of all its games."""
    return state.totals() if state.game_number == state.games > 1 else None
