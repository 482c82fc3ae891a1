"""The commands of the host and the creator: who may send each, when, and what it does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from tapage_protocol.v1.commands import (
    AddBot,
    ApproveAired,
    ApproveText,
    ChangeGame,
    CloseRoom,
    Configure,
    CreateKey,
    DeleteRecap,
    EndGame,
    HideText,
    KickPlayer,
    ListRoom,
    LockRoom,
    Moderate,
    OpenQueue,
    PauseGame,
    ReissueSeat,
    ResumeGame,
    RevokeKey,
    RotateCode,
    SeatFromQueue,
    StartGame,
    TakeSeat,
    TransferHost,
    UnhideText,
)
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import SettingsChanged
from tapage_protocol.v1.message import Command
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.bots import BUILTIN_ONLY
from tapage_server.engine.errors import Objection
from tapage_server.engine.play import finish
from tapage_server.engine.scene import MODERATOR, OPERATOR, Moment
from tapage_server.moderation import stand_in
from tapage_server.moderation.commands import (
    approve,
    approve_aired,
    can_approve_aired,
    can_hide,
    can_unhide,
    hide,
    moderate,
    unhide,
)
from tapage_server.moderation.stand_in import guarded, protecting
from tapage_server.rooms import (
    codes,
    deck,
    departures,
    games,
    handover,
    keys,
    presence,
    public_table,
    results,
    seats,
    settings,
    viewer_seats,
)
from tapage_server.rooms.room import (
    AnyRoom,
    Member,
    current_play,
    find,
    rules,
    seated,
)

NOT_HOST = Objection(Reason.NOT_HOST, "Only the host may do that.")
NOT_CREATOR = Objection(Reason.NOT_CREATOR, "Only the room's creator may do that.")
GAME_IN_PROGRESS = Objection(Reason.GAME_IN_PROGRESS, "That must wait until the game is over.")
NO_GAME = Objection(Reason.NO_GAME, "No game is in progress.")
ALREADY_PAUSED = Objection(Reason.PAUSED, "The game is paused.")
NOT_PAUSED = Objection(Reason.NOT_PAUSED, "The host hasn't paused the game.")
NOBODY_ELSE = Objection(Reason.NOBODY_ELSE, "There is nobody in the room to do that to.")
BOTS_NEED_BUILTIN = Objection(Reason.BOTS_NEED_BUILTIN_DECK, BUILTIN_ONLY)
NO_BOTS = Objection(Reason.NO_BOTS, "This game has no bots.")
NO_SEAT = Objection(Reason.NO_SEAT, "Every seat is taken.")
CANNOT_KICK = Objection(
    Reason.BAD_TARGET,
    "`player` must be in the room, and not its host, nor its creator unless away. "
    "With `ban`, it may also be someone whom the room remembers, other than its creator.",
)
NOT_VACANT = Objection(
    Reason.BAD_TARGET, "The seat must be disconnected, or have been left during this game."
)
ALREADY_SEATED = Objection(Reason.ALREADY_SEATED, "You already have a seat.")
CANNOT_HOST = Objection(
    Reason.BAD_TARGET,
    "`player` must be another person in the room, and neither away nor from the queue.",
)


class HostCommand(NamedTuple):
    roles: tuple[str, ...]
    condition: Callable[[AnyRoom], Objection | None]
    apply: Callable[[AnyRoom, Any, Moment], AnyRoom]

    def objection(self, room: AnyRoom, player: str) -> Objection | None:
        """Why this member can't use it now. It decides both `actions` and `not_allowed`."""
        if player in self.senders(room):
            return self.condition(room)
        return NOT_HOST if "host" in self.roles else NOT_CREATOR

    def senders(self, room: AnyRoom) -> list[str | None]:
        holders = {"host": room.host, "creator": room.creator}
        return [holders.get(role, role) for role in self.roles]


HOSTS = ("host", MODERATOR, OPERATOR)
CREATORS = ("creator", OPERATOR)
EITHER = (*HOSTS, "creator")
SEAT_GIVERS = ("host", OPERATOR)
"""Not a moderator, to whom a seat would show the code and the cards."""


def _always(room: AnyRoom) -> Objection | None:
    return None


def _between_games(room: AnyRoom) -> Objection | None:
    return GAME_IN_PROGRESS if current_play(room) else None


def _in_game(room: AnyRoom) -> Objection | None:
    return None if current_play(room) else NO_GAME


def _can_start(room: AnyRoom) -> Objection | None:
    if objection := _between_games(room):
        return objection
    if sum(not member.away for member in seated(room)) < (least := rules(room).min_players):
        return Objection(Reason.NOT_ENOUGH_PLAYERS, f"This game needs at least {least} players.")
    players = games.next_players(room)
    if not any(member.bot and member.id in players for member in room.members):
        return None
    return _bots_can_play(room)


