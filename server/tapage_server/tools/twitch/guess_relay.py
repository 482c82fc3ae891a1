"""Passes a chat's guesses on to the room, which judges them."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from itertools import islice, takewhile

from tapage_protocol.v1.commands import LONGEST_RELAYED_TEXT, MOST_RELAYED_GUESSES, RelayedGuess
from tapage_protocol.v1.frames import GuessTally
from tapage_sdk import Room, StateChanged, TapageError
from tapage_server.moderation.confusables import strip_invisible
from tapage_server.registry import GAMES
from tapage_server.terminal.text import counted
from tapage_server.tools.twitch.ballot import BEFORE_WORD
from tapage_server.tools.twitch.irc import Line
from tapage_server.tools.twitch.relay import TOO_LATE, TRANSIENT
from tapage_server.tools.twitch.vote_words import as_typed

_HOOKS = [game.guess_along for game in GAMES.values() if game.guess_along]
_WORDS = dict.fromkeys(["guess", *(word for hook in _HOOKS for word in hook.chat_words)])

HOW_TO_GUESS = f"{as_typed(_WORDS)}, then a name"
SECONDS_BETWEEN_BATCHES = 0.2
MOST_WAITING = 5000

_ANY_WORD = "|".join(map(re.escape, _WORDS))
_GUESS = re.compile(rf"{BEFORE_WORD}(?:{_ANY_WORD})\b[\s:]*([^\x01]*)", re.IGNORECASE)


def guess_in(line: Line) -> RelayedGuess | None:
    if line.command != "PRIVMSG" or not line.sender:
        return None
    # Chat clients append an invisible character to repeat a message.
    said = _GUESS.match(strip_invisible(line.without_emotes))
    text = said[1].strip()[:LONGEST_RELAYED_TEXT] if said else ""
    return RelayedGuess(line.sender, text) if text else None


class GuessRelay:
    def __init__(self, room: Room, say: Callable[[str], None]) -> None:
        self._room = room
        self._say = say
        self._waiting: deque[tuple[int, RelayedGuess]] = deque(maxlen=MOST_WAITING)
        """Each with the step that it was typed at, so that it never counts for a later card."""
        self._active_when_cut = room.view.active
        room.on(GuessTally, self._report)
        room.on(StateChanged, self._follow_link)

    def handle(self, line: Line) -> None:
        if guess := guess_in(line):
            self._waiting.append((self._room.view.step, guess))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_BATCHES)
            if self._waiting and self._room.state == "connected":
                await self._send_batch()

    async def _send_batch(self) -> None:
        step = self._waiting[0][0]
        oldest = islice(self._waiting, MOST_RELAYED_GUESSES)
        batch = list(takewhile(lambda waiting: waiting[0] == step, oldest))
        for _ in batch:
            self._waiting.popleft()
        try:
            await self._room.relay_guesses([guess for _, guess in batch], step=step)
        except TapageError as error:
            if error.code not in TOO_LATE + TRANSIENT:
                raise
            # A guess that did arrive costs no second try.
            if error.code in TRANSIENT or error.retry_after_ms is not None:
                self._waiting.extendleft(reversed(batch))
                await asyncio.sleep((error.retry_after_ms or 0) / 1000)

    def _follow_link(self, change: StateChanged) -> None:
        if change.state == "reconnecting":
            self._active_when_cut = self._room.view.active
        elif self._room.view.active != self._active_when_cut:
            # The turn passed unseen, so nothing tells whose card each of them meant.
            self._waiting.clear()

    def _report(self, tally: GuessTally) -> None:
        self._say(f"{tally.right} of {counted(tally.guessers, 'viewer')} had the card.")
