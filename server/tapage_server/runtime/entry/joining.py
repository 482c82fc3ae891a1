"""The five ways into a room, each ending in a `welcome`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from tapage_protocol.v1.commands import (
    CreateRoom,
    Entry,
    JoinRoom,
    QuickPlay,
    RejoinRoom,
    WatchRoom,
)
from tapage_protocol.v1.errors import Reason
from tapage_server.admin.policy import BANNED
from tapage_server.audience.viewer_line import Arrival
from tapage_server.engine.errors import Refused, no_such_room
from tapage_server.engine.scene import AUDIENCE, Moment, UploadedDeck, Viewer
from tapage_server.lobby.quick_play import SeatSearch
from tapage_server.results.journal import RoomRef
from tapage_server.rooms import codes, keys, seats, tokens
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.broadcast.subscriber import Peer, Subscriber, gone, voter_of
from tapage_server.runtime.entry import farewells, passwords
from tapage_server.runtime.entry.creation import created
from tapage_server.runtime.entry.welcomes import Welcomes
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.node import Node
from tapage_server.runtime.upkeep.registration import room_with_code
from tapage_server.store.contract import StoreUnavailable


class Membership(NamedTuple):
    room: LiveRoom
    subscriber: Subscriber


async def enter(
    node: Node,
    peer: Peer,
    command: Entry,
    upload: UploadedDeck | None = None,
    check_opening: Callable[[], None] = lambda: None,
) -> Membership:
    """Send the peer its `welcome`, or raise Refused.

    `check_opening` is called before `quick_play` opens a table, and may refuse.
    """
    policy = node.services.policy
    # A crowd of spectators relies on the periodic check, so as not to read the store once each.
    if node.services.api_key and not isinstance(command, WatchRoom):
        await policy.refresh()
    if policy.is_banned(peer.address):
        raise BANNED.refused()
    membership = await _enter(node, peer, command, upload, check_opening)
    if policy.announcement.text:
        peer.write(peer.pack(policy.notice))
    if node.services.api_key and membership.subscriber.credential is None:
        with suppress(StoreUnavailable):
            await policy.note_address(
                membership.room.id, membership.subscriber.viewer, peer.address
            )
    return membership


async def _enter(
    node: Node,
    peer: Peer,
    command: Entry,
    upload: UploadedDeck | None,
    check_opening: Callable[[], None],
) -> Membership:
    match command:
        case CreateRoom():
            owner = node.services.addresses.hash(peer.address)
            async with created(node, peer.link, command, upload, owner) as (live, token, _):
                return await _welcome(live, peer, command, token=token)
        case JoinRoom(ticket=None):
            return await _join(node, peer, command)
        case JoinRoom():
            return await _join_by_ticket(node, peer, command)
        case QuickPlay():
            return await SeatSearch(
                node,
                peer,
                command,
                check_opening,
                lambda live, token: _welcome(live, peer, command, token=token),
            ).run()
        case WatchRoom():
            return await _watch(node, peer, command)
        case RejoinRoom():
            return await _rejoin(node, peer, command)


async def _join(node: Node, peer: Peer, command: JoinRoom) -> Membership:
    if command.code is None or command.name is None:
        missing = "code" if command.code is None else "name"
        message = f"Bad `join_room`: it needs `{missing}`, unless it has a `ticket`."
        raise Refused("bad_message", message, Reason.BAD_FIELD)
    code, room_id = await look_up(node, command.code)
    token = tokens.new_token(room_id, node.services.random, command.secret)
    address = node.services.seat_address(node.services.addresses.hash(peer.address))
    newcomer = seats.Newcomer(command.name, tokens.hash_token(token), peer.link, address=address)
    with node.hold(room_id) as live:
        await _check_access(live, code, command.password)
        async with live.queue:
            await live.apply(lambda room, at: seats.join(with_code(room, code), newcomer, at))
            return await _welcome(live, peer, command, token=token)


async def _join_by_ticket(node: Node, peer: Peer, command: JoinRoom) -> Membership:
    tickets = node.services.tickets
    claims = tickets.verify(command.ticket or "")
    if node.services.policy.is_banned(peer.address, claims.sub):
        raise BANNED.refused()
    code, room_id = await look_up(node, claims.room)
    note = partial(node.services.archive.note_seat, claims.sub, node.services.journal_ttl_ms)
    token = tickets.token_of(claims.sub, room_id)
    address = node.services.seat_address(node.services.addresses.hash(peer.address))
    newcomer = seats.Newcomer(
        claims.name, tokens.hash_token(token), peer.link, claims.sub, claims.avatar, address=address
    )

    def join(room: AnyRoom, moment: Moment) -> AnyRoom:
        return seats.join_by_ticket(with_code(room, code), newcomer, tickets.name_length, moment)

    with node.hold(room_id) as live:
        async with live.queue:
            await live.refresh()
            # Before, in case this node dies, and after, in case an erasure has just dropped that.
            await note(room := RoomRef.of(live.replica.room), "")
            await live.apply(join)
            if member := seats.holder(live.replica.room, newcomer.token_hash):
                await note(room, member.id)
            return await _welcome(live, peer, command, token=token)


async def _watch(node: Node, peer: Peer, command: WatchRoom) -> Membership:
    reads, arrival = (
        node.viewer_reads,
        Arrival(peer, command.key, command.after_seq, command.delay_ms),
    )
    if command.key is not None and command.code is None:
        with opened_by(node, command.key, keys.unknown_key) as live:
            welcomes = await reads.rooms.wait(live.id, arrival)
            return _admit_spectator(welcomes, peer, command, command.key)
    if command.code is None or command.key is not None:
        raise Refused("bad_message", "Give either `code` or `key`.", Reason.CODE_OR_KEY)
    code = _parse_code(command.code)
    if (room_id := await reads.codes.wait(code, arrival)) is None:
        raise no_such_room()
    with node.hold(room_id) as live:
        welcomes = await reads.rooms.wait(room_id, arrival)
        if expected := with_code(live.replica.room, code).password_hash:
            await passwords.check_password(command.password, expected)
            welcomes = await reads.rooms.wait(room_id, arrival)  # That turn may be over.
        return _admit_spectator(welcomes, peer, command, code)


def _admit_spectator(
    welcomes: Welcomes, peer: Peer, command: WatchRoom, credential: str
) -> Membership:
    viewer = viewer_by(welcomes.live.replica.room, credential)
    secret = command.secret if viewer == AUDIENCE else None
    subscriber = Subscriber(
        peer,
        viewer,
        credential,
        voter=voter_of(command.secret, peer.link),
        queue_token=tokens.derived_token(welcomes.live.id, secret) if secret else "",
        follows_appends=command.follows_appends,
    )
    welcomes.admit(subscriber, command.id, command.after_seq)
    return Membership(welcomes.live, subscriber)


async def _rejoin(node: Node, peer: Peer, command: RejoinRoom) -> Membership:
    token_hash = tokens.hash_token(command.token)

    def take_seat(room: AnyRoom, moment: Moment) -> AnyRoom:
        if peer.gone:  # Its client may be back already, on a connection that this would replace.
            raise gone()
        member = seats.holder(room, token_hash)
        if member and node.services.policy.is_banned(peer.address, member.user):
            raise BANNED.refused()
        return seats.rejoin(room, token_hash, peer.link, moment)

    def is_creator(room: AnyRoom) -> bool:
        member = seats.holder(room, token_hash)
        return member is not None and member.id == room.creator

    try:
        with opened_by(node, command.token, seats.unknown_token) as live:
            async with live.queue:
                await live.apply(take_seat, even_if_stuck=is_creator)
                return await _welcome(live, peer, command, token=command.token)
    except Refused as refusal:
        room_id = tokens.room_of(command.token)
        if refusal.code == "bad_token" and room_id and not refusal.farewell:
            refusal.farewell = await farewells.read(node.services, room_id, token_hash)
        raise


@contextmanager
def opened_by(node: Node, secret: str, unknown: Callable[[], Refused]) -> Iterator[LiveRoom]:
    """Hold the room of a token or a key. A wrong one doesn't learn whether that room exists."""
    room_id = tokens.room_of(secret)
    if room_id is None:
        raise unknown()
    try:
        with node.hold(room_id) as live:
            yield live
    except Refused as refusal:
        raise unknown() if refusal.code == "room_not_found" else refusal from None


