"""Which card each guess is for, as cards are dealt, shown and replaced. It does no I/O."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import SpoilersChanged
from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_server.audience.guess_along.cards import TRIES, CardGuesses, Guess, ShownCard
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.guess_along import CardChange
from tapage_server.rooms.keys import has_spoilers
from tapage_server.rooms.room import AnyRoom, current_play, rules, step
from tapage_server.runtime.replica import Transition
from tapage_server.runtime.subscriber import Voter

MAX_GUESSES = 30_000
"""How many a room holds at once."""
SHOWN_KEPT_MS = 5000

NO_CARD = Objection(Reason.NO_CARD, "There is no hidden card to guess there now.")
SPOILERS = Objection(Reason.SPOILERS, "The audience can't guess while a spoiler key exists.")
NO_TRIES = Objection(Reason.NO_TRIES, f"You have had your {TRIES} tries at this card.")
FULL = Objection(Reason.TOO_MANY_GUESSES, "The room holds all it can until a card is shown.")


class _Deal(NamedTuple):
    """When a player got their card. All zero if this node didn't see it."""

    seq: int = 0
    step: int = 0
    replaced_at: Millis = 0
    """Zero too if they had no card before."""


def hidden_cards(room: AnyRoom) -> Mapping[PlayerId, str]:
    hook, play = rules(room).guess_along, current_play(room)
    return hook.hidden_cards(play) if hook and play and not has_spoilers(room) else {}


class GuessBook:
    """Nothing here knows whether a guess is right, so no reply or delay can tell."""

    def __init__(self) -> None:
        self.shown: list[ShownCard] = []
        self._open: dict[PlayerId, CardGuesses] = {}
        self._deals: dict[PlayerId, _Deal] = {}
        self._spoiled_seq = 0
        """Guesses from before a spoiler key last came or went are dropped."""
        self._ended_turns: deque[tuple[Millis, PlayerId]] = deque(maxlen=20)

    def __iter__(self) -> Iterator[Guess]:
        """The guesses at the cards that are still hidden."""
        for card in self._open.values():
            for tries in card.by_voter.values():
                yield from tries

    def tries_left(self, voter: Voter) -> dict[PlayerId, int]:
        cards = self._open.items()
        return {player: card.tries_left(voter) for player, card in cards if voter in card.by_voter}

    def target(
        self, room: AnyRoom, player: PlayerId | None, seen_step: int | None, seen_at: Millis
    ) -> tuple[PlayerId, str]:
        """Whose card a viewer means, and its id, if they saw the room at this step and instant."""
        cards, play = hidden_cards(room), current_play(room)
        if play is None or not cards:
            raise (
                SPOILERS if rules(room).guess_along and has_spoilers(room) else NO_CARD
            ).refused()
        active_then = (active for ended, active in self._ended_turns if ended > seen_at)
        player = player or next(active_then, play.active)
        if player not in cards:
            raise NO_CARD.refused()
        deal = self._deals.get(player, _Deal())
        if deal.replaced_at > seen_at or (seen_step is not None and seen_step < deal.step):
            raise Refused("stale_step", "That was for an earlier card.")
        return player, cards[player]

    def take(self, guess: Guess) -> bool:
        """Add a guess made on this node. False if its viewer had no try left for it."""
        card = self._open.setdefault(guess.player, CardGuesses())
        if card.repeats(guess):
            return True
        if not card.tries_left(guess.voter):
            return False
        if self._is_full(guess.at):
            raise FULL.refused()
        card.add(guess)
        return True

    def merge(self, guess: Guess, cards: Mapping[PlayerId, str], now: Millis) -> None:
        """Add another node's guess, which was made in a state that this node has reached."""
        if guess.seq < self._spoiled_seq or self._is_full(now):
            return
        dealt = self._deals.get(guess.player, _Deal()).seq
        if cards.get(guess.player) == guess.card and guess.seq >= dealt:
            self._open.setdefault(guess.player, CardGuesses()).add(guess)
        elif shown := next((card for card in self.shown if card.owns(guess)), None):
            shown.guesses.add(guess)
            shown.unjudged.add(guess.voter)

    def follow(self, transition: Transition) -> set[Voter]:
        """Returns the viewers whose tries this gives back."""
        before, room, entries, _ = transition
        hook, held, now = rules(room).guess_along, dict(self._open), entries[-1].at
        assert hook is not None
        wearers = hidden_cards(before)
        cards = dict(wearers)
        for entry in entries:
            for event in entry.events:
                if type(event) is SpoilersChanged:
                    cards, self._open, self._spoiled_seq = {}, {}, entry.seq
                elif change := hook.card_change(event):
                    card = cards.pop(change.player, None)
                    self._close(change, card, before, entry.seq, entry.at)
                    replaced_at = entry.at if change.player in wearers else 0
                    self._deals[change.player] = _Deal(entry.seq, step(room), replaced_at)
        still_hidden = hidden_cards(room)
        self._open = {p: card for p, card in self._open.items() if p in still_hidden}
        was, play = current_play(before), current_play(room)
        if was and play and was.active != play.active:
            self._ended_turns.append((now, was.active))
        self._forget_shown(now)
        return {v for p, card in held.items() if p not in self._open for v in card.by_voter}

    def _close(
        self, change: CardChange, card: str | None, room: AnyRoom, seq: int, at: Millis
    ) -> None:
        guesses = self._open.pop(change.player, CardGuesses())
        if change.shown and card is not None:
            shown = ShownCard(
                room=room,
                player=change.player,
                card=card,
                found=change.found,
                seqs=range(self._deals.get(change.player, _Deal()).seq, seq),
                at=at,
                guesses=guesses,
                unjudged=set(guesses.by_voter),
            )
            self.shown.append(shown)

    def _forget_shown(self, now: Millis) -> None:
        self.shown = [card for card in self.shown if card.unjudged or now < card.at + SHOWN_KEPT_MS]

    def _is_full(self, now: Millis) -> bool:
        self._forget_shown(now)
        cards = (*self._open.values(), *(card.guesses for card in self.shown))
        return sum(card.count for card in cards) >= MAX_GUESSES
