"""One connection's commands: each is handled in order, and gets exactly one reply."""

from tapage_protocol.v1.commands import CreateRoom, Entry, Ping, RejoinRoom, WatchRoom
from tapage_protocol.v1.errors import ErrorCode
from tapage_protocol.v1.frames import Error, Pong
from tapage_protocol.v1.message import Command, Frame
from tapage_server.engine.errors import Refused
from tapage_server.gateway.deck_catalog import DeckCatalog
from tapage_server.gateway.dispatch import dispatch, refusal_for
from tapage_server.limits.commands import CommandLimiter
from tapage_server.runtime.broadcast.subscriber import Peer
from tapage_server.runtime.entry import joining
from tapage_server.runtime.node import Node


class Session:
    __slots__ = ("_decks", "_limiter", "_membership", "_node", "_peer")

    def __init__(self, node: Node, peer: Peer, limiter: CommandLimiter, decks: DeckCatalog) -> None:
        self._decks = decks
        self._limiter = limiter
        self._node = node
        self._peer = peer
        self._membership: joining.Membership | None = None

    @property
    def in_room(self) -> bool:
        return self._membership is not None and self._membership.subscriber.present

    @property
    def game(self) -> str | None:
        """That of its room, whose commands it may send."""
        replica = self._membership and self._membership.room.replica
        return replica.room.game if replica and replica.version else None

    async def handle(self, command: Command | Error) -> ErrorCode | None:
        """Answer a command, or pass on the decoder's refusal of one. Returns any error's code."""
        try:
            self._limiter.commands.take()
            reply = command if isinstance(command, Error) else await self._run(command)
        except Exception as error:
            what, returning = (
                f"The command {command.type}",
                isinstance(command, RejoinRoom | WatchRoom),
            )
            refusal = refusal_for(error, what, self._node.services, returning=returning)
            reply = refusal.frame(command.id)
        if reply is not None:
            self._peer.write(self._peer.pack(reply))
        metrics = self._node.services.metrics
        if isinstance(reply, Error):
            metrics.commands.labels(reply.code).inc()
            return reply.code
        metrics.accepted.inc()
        return None

    def end(self) -> None:
        if self._membership is not None:
            self._membership.room.disconnect(self._membership.subscriber)

    async def _run(self, command: Command) -> Frame | None:
        membership = self._membership if self.in_room else None
        if type(command) is Ping:
            return Pong(command.id, self._node.services.store.now())
        # Pings come first: a client that got no pong would reconnect, which costs far more.
        watching = membership is not None and membership.subscriber.credential is not None
        self._limiter.check_load(viewer=watching or type(command) is WatchRoom)
        if isinstance(command, Entry):
            if membership is not None:
                message = "This connection is in a room: `leave_room` first."
                raise Refused("already_in_room", message)
            await self._enter(command)
            return None
        if membership is None:
            raise Refused("not_in_room", f"Create, join or watch a room before `{command.type}`.")
        return await dispatch(
            self._node, self._decks, membership, command, self._limiter.charge_room_or_deck
        )

    async def _enter(self, command: Entry) -> None:
        async with self._limiter.entry(command):
            upload = None
            if isinstance(command, CreateRoom):
                upload = await self._decks.read(command, command.game)
            self._membership = await joining.enter(self._node, self._peer, command, upload)
