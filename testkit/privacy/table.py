"""One open room: its connections, and the commands that the ledger must know of."""

import secrets

from websockets.exceptions import ConnectionClosed

from testkit.backend import ticket
from testkit.bare import Bare
from testkit.privacy.ledger import Game, Room, Seat
from testkit.waiting import until

SCOPES = ("overlay", "spoiler", "audience", "chat", "moderator")


class Viewer(Bare):
    """A connection that comes back after its server is killed."""

    def __init__(self, deployment, kind):
        super().__init__()
        self.deployment, self.kind = deployment, kind
        self.socket = None

    async def enter(self, command, **fields):
        self.hang_up()
        await self.open(self.deployment.any_node().url)
        reply = await self.send(command, **fields)
        self.way_back = ("rejoin_room", {"token": self.token}) if self.token else (command, fields)
        return reply

    async def come_back(self, after_seq):
        command, fields = self.way_back
        welcome = await self.enter(command, **fields | {"after_seq": after_seq})
        assert welcome["type"] == "welcome", welcome
        return welcome

    async def send(self, command, **fields):
        fields["id"] = secrets.token_hex(8)

        async def answered():
            try:
                reply = await self.ask(command, **fields)
            except ConnectionClosed:
                await self.come_back(self.seq)
                return None
            return reply.get("code") != "unavailable" and reply

        return await until(answered)

    async def reach(self, seq):
        while self.seq < seq:
            try:
                await self.next()
            except ConnectionClosed:
                await self.come_back(self.seq)

    def hang_up(self):
        if self.socket:
            self.socket.transport.abort()


class Table:
    def __init__(self, deployment, ledger):
        self.deployment, self.ledger = deployment, ledger
        self.host = self.viewer("host")
        self.players = {}
        """The connection of each seat that has one."""
        self.game_changed_at = 0
        self.hidden_ids = {}

    async def open(self, game):
        await self.host.enter("create_room", game=game, secret=secrets.token_hex(16))
        self.room = Room([self.view["code"]])
        self.ledger.rooms.append(self.room)
        self.keys = {scope: (await self.do("create_key", scope=scope))["key"] for scope in SCOPES}
        self.watchers = [self.viewer(scope) for scope in ("overlay", "spoiler", "moderator")]
        for watcher in self.watchers:
            await watcher.enter("watch_room", key=self.keys[watcher.kind], follows_appends=True)
        return self

    def viewer(self, kind):
        viewer = Viewer(self.deployment, kind)
        self.deployment.callback(viewer.hang_up)
        return viewer

    @property
    def viewers(self):
        return [self.host, *self.watchers, *self.players.values()]

    @property
    def view(self):
        return self.host.view

    @property
    def code(self):
        return self.room.codes[-1]

    @property
    def in_game(self):
        return self.view["status"] in ("playing", "paused")

    async def do(self, command, **fields):
        reply = await self.host.send(command, **fields)
        assert reply["type"] == "ack", (command, fields, reply)
        return reply

    async def catch_up(self):
        seq = (await self.do("mark_active"))["seq"]
        for viewer in self.viewers:
            await viewer.reach(seq)
        known = {game.result for game in self.room.games}
        if (result := self.view["result"]) and result["id"] not in known:
            self.room.games[-1].result = result["id"]

    async def seat(self, person):
        """Their seat, or None if the room is full."""
        player = self.viewer("player")
        avatar = f"https://pictures.example/{person.avatar}.png"
        reply = await player.enter(
            "join_room", ticket=ticket(self.code, person.user, person.name, avatar=avatar)
        )
        if reply.get("code") == "room_full":
            return player.hang_up()
        assert reply["type"] == "welcome", reply
        seat = self.room.seats.setdefault(player.you, Seat(player.you, person))
        assert not seat.erased_at, "An erased seat was given back."
        self.players[seat] = player
        await self.catch_up()
        return seat

    def drop(self, seat):
        seat.given_up = True
        self.players.pop(seat).hang_up()

    async def hide(self, word):
        before = [hidden["id"] for hidden in self.view["moderation"]["hidden"]]
        await self.do("hide_text", text=word)
        self.room.hidden[word] = self.ledger.tick()
        for hidden in self.view["moderation"]["hidden"]:
            if hidden["id"] not in before:
                self.hidden_ids[word] = hidden["id"]

    async def start(self, settings):
        await self.do("configure", settings=settings)
        self.room.games.append(Game(self.ledger.forbidden(self.room, "webhook")))
        await self.do("start_game")
        await self.catch_up()

    async def end(self):
        """A bot may have ended the game first."""
        reply = await self.host.send("end_game")
        assert reply["type"] == "ack" or reply["reason"] == "no_game", reply
