"""Starting a game, and changing to another."""

from msgspec import Raw, msgpack
from msgspec.structs import replace

from tapage_protocol.v1.commands import ChangeGame, StartGame
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.events import GameChanged, GameStarted
from tapage_protocol.v1.room import Settings
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.errors import Objection
from tapage_server.engine.play import Play
from tapage_server.engine.scene import Moment
from tapage_server.registry import game_named
from tapage_server.rooms import deck, results, settings
from tapage_server.rooms.room import AnyRoom, SavedGame, rules, scene, seated, step

SAME_GAME = Objection(Reason.SAME_GAME, "The room already plays this game: use `configure`.")


def line(room: AnyRoom) -> list[PlayerId]:
    """Who gets a place first: viewers chosen from the queue, whoever has played least, bots."""
    present = [member for member in seated(room) if not member.away]
    present.sort(
        key=lambda member: (member.bot, member.idle, not member.owed_game, -member.sat_out)
    )
    return [member.id for member in present]


def places(room: AnyRoom) -> int:
    return min(rules(room).max_players, int(room.settings.capacity))


def next_players(room: AnyRoom) -> list[PlayerId]:
    """Who a new game is dealt to."""
    return line(room)[: places(room)]


def start(room: AnyRoom, command: StartGame, moment: Moment) -> AnyRoom:
    players, previous = next_players(room), _previous_play(room)
    members = tuple(
        replace(m, playing=True, owed_game=False)
        if m.id in players
        else replace(m, playing=False, sat_out=m.sat_out + (m.name is not None and not m.away))
        for m in room.members
        if not m.left
    )
    saved = {name: game for name, game in room.saved_games.items() if name != room.game}
    room = deck.forget_notes(
        replace(
            room, members=members, saved_games=saved, never_played_or_watched=False, kick_votes={}
        )
    )
    moment.tell(GameStarted())
    play = rules(room).start(previous, command, scene(room, moment))
    # Steps go on rising from game to game, so that a late command never lands in the next one.
    return replace(room, play=replace(play, step=step(room) + 1), record=results.new_record(moment))


def change(room: AnyRoom, command: ChangeGame, moment: Moment) -> AnyRoom:
    game = game_named(command.game)
    if command.game == room.game:
        raise SAME_GAME.refused()
    ours, theirs = settings.chosen_by_host(room), room.saved_games.get(command.game)
    # A game that is new to the room is played in the same mode and language.
    common = {key: value for key, value in ours.items() if key in Settings.__struct_fields__}
    earlier = theirs.chosen if theirs else common
    earlier = {key: value for key, value in earlier.items() if key != "capacity"}
    if "capacity" in ours:  # It belongs to the room, whatever its game.
        earlier["capacity"] = max(ours["capacity"], game.min_players)
    chosen = (command.defaults or {}) | earlier | (command.settings or {})
    saved = SavedGame(ours, room.deck, Raw(msgpack.encode(_previous_play(room))))
    moment.tell(GameChanged(command.game))
    moment.deck = None
    return replace(
        room,
        game=command.game,
        settings=settings.resolve(game, chosen),
        chosen=tuple(chosen),
        deck=theirs.deck if theirs else None,
        saved_games={**room.saved_games, room.game: saved},
        play=None,
        bot_moves={},
        lobby_step=step(room) + 1,
        members=tuple(replace(m, playing=False) for m in room.members if not m.left),
    )


def _previous_play(room: AnyRoom) -> Play | None:
    """The last game of this kind, even if the room has played another since."""
    play: Play | None = room.play
    if play is None and (saved := room.saved_games.get(room.game)):
        play = msgpack.decode(saved.play, type=rules(room).state | None)
    return play
