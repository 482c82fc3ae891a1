"""Plays a bot from a seat that the SDK holds, for `bots`, `demo` and `loadtest`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any

from tapage_protocol.v1.commands import MarkActive
from tapage_protocol.v1.message import Command
from tapage_protocol.v1.room import RoomView
from tapage_protocol.v1.scalars import PlayerId
from tapage_sdk import Room, TapageError
from tapage_server.engine.plan import Plan
from tapage_server.registry import next_move

Bot = Callable[[Any, PlayerId], Plan | None]

_WORTH_RETRYING = ("rate_limited", "timeout", "unavailable")
_RETRY_MS = 500


class Driver:
    """Asks the bot for a plan, waits out its delay divided by `speed`, and sends its command."""

    def __init__(self, seat: Room, bot: Bot = next_move, speed: float = 1) -> None:
        self.seat = seat
        self._bot = bot
        self._speed = speed

    async def run(self) -> None:
        """Play game after game. Raises `TapageError` once the seat is closed."""
        while True:
            await self._play_once()

    async def send(self, command: Command) -> None:
        """Send a command, and return once it is worth deciding again."""
        seat = self.seat
        seq, sent_at = seat.seq, perf_counter()
        try:
            await seat.send(command)
        except TapageError as error:
            if seat.state == "closed":
                raise
            self.on_error(error)
            if self.should_retry(error):
                await asyncio.sleep((error.retry_after_ms or _RETRY_MS) / 1000)
                return
        else:
            self.on_ack(perf_counter() - sent_at)
        # Accepted or refused, the same view would only bring the same command again.
        await seat.wait_for(lambda _: seat.seq != seq)

    def decide(self, view: RoomView) -> Plan | None:
        return self._bot(view, self.seat.you) if self.seat.you else None

    def is_outdated(self, plan: Plan, planned_on: RoomView, latest: RoomView) -> bool:
        """Whether to drop a plan whose delay is still running."""
        new_plan = self.decide(latest) if latest.step == planned_on.step else None
        return new_plan is None or new_plan.command != plan.command

    def should_retry(self, error: TapageError) -> bool:
        """Whether to decide again after a pause, instead of waiting for an update."""
        return error.code in _WORTH_RETRYING

    def on_ack(self, seconds: float) -> None:
        """Called with the time that a command took to be acknowledged."""

    def on_error(self, error: TapageError) -> None:
        """Called when a command fails and the seat stays open."""

    async def _play_once(self) -> None:
        seat, view = self.seat, self.seat.view
        if any(player.idle for player in view.players if player.id == seat.you):
            # A process that was held up missed some turns, and would be passed over for good.
            await self.send(MarkActive())
            return
        plan = self.decide(view)
        if plan is None:
            await seat.wait_for(lambda latest: latest is not view)
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(plan.delay_ms / 1000 / self._speed):
                await seat.wait_for(lambda latest: self.is_outdated(plan, view, latest))
                return
        if not self.is_outdated(plan, view, seat.view):
            await self.send(plan.command)


async def drive(seat: Room, bot: Bot = next_move, speed: float = 1) -> None:
    """Play game after game, and return once the seat is closed."""
    try:
        await Driver(seat, bot, speed).run()
    except TapageError:
        if seat.state != "closed":
            raise