def _bots_can_play(room: AnyRoom) -> Objection | None:
    if rules(room).bot is None:
        return NO_BOTS
    return BOTS_NEED_BUILTIN if room.deck else rules(room).bot_objection(room.settings)


def _has_free_seat(room: AnyRoom) -> Objection | None:
    return None if seats.has_free_seat(room) else NO_SEAT


def _can_take_seat(room: AnyRoom) -> Objection | None:
    return ALREADY_SEATED if _creator(room).name is not None else _has_free_seat(room)


def _creator(room: AnyRoom) -> Member:
    return next(member for member in room.members if member.id == room.creator)


def _can_add_bot(room: AnyRoom) -> Objection | None:
    if objection := _bots_can_play(room):
        return objection
    return None if _for_a_bot(room) else _has_free_place(room)


def _has_free_place(room: AnyRoom) -> Objection | None:
    """A bot would never leave the bench."""
    return None if len(games.line(room)) < games.places(room) else NO_SEAT


def _for_a_bot(room: AnyRoom) -> list[Member]:
    return [seat for seat in handover.vacant(room) if seat.left or not seat.bot]


def _can_seat_viewers(room: AnyRoom) -> Objection | None:
    return _between_games(room) or viewer_seats.can_seat(room)


def _can_pause(room: AnyRoom) -> Objection | None:
    if room.listed:  # It would keep every newcomer waiting.
        return public_table.PUBLIC_TABLE
    return ALREADY_PAUSED if room.pause else _in_game(room)


def _can_resume(room: AnyRoom) -> Objection | None:
    return None if room.pause and room.pause.by == "host" else NOT_PAUSED


def _kickable(room: AnyRoom) -> list[Member]:
    return [m for m in seated(room) if m.id != room.host and (m.away or m.id != room.creator)]


def _gone(room: AnyRoom) -> set[PlayerId]:
    """Those who can no longer be removed, but can still be banned."""
    remembered = {id_ for one in departures.bannable(room) for id_ in one.ids}
    return remembered - {member.id for member in room.members if not member.left}


def _can_kick(room: AnyRoom) -> Objection | None:
    return None if _kickable(room) or _gone(room) else NOBODY_ELSE


def _heirs(room: AnyRoom) -> list[Member]:
    """A viewer who hosted could give themselves a friend's seat, and with it the code."""
    others = (member for member in room.members if member.id != room.host)
    return [m for m in others if not (m.left or m.away or m.bot or m.from_queue)]


def _any(targets: Callable[[AnyRoom], list[Member]]) -> Callable[[AnyRoom], Objection | None]:
    return lambda room: None if targets(room) else NOBODY_ELSE


def _pick(targets: list[Member], player: PlayerId, otherwise: Objection) -> Member:
    for member in targets:
        if member.id == player:
            return member
    raise otherwise.refused()


def _configure(room: AnyRoom, command: Configure, moment: Moment) -> AnyRoom:
    chosen = settings.chosen_by_host(room) | (command.settings or {})
    room = replace(room, settings=settings.resolve(rules(room), chosen), chosen=tuple(chosen))
    moment.tell(SettingsChanged())
    return deck.choose(room, command.deck, moment)


def _configure_as_stand_in(room: AnyRoom, command: Configure, moment: Moment) -> AnyRoom:
    """No card is ever held, so a deck of their own would put any text on air."""
    if moment.upload and moment.upload.name is None and (objection := stand_in.can_air(room)):
        raise objection.refused()
    return _configure(room, command, moment)


def _add_bot(room: AnyRoom, command: AddBot, moment: Moment) -> AnyRoom:
    if command.seat is not None:
        seat = _pick(_for_a_bot(room), command.seat, NOT_VACANT)
        return handover.to_bot(room, seat, command.level, moment)
    if objection := _has_free_place(room):
        raise objection.refused()
    return seats.add_bot(room, moment, command.level)


def _reissue(room: AnyRoom, command: ReissueSeat, moment: Moment) -> AnyRoom:
    seat = _pick(handover.vacant(room), command.player, NOT_VACANT)
    if command.to is not None:
        return handover.give(room, seat, find(room, command.to), moment)
    return handover.reissue(room, seat, moment.token_hash, moment)


def _kick(room: AnyRoom, command: KickPlayer, moment: Moment) -> AnyRoom:
    if command.ban and command.player in _gone(room):
        return departures.ban(room, command.player)
    member = _pick(_kickable(room), command.player, CANNOT_KICK)
    if command.ban and member.id != room.creator:
        room = departures.ban(room, member.id)
    return seats.remove(room, member, moment, moment.authority)


def _expel(room: AnyRoom, command: KickPlayer, moment: Moment) -> AnyRoom:
    if command.ban and command.player in _gone(room):
        return departures.ban(room, command.player)
    member = _pick([m for m in room.members if not m.left], command.player, CANNOT_KICK)
    room = departures.ban(room, member.id) if command.ban else room
    return seats.expel(room, member, moment, "operator")


