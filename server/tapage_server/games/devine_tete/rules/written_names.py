"""The names that players wrote: which are the same person, and who may be dealt which.

Two names are the same person if they share an identity. A doubt counts as a match, since that only
keeps a name from being dealt.
"""

from collections.abc import Mapping, Sequence

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.games.devine_tete.rules.guesses import names
from tapage_server.games.devine_tete.rules.guesses.rivals import namesakes
from tapage_server.games.devine_tete.rules.guesses.words import words_of
from tapage_server.games.devine_tete.rules.state import (
    DevineTeteScene,
    DevineTeteState,
    WrittenName,
)
from tapage_server.moderation.screening import MASK

Deck = Mapping[str, Celebrity]


def identify(card: Celebrity, earlier: Sequence[WrittenName], deck: Deck) -> WrittenName:
    suspects = [*(name.card for name in earlier), *namesakes(words_of(card.name), deck)]
    same = (other for other in suspects if names(card.name, other) or names(other.name, card))
    return WrittenName(card, (card.id, *(other.id for other in same)))


def by(player: str, state: DevineTeteState) -> list[WrittenName]:
    return [name for name in state.written if name.card.author == player]


def is_guessed(
    text: str, card: Celebrity, state: DevineTeteState, deck: Deck, *, asked: bool
) -> bool:
    """Whether `text` names a written card, or the deck's card of the same person.

    No other name is a rival, or the verdict would tell something of those that are still secret.
    """
    (identities,) = (name.identities for name in state.written if name.card.id == card.id)
    cards = [card, *(deck[id] for id in identities if id in deck)]
    return any(names(text, one, asked=asked) for one in cards)


def draw(player: PlayerId, state: DevineTeteState, scene: DevineTeteScene) -> WrittenName | None:
    """A name for this player: if possible, not the only one left for a player with no card."""
    if not (offered := _dealable(player, state, scene)):
        return None
    waiting = (other for other in scene.remaining() if other not in (player, *state.foreheads))
    needs = [theirs for other in waiting if (theirs := _dealable(other, state, scene))]
    spare = [name for name in offered if all(_has_another(theirs, name) for theirs in needs)]
    return scene.random.choice(spare or offered)


def unwritten(ids: list[str], player: PlayerId, state: DevineTeteState) -> list[str]:
    """The deck's cards less those that the player wrote or that were played, while any is left."""
    for excluded in (_own_identities(player, state), set(state.dealt_identities)):
        ids = [id for id in ids if id not in excluded] or ids
    return ids


def _dealable(
    player: PlayerId, state: DevineTeteState, scene: DevineTeteScene
) -> list[WrittenName]:
    """Names go with an author who leaves, since they may have been removed for what they write."""
    worn = (forehead.card.id for forehead in state.foreheads.values())
    excluded = {*_own_identities(player, state), *state.dealt_identities, *worn}
    authors = scene.remaining()
    return [
        name
        for name in state.written
        if name.card.author in authors
        and name.card.name != MASK
        and excluded.isdisjoint(name.identities)
    ]


def _own_identities(player: PlayerId, state: DevineTeteState) -> set[str]:
    return {identity for name in by(player, state) for identity in name.identities}


def _has_another(offered: Sequence[WrittenName], taken: WrittenName) -> bool:
    return any(set(taken.identities).isdisjoint(name.identities) for name in offered)
