"""Passes a chat's commands, and what its moderators take back, on to the room, which counts."""

import asyncio
import re
from collections import OrderedDict, deque
from itertools import islice, takewhile

from tapage_protocol.v1.commands import MOST_RELAYED_GUESSES, ChatMessage, Withdrawal
from tapage_sdk import Room, TapageError
from tapage_server.tools.twitch.irc import Line

SECONDS_BETWEEN_BATCHES = 0.11
"""A connection may send 10 commands a second."""
MOST_WAITING = 10_000
LONGEST_TEXT = 160
"""So that a whole batch always fits in a frame."""

TRANSIENT = ("rate_limited", "unavailable", "timeout", "connection_failed", "closed")

_COMMAND = re.compile(r"\s*(?:@\S+\s+)*!")


class Relay:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._waiting: deque[tuple[int, ChatMessage | Withdrawal]] = deque(maxlen=MOST_WAITING)
        """Each with the step that it was read at, so that it counts for no later poll or card."""
        self._source_ids: OrderedDict[str, str] = OrderedDict()
        """In a shared chat, each copy of a message has its own id and the same source-id."""

    def handle(self, line: Line) -> None:
        if item := self._item_of(line):
            self._waiting.append((self._room.view.step, item))

    async def run(self) -> None:
        while True:
            await asyncio.gather(self._send_batch(), asyncio.sleep(SECONDS_BETWEEN_BATCHES))

    def _item_of(self, line: Line) -> ChatMessage | Withdrawal | None:
        tags = line.tags
        match line.command:
            case "PRIVMSG" if line.sender and _COMMAND.match(text := line.without_emotes):
                if source := tags.get("source-id"):
                    self._source_ids[tags.get("id", "")] = source
                    if len(self._source_ids) > MOST_WAITING:
                        self._source_ids.popitem(last=False)
                id_ = source or tags.get("id")
                return ChatMessage(line.sender, text[:LONGEST_TEXT], id_, line.sent_at)
            case "CLEARMSG" if id_ := tags.get("target-msg-id"):
                return Withdrawal(tags.get("login"), self._source_ids.get(id_, id_))
            case "CLEARCHAT":
                return Withdrawal(line.text or None, at=line.sent_at)
        return None

    async def _send_batch(self) -> None:
        if not self._waiting or self._room.state != "connected":
            return
        step, oldest = self._waiting[0][0], islice(self._waiting, MOST_RELAYED_GUESSES)
        batch = list(takewhile(lambda waiting: waiting[0] == step, oldest))
        for _ in batch:
            self._waiting.popleft()
        messages = [item for _, item in batch if isinstance(item, ChatMessage)]
        withdrawn = [item for _, item in batch if isinstance(item, Withdrawal)]
        try:
            await self._room.relay_chat(messages, withdrawn=withdrawn, step=step)
        except TapageError as error:
            if error.code in TRANSIENT:
                self._waiting.extendleft(reversed(batch))
                await asyncio.sleep((error.retry_after_ms or 0) / 1000)
            elif error.code != "not_allowed":  # The poll or the card holds all it can.
                raise
