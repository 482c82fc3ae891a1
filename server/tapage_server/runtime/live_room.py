"""One room on this node. `handle` is a command's whole way, and `apply` how any change is made."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from tapage_protocol.v1.commands import CloseRoom, LeaveRoom, Say
from tapage_protocol.v1.errors import CloseCode, Reason
from tapage_protocol.v1.frames import Ack
from tapage_protocol.v1.message import Command, Event
from tapage_server.engine.errors import Refused, RuleFailed, no_such_room
from tapage_server.engine.scene import Moment, UploadedDeck
from tapage_server.limits.work_budget import WorkBudget
from tapage_server.rooms import bots, commands, idleness, tokens
from tapage_server.rooms.deadlines import fire_due
from tapage_server.rooms.room import AnyRoom, find
from tapage_server.runtime.background_job import BackgroundJob
from tapage_server.runtime.broadcast.broadcaster import Broadcaster
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.codec import History, HistoryEntry, Unreadable
from tapage_server.runtime.follower import Follower
from tapage_server.runtime.replica import RoomGone, RoomReplica, Transition
from tapage_server.runtime.rewrite import Rewrite
from tapage_server.runtime.room_queue import RoomQueue
from tapage_server.runtime.senders import issued_token, member_of, needs_the_queue
from tapage_server.runtime.services import Services
from tapage_server.runtime.timer import Timer
from tapage_server.runtime.upkeep.presence import is_wrongly_disconnected, sync_presence
from tapage_server.store.contract import Commit, ListPush, StoreUnavailable

Rule = Callable[[AnyRoom, Moment], AnyRoom]
"""Returns the next state, or the very same room to store nothing. It may run more than once."""

Rewriter = Callable[[AnyRoom, History, Moment], Awaitable[tuple[AnyRoom, Rewrite]]]

FAILED_DEADLINE_RETRY_MS = 2000
STANDBY_MS = 50
"""The node that made the last commit has this long to fire a deadline, before the others try."""

log = logging.getLogger(__name__)


class LiveRoom:
    """It owns the room's queue, its replica and its broadcaster, and listens to the store.

    Whoever calls `apply`, `commit` or `refresh` must hold a turn in the queue.
    """

    def __init__(
        self,
        room_id: str,
        services: Services,
        on_idle: Callable[[str], None],
        followers_of: Callable[["LiveRoom", Services], Sequence[Follower]],
    ) -> None:
        self.id = room_id
        self.queue = RoomQueue(on_empty=self._wait)
        self.replica = RoomReplica(room_id, services, self._pushes)
        self.broadcaster = Broadcaster()
        self.reconciliation = BackgroundJob(self._reconcile, self._wait, self._start_again)
        self._jobs = [self.reconciliation]
        self._timer = Timer(services.store.now, self.reconciliation.request)
        self._services = services
        self._on_idle = on_idle
        self._subscribed = False
        self._stuck = False
        """Whether a deadline raises, and the room is kept open so that it can be closed."""
        self._slowed_until = 0
        """Throttled time is left out of the lateness metric."""
        self.followers = followers_of(self, services)
        self._handlers = {kind: one for one in self.followers for kind in one.commands}
        self._informants = {kind: one for one in self.followers for kind in one.informs}
        # Every commit calls these, so those who would do nothing are left out.
        self._pushing = [one for one in self.followers if type(one).pushes is not Follower.pushes]
        self._following = [one for one in self.followers if type(one).follow is not Follower.follow]

    @property
    def idle(self) -> bool:
        return not (self.broadcaster or self.queue.busy or self.tasks)

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [job.task for job in self._jobs if job.task]

    def background(self, work: Callable[[], Awaitable[None]]) -> BackgroundJob:
        """A follower's job. The room stays loaded while it runs, and plays on if it fails."""
        self._jobs.append(BackgroundJob(work, self._wait, self._report_job_failure))
        return self._jobs[-1]

    async def handle(
        self, sender: Subscriber, command: Command, upload: UploadedDeck | None = None
    ) -> Ack:
        """Decide a command, store what it changes and broadcast it, or raise Refused."""
        if type(command) in self._handlers or not needs_the_queue(sender, command):
            return await self._handle_outside_queue(sender, command)
        sender.leaving = type(command) is LeaveRoom
        decision: commands.Decision | None = None
        if informant := self._informants.get(type(command)):
            await informant.prepare()

        def decide(room: AnyRoom, moment: Moment) -> AnyRoom:
            nonlocal decision
            moment.upload = upload
            if informant:
                informant.inform(room, command, moment)
            if token := issued_token(room, sender, command, self.replica.seq + 1):
                moment.token_hash = tokens.hash_token(token)
            member = member_of(room, sender)
            decision = commands.decide(room, self.replica.seq, member, command, moment)
            return decision.room

        def notice(room: AnyRoom, moment: Moment) -> AnyRoom:
            return commands.notice_activity(room, member_of(room, sender), moment)

        def closing(_: AnyRoom) -> bool:
            return type(command) is CloseRoom

        async with self.queue:
            # Whoever only chats still holds up the game, so that is no sign of life.
            is_active = self.replica.version and type(command) is not Say
            if is_active and idleness.is_awaited(self.replica.room, sender.viewer):
                await self.apply(notice, even_if_stuck=closing)
            await self.apply(decide, even_if_stuck=closing)
        assert decision is not None
        if decision.counted:
            for follower in self.followers:
                follower.on_beat()
        token = issued_token(decision.room, sender, command, decision.seq)
        return Ack(command.id, decision.seq, decision.key, token)

    async def check_right(self, sender: Subscriber, command: Command) -> None:
        """Raise Refused unless the sender may send this host's command, whatever its content."""

        def check(room: AnyRoom, _: Moment) -> AnyRoom:
            commands.check_right(room, member_of(room, sender), command)
            return room

        if not needs_the_queue(sender, command):
            raise commands.SPECTATING.refused()
        async with self.queue:
            await self.apply(check)

    async def apply(
        self, rule: Rule, even_if_stuck: Callable[[AnyRoom], bool] | None = None
    ) -> None:
        """Fire what is overdue, then apply a rule. After a conflict, read and decide again.

        A deadline that raises stops the rule, unless `even_if_stuck` is true of the room.
        """
        replica, refreshed, stuck = self.replica, False, False
        while True:
            if replica.stale or replica.lacks_deck():
                await self.refresh()
                refreshed = True
                continue
            room, moment = replica.room, replica.moment()
            if room.closed:
                raise no_such_room()
            if not stuck and (due := replica.deadline) is not None and due <= moment.now:
                try:
                    # What fell due in an empty room wasn't late: nobody was waiting for it.
                    if await self.commit(_run(fire_due, room, moment), moment) and self.broadcaster:
                        late_ms = moment.now - max(due, self._slowed_until)
                        self._services.metrics.timer_lateness.observe(late_ms / 1000)
                except StoreUnavailable:
                    raise
                except Exception:
                    if not (stuck := even_if_stuck is not None and even_if_stuck(room)):
                        raise
                    self._keep_only_the_creator()
                continue
            self._stuck = stuck
            try:
                after = _run(rule, room, moment)
            except Refused:
                if refreshed:
                    raise
                # Its sender may have seen more than this node has.
                replica.stale = True
                continue
            if after is room or await self.commit(
                after if stuck else _run(fire_due, after, moment), moment
            ):
                return

    async def rewrite(self, rewriter: Rewriter) -> None:
        """Take something out of the room and of its past, in one commit, even once it is closed."""
        async with self.queue:
            while True:
                history = await self.refresh(since_seq=1)
                if not self.replica.lacks_deck():
                    moment = self.replica.moment()
                    room, rewrite = await rewriter(self.replica.room, history, moment)
                    if await self.commit(bots.plan(room, moment), moment, rewrite):
                        return

    async def commit(self, room: AnyRoom, moment: Moment, rewrite: Rewrite | None = None) -> bool:
        """Store the next state, then broadcast it. False if it must be decided again."""
        try:
            transition = await self.replica.commit(room, moment, rewrite)
        except (Refused, RuleFailed, StoreUnavailable):
            raise
        except Exception as error:  # The game's view raised, or its event can't be encoded.
            raise RuleFailed(_RAISED) from error
        if transition is None:
            return False
        self._broadcast(transition)
        if old_code := transition.freed_code:
            await self.replica.registration.release(old_code)
        return True

    async def refresh(self, since_seq: int | None = None) -> History:
        """Read the store, and broadcast what is new. Returns the history from `since_seq`."""
        if not self._subscribed:
            await self.subscribe()
        try:
            transition, history = await self.replica.refresh(since_seq)
        except RoomGone:
            self._close_all(CloseCode.ROOM_CLOSED, "The room has expired.")
            raise no_such_room() from None
        except Unreadable as cause:
            log.error("Room %s can't be read: %s.", self.id, cause)
            self._services.metrics.failures.inc()
            reason = f"This server can't read the room: {cause}."
            self._close_all(CloseCode.INTERNAL_ERROR, reason)
            raise Refused("unavailable", reason, Reason.UNREADABLE_ROOM) from None
        if transition is not None:
            self._broadcast(transition)
        return history

    async def subscribe(self) -> None:
        """This comes before the first read or commit, so that no other node's commit is missed."""
        await self._services.store.subscribe(self.id, self)
        self._subscribed = True

    def disconnect(self, subscriber: Subscriber) -> None:
        """A connection has ended, or has left the room."""
        if subscriber.present:
            self.broadcaster.remove(subscriber)
            for follower in self.followers:
                follower.on_leave(subscriber)
            if subscriber.credential is None:
                self.reconciliation.request()
            self._wait()

    def expel(self, is_banned: Callable[[str, str | None], bool], reason: str) -> None:
        """Close the connections whose address or user is banned."""
        for subscriber in self.broadcaster:
            member = find(self.replica.room, subscriber.viewer)
            if is_banned(subscriber.peer.address, member.user if member else None):
                self.disconnect(subscriber)
                subscriber.peer.close(CloseCode.KICKED, reason)

    def stop(self) -> None:
        self._timer.set(None)
        for job in self._jobs:
            job.cancel()
        for follower in self.followers:
            follower.stop()
        self._services.store.unsubscribe(self.id)

    def on_commit(self, commit: Commit) -> None:
        def follow() -> None:
            try:
                if transition := self.replica.follow(commit):
                    self._broadcast(transition)
            except Exception:
                self._fail()

        self.queue.call(follow)

    def on_signal(self, signal: bytes) -> None:
        for follower in self.followers:
            follower.on_signal(signal)

    def mark_stale(self) -> None:
        self.queue.call(self.replica.mark_stale)
        for follower in self.followers:
            follower.catch_up()

    async def load_deck(self) -> None:
        """A node whose subscribers only watch hasn't needed the room's custom deck before."""
        if self.replica.lacks_deck():
            async with self.queue:
                with suppress(Refused):  # The room is gone, and its subscribers have been told.
                    await self.refresh()

    async def _handle_outside_queue(self, sender: Subscriber, command: Command) -> Ack:
        """A follower's commands, and a spectator's leaving."""
        # The `ack` names the last update that was sent to them.
        ack = Ack(command.id, self.replica.seq - self.broadcaster.updates_behind(sender))
        if follower := self._handlers.get(type(command)):
            await follower.handle(sender, command)
        elif type(command) is LeaveRoom:
            self.disconnect(sender)
        else:
            raise commands.SPECTATING.refused()
        return ack

    def _pushes(self, before: AnyRoom, room: AnyRoom, entry: HistoryEntry[Event]) -> list[ListPush]:
        pushes = []
        for follower in self._pushing:
            pushes += follower.pushes(before, room, entry)
        return pushes

    def _broadcast(self, transition: Transition) -> None:
        before, room, entries, _ = transition
        if not entries:
            self._close_all(CloseCode.SEQUENCE_BROKEN, "Start again from a fresh view.")
        try:
            if entries:
                self.broadcaster.publish(transition)
            for follower in self._following:
                follower.follow(transition)
        except Exception:
            # Some subscribers have missed this update for good.
            self._close_all(CloseCode.INTERNAL_ERROR, _FAILED)
            raise
        reseated = entries and room.members is not before.members
        if reseated and is_wrongly_disconnected(room, self.broadcaster):
            self.reconciliation.request()

    async def _reconcile(self) -> None:
        """Catch up with the store, fire what is due, and record who is connected."""
        try:
            if (budget := self._budget_for_deadline()) is None:
                await self._catch_up()
            else:
                if budget.spent:
                    await budget.wait()
                    self._slowed_until = self._services.store.now()
                await budget.metered(self._catch_up())
        except Refused:
            pass  # The room is gone, and its subscribers have been told.

    async def _catch_up(self) -> None:
        async with self.queue:
            await self.apply(
                lambda room, at: sync_presence(room, at, self.broadcaster, self._services),
                even_if_stuck=lambda _: self._stuck,
            )

    def _budget_for_deadline(self) -> WorkBudget | None:
        """Its owner pays for a room's timers and bots, but not for others' coming and going."""
        replica, budgets = self.replica, self._services.budgets
        if budgets is None or replica.version is None or replica.room.owner is None:
            return None
        is_due = replica.deadline is not None and replica.deadline <= self._services.store.now()
        return budgets.of(replica.room.owner) if is_due else None

    def _wait(self) -> None:
        """Between turns: wait for the next deadline, or tell the node that nothing is left."""
        if self.queue.busy or self.reconciliation.task:
            return
        if self.replica.version and self.replica.stale:
            self.reconciliation.request()
        elif self.broadcaster and self._stuck:
            self._timer.set(self._services.store.now() + FAILED_DEADLINE_RETRY_MS)
        elif self.broadcaster:
            due, standby_ms = self.replica.deadline, 0 if self.replica.wrote_last else STANDBY_MS
            self._timer.set(None if due is None else due + standby_ms)
        else:
            self._on_idle(self.id)

    def _report_job_failure(self) -> None:
        log.exception("A job of room %s failed.", self.id)
        self._services.metrics.failures.inc()

    def _start_again(self) -> None:
        self.replica.forget()
        self._fail()

    def _fail(self) -> None:
        log.exception("Room %s failed.", self.id)
        self._services.metrics.failures.inc()
        self._close_all(CloseCode.INTERNAL_ERROR, _FAILED)

    def _keep_only_the_creator(self) -> None:
        if not self._stuck:
            log.exception("A deadline of room %s fails. The room can only be closed.", self.id)
            self._services.metrics.failures.inc()
        for subscriber in self.broadcaster:
            if subscriber.viewer != self.replica.room.creator:
                self.disconnect(subscriber)
                subscriber.peer.close(CloseCode.INTERNAL_ERROR, _FAILED)

    def _close_all(self, code: CloseCode, reason: str) -> None:
        if self.broadcaster and self.replica.version:
            self.reconciliation.request()  # Their seats are now disconnected.
        self.broadcaster.close_all(code, reason)


_FAILED = "The room failed on the server."
_RAISED = "The game failed on this command, and the server has logged why."


def _run(rule: Rule, room: AnyRoom, moment: Moment) -> AnyRoom:
    try:
        return rule(room, moment)
    except Refused:
        raise
    except Exception as error:
        raise RuleFailed(_RAISED) from error
