"""Putting cards on foreheads, and taking them off."""

from msgspec.structs import replace

from tapage_protocol.v1.devine_tete.events import CardDealt, CardFound, CardGivenUp
from tapage_protocol.v1.devine_tete.view import ShownCard
from tapage_protocol.v1.events import TokensMoved
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine import fresh_cards
from tapage_server.engine.play import move_tokens
from tapage_server.engine.scene import SPOILER
from tapage_server.games.devine_tete.cards import cards_of
from tapage_server.games.devine_tete.rules import written_names
from tapage_server.games.devine_tete.rules.state import (
    FRESH_CARD,
    DevineTeteScene,
    DevineTeteState,
    Forehead,
)

FRESH_CARD_MS = 5000
"""A spoken confirmation this soon after a deal or a change of turn was for the card before."""


def deal(state: DevineTeteState, player: PlayerId, scene: DevineTeteScene) -> DevineTeteState:
    """Give a player the next card, in place of any that they wear."""
    deck = cards_of(scene)
    if state.pile:
        card, state = deck[state.pile[0]], replace(state, pile=state.pile[1:])
    elif name := written_names.draw(player, state, scene):
        dealt = (*state.dealt_identities, *name.identities)
        card, state = name.card, replace(state, dealt_identities=dealt)
    else:
        worn = {forehead.card.id for forehead in state.foreheads.values()}
        free = written_names.unwritten([card for card in deck if card not in worn], player, state)
        drawn = fresh_cards.draw(free, 1, state.seen, scene.random)
        card, state = deck[drawn[0]], replace(state, seen=fresh_cards.remember(state.seen, drawn))
    readers = [SPOILER, *(other for other in scene.remaining() if other != player)]
    scene.confide(CardDealt(player, card), readers, others_get=CardDealt(player, None))
    return replace(state, foreheads={**state.foreheads, player: Forehead(card)})


def bring_into_play(state: DevineTeteState, scene: DevineTeteScene) -> DevineTeteState:
    """Another card is now the one being guessed, so nothing that was said before can confirm it."""
    if state.spoken:
        return replace(state, timers={**state.timers, FRESH_CARD: scene.now + FRESH_CARD_MS})
    forehead = replace(state.foreheads[state.active], missed=False)
    return replace(state, foreheads={**state.foreheads, state.active: forehead})


def hand_over(state: DevineTeteState, player: PlayerId, scene: DevineTeteScene) -> DevineTeteState:
    """Whoever takes a seat over may have seen its card, so it gets a new one, at no cost."""
    state = deal(state, player, scene)
    return bring_into_play(state, scene) if player == state.active else state


def show(state: DevineTeteState, scene: DevineTeteScene, *, found: bool) -> DevineTeteState:
    """Show everyone the active player's card, settle its token, and deal again unless they won."""
    player = state.active
    card = state.foreheads[player].card
    if found:
        scene.tell(CardFound(player, card))
        state = move_tokens(state, TokensMoved(player, None, 1, "found"), scene)
    else:
        scene.tell(CardGivenUp(player, card))
        state = move_tokens(state, TokensMoved(None, player, 1, "gave_up"), scene)
    last_cards = {**state.last_cards, player: ShownCard(card, found)}
    state = replace(state, last_cards=last_cards, last_shown_at=scene.now, just_shown=player)
    if not state.tokens[player]:
        return discard(state, player)
    return bring_into_play(deal(state, player, scene), scene)


def discard(state: DevineTeteState, player: PlayerId) -> DevineTeteState:
    others = {other: worn for other, worn in state.foreheads.items() if other != player}
    return replace(state, foreheads=others)