async def look_up(node: Node, typed: str) -> tuple[str, str]:
    """A code as it is written, and the id of its room."""
    code = _parse_code(typed)
    room_id = await room_with_code(node.services.store, code)
    if room_id is None:
        raise no_such_room()
    return code, room_id


def _parse_code(typed: str) -> str:
    code = codes.parse(typed)
    if code is None:
        message = f"No room has this code: a code is {codes.LENGTH} consonants."
        raise Refused("room_not_found", message, Reason.MALFORMED_CODE)
    return code


async def _check_access(live: LiveRoom, code: str, password: str | None) -> None:
    async with live.queue:
        await live.refresh()
        room = with_code(live.replica.room, code)
    # Out of the queue, since hashing is slow on purpose and the game must not wait for it.
    await passwords.check_password(password, room.password_hash)


def with_code(room: AnyRoom, code: str) -> AnyRoom:
    """A code can still point to a room that has closed, or that has a new one."""
    if room.closed or room.code != code:
        raise no_such_room()
    return room


def viewer_by(room: AnyRoom, credential: str) -> Viewer:
    viewer = keys.admits(room, credential)
    if viewer is None or room.closed:
        raise no_such_room()
    return viewer


async def _welcome(live: LiveRoom, peer: Peer, command: Entry, *, token: str) -> Membership:
    after_seq: int | None = getattr(command, "after_seq", None)
    try:
        history = () if after_seq is None else await live.refresh(after_seq + 1)
        # That read may have brought news, so the seat is checked against the very state shown.
        subscriber = _seated(live.replica.room, peer, token, command.follows_appends)
        Welcomes(live, history).admit(subscriber, command.id, after_seq)
    except Exception:
        live.reconciliation.request()  # The seat is stored as connected, and it isn't.
        raise
    return Membership(live, subscriber)


def _seated(room: AnyRoom, peer: Peer, token: str, follows_appends: bool) -> Subscriber:
    member = seats.holder(room, tokens.hash_token(token))
    if member is None or room.closed:
        raise seats.unknown_token()
    if member.link != peer.link:
        message = "Another connection has just taken this seat."
        raise Refused("unavailable", message, Reason.REPLACED)
    return Subscriber(peer, member.id, token=token, follows_appends=follows_appends)
