"""A room of any game, played by name on a fake clock, with no event loop."""

from contextlib import contextmanager
from functools import cache
from itertools import count
from random import Random

import msgspec
import pytest

from tapage_protocol.v1.commands import Say
from tapage_server.engine.errors import Refused
from tapage_server.engine.scene import MODERATOR, OPERATOR, SPECTATOR, Moment, SiteRules
from tapage_server.moderation import recent_texts, text_ids
from tapage_server.registry import GAMES
from tapage_server.rooms import codes, commands, deadlines, seats, view
from tapage_server.rooms.room import ConnectionId, Room, find


class Table:
    """The first name creates the room and the others join it. A name of None is a spectator."""

    def __init__(self, game, names, *, seed=0, seated_host=True, site=None, **settings):
        self.site = site or SiteRules()
        self.now = 1_700_000_000_000
        self.random = Random(seed)
        self.seq = 0
        self.ids = {}
        self.addresses = {}
        self._links = {}
        self._connections = count()
        self._moments = []

        creator, *others = names
        newcomer = self._newcomer(creator)._replace(name=creator if seated_host else None)
        moment = self._moment()
        code = codes.draw(self.random)
        room = seats.create(game, settings, newcomer, moment, room_id="0" * 16, code=code)
        self._store(room, moment)
        self.ids[creator] = self.room.creator
        for name in others:
            self.join(name)

    def join(self, name, *, secret=None):
        newcomer, moment = self._newcomer(name, secret), self._moment()
        self._store(seats.join(self.room, newcomer, moment), moment)
        self.ids[name] = seats.holder(self.room, newcomer.token_hash).id

    def drop(self, *names):
        for name in names:
            moment = self._moment()
            room = seats.disconnect(self.room, self.ids[name], self._links[name], moment)
            self._store(room, moment)

    def rejoin(self, name):
        _, token_hash, link, *_ = self._newcomer(name)
        moment = self._moment()
        self._store(seats.rejoin(self.room, token_hash, link, moment), moment)
        self.ids[name] = seats.holder(self.room, token_hash).id

    def take_over(self, name):
        """Someone uses the new token of this player's seat."""
        link, moment = self._newcomer(name).link, self._moment()
        self._store(seats.rejoin(self.room, f"new {self.ids[name]}".encode(), link, moment), moment)

    def send(self, name, command):
        """The command's `Decision`. A refusal is raised."""
        member, moment = self._sender(name), self._moment()
        if type(command) is not Say:
            self._store(commands.notice_activity(self.room, member, moment), moment)
        member, moment = self._sender(name), self._moment()
        moment.token_hash = f"new {getattr(command, 'player', '')}".encode()
        decision = commands.decide(self.room, self.seq, member, command, moment)
        self._store(decision.room, moment)
        return decision

    def wait(self, ms):
        """Let time pass, firing each deadline at its own instant."""
        end = self.now + ms
        while (due := deadlines.next_deadline(self.room)) is not None and due <= end:
            self.jump(due - self.now)
        self.now = end

    def jump(self, ms):
        """Let time pass with nobody watching the deadlines, as in an outage."""
        self.now += ms
        self._store(self.room, self._moment())

    def wait_for_deadline(self):
        self.wait(self.view().deadline - self.now)

    def view(self, name=None):
        return view.view_for(self.room, self._viewer(name))

    def events(self, name=None):
        """All the events so far, as this viewer got them."""
        viewer = self._viewer(name)
        return [
            event
            for moment in self._moments
            for event in view.events_for(
                self.room, viewer, tuple(moment.events), moment.secrets, moment.now
            )
        ]

    def seen(self, field, name=None):
        """A field of the view as plain data, with names for ids."""
        return self.named(getattr(self.view(name), field))

    def told(self, kind, name=None):
        """The fields of each event of one type, with names for ids."""
        events = self.named([event for event in self.events(name) if event.type == kind])
        return [{key: value for key, value in event.items() if key != "type"} for event in events]

    def players(self, flag):
        """The names of the players who are `away`, `left`, `waiting` and so on."""
        return [player.name for player in self.view().players if getattr(player, flag)]

    def tokens(self):
        """The tokens of those who have any."""
        return {player.name: player.tokens for player in self.view().players if player.tokens}

    def named(self, value):
        if isinstance(value, msgspec.Struct):
            return self.named(msgspec.to_builtins(value))
        if isinstance(value, dict):
            return {self.named(key): self.named(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.named(item) for item in value]
        return next((name for name, player in self.ids.items() if player == value), value)

    def _sender(self, name):
        if name in (MODERATOR, OPERATOR):
            return commands.outsider(name)
        return find(self.room, self.ids[name])

    def _viewer(self, name):
        return SPECTATOR if name is None else self.ids[name]

    def _moment(self):
        return Moment(self.now, self.random, site=self.site)

    def _newcomer(self, name, secret=None):
        self._links[name] = ConnectionId("node", next(self._connections))
        address = self.addresses.get(name, f"at {name}".encode()) if self.site.public else b""
        return seats.Newcomer(name, (secret or name).encode(), self._links[name], address=address)

    def _store(self, room, moment):
        """As the runtime does: fire what is due in the same moment, and keep only the bytes."""
        room = deadlines.fire_due(room, moment)
        if room is getattr(self, "room", None):
            return
        before = getattr(self, "room", room)
        room = text_ids.pin_hash_key(before, recent_texts.note(before, room, moment))
        self.room = _decoder(room.game).decode(msgspec.msgpack.encode(room))
        assert self.room == room, "The room doesn't survive being stored."
        self.seq += 1
        self._moments.append(moment)


@contextmanager
def refused(why):
    """Expect a refusal with this `reason`, or this `code`."""
    with pytest.raises(Refused) as caught:
        yield caught
    assert why in (caught.value.reason, caught.value.code)


@cache
def _decoder(game):
    return msgspec.msgpack.Decoder(Room[GAMES[game].protocol.settings, GAMES[game].state])