def _transfer(room: AnyRoom, command: TransferHost, moment: Moment) -> AnyRoom:
    return presence.make_host(room, _pick(_heirs(room), command.player, CANNOT_HOST).id, moment)


def _take_seat(room: AnyRoom, command: TakeSeat, moment: Moment) -> AnyRoom:
    return seats.take_seat(room, _creator(room), command.name, moment)


def _lock(room: AnyRoom, command: LockRoom, moment: Moment) -> AnyRoom:
    return replace(room, locked=command.locked)


def _pause(room: AnyRoom, command: PauseGame, moment: Moment) -> AnyRoom:
    return presence.pause(room, "host", moment)


def _resume(room: AnyRoom, command: ResumeGame, moment: Moment) -> AnyRoom:
    return presence.play_if_possible(room, moment)


def _end(room: AnyRoom, command: EndGame, moment: Moment) -> AnyRoom:
    assert room.play is not None
    return presence.with_play(room, finish(room.play, winners=()), moment)


def _rotate(room: AnyRoom, command: RotateCode, moment: Moment) -> AnyRoom:
    return replace(room, code=codes.draw(moment.random))


def _close(room: AnyRoom, command: CloseRoom, moment: Moment) -> AnyRoom:
    return replace(room, closed=True, close_reason=command.reason, closed_by=moment.authority)


# fmt: off
HOST_COMMANDS: dict[type[Command], HostCommand] = {
    StartGame:    HostCommand(HOSTS,        _can_start,               games.start),
    Configure:    HostCommand(HOSTS,        _between_games,           _configure),
    ChangeGame:   HostCommand(HOSTS,        _between_games,           games.change),
    AddBot:       HostCommand(HOSTS,        _can_add_bot,             _add_bot),
    ReissueSeat:  HostCommand(SEAT_GIVERS,  _any(handover.vacant),    _reissue),
    KickPlayer:   HostCommand(HOSTS,        _can_kick,                _kick),
    TransferHost: HostCommand(EITHER,       _any(_heirs),             _transfer),
    LockRoom:     HostCommand(HOSTS,        _always,                  _lock),
    ListRoom:     HostCommand(HOSTS,        public_table.can_list,    public_table.list_room),
    OpenQueue:    HostCommand(HOSTS,        viewer_seats.can_open,    viewer_seats.open_queue),
    SeatFromQueue: HostCommand(HOSTS,       _can_seat_viewers,        viewer_seats.seat),
    PauseGame:    HostCommand(HOSTS,        _can_pause,               _pause),
    ResumeGame:   HostCommand(HOSTS,        _can_resume,              _resume),
    EndGame:      HostCommand(HOSTS,        _in_game,                 _end),
    RotateCode:   HostCommand(HOSTS,        _always,                  _rotate),
    Moderate:     HostCommand(EITHER,       _always,                  protecting(moderate)),
    HideText:     HostCommand(EITHER,       can_hide,                 protecting(hide)),
    UnhideText:   HostCommand(EITHER,       can_unhide,               unhide),
    ApproveText:  HostCommand(EITHER,       _always,                  approve),
    ApproveAired: HostCommand(EITHER,       can_approve_aired,        approve_aired),
    DeleteRecap:  HostCommand(HOSTS,        results.can_delete_recap, results.delete_recap),
    TakeSeat:     HostCommand(("creator",), _can_take_seat,           _take_seat),
    CloseRoom:    HostCommand(CREATORS,     _always,                  _close),
    CreateKey:    HostCommand(CREATORS,     keys.can_create,          keys.create),
    RevokeKey:    HostCommand(CREATORS,     keys.can_revoke,          keys.revoke),
}

STAND_IN_COMMANDS: dict[type[Command], HostCommand] = HOST_COMMANDS | {
    Configure:    HostCommand(HOSTS, _between_games,             _configure_as_stand_in),
    Moderate:     HostCommand(HOSTS, _always,                    guarded(moderate)),
    HideText:     HostCommand(HOSTS, can_hide,                   guarded(hide)),
    UnhideText:   HostCommand(HOSTS, stand_in.can_unhide,        guarded(unhide)),
    ApproveText:  HostCommand(HOSTS, stand_in.can_air,           guarded(approve)),
    ApproveAired: HostCommand(HOSTS, stand_in.can_approve_aired, guarded(approve_aired)),
}
"""A host who isn't the creator can't loosen the creator's moderation."""
# fmt: on

OPERATOR_COMMANDS: dict[type[Command], HostCommand] = HOST_COMMANDS | {
    KickPlayer: HostCommand((OPERATOR,), _always, _expel)
}
"""The operator can also remove the host, and the creator."""


def commands_of(room: AnyRoom, sender: str) -> dict[type[Command], HostCommand]:
    if sender == OPERATOR:
        return OPERATOR_COMMANDS
    return HOST_COMMANDS if stand_in.is_trusted(room, sender) else STAND_IN_COMMANDS
