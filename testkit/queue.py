"""A streamer's room on a stage, with its queue open, and the viewers who join it."""

from itertools import count

from tapage_server.rooms.viewer_seats import OFFER_MS


def last(actor, kind):
    return next((frame for frame in reversed(actor.frames) if frame["type"] == kind), None)


def place(viewer):
    return last(viewer, "queue_place")["place"]


def offer(viewer):
    return last(viewer, "seat_offer")


class Stream:
    @classmethod
    async def open(cls, stage, players=1, game="poing", **settings):
        return await cls.of(stage, await stage.seat(players, game, **settings))

    @classmethod
    async def of(cls, stage, players):
        self = cls()
        self.stage, self._numbers = stage, count(1)
        self.players, self.host = players, players[0]
        self.key = (await self.host.do("create_key", scope="audience"))["key"]
        await self.host.do("open_queue", open=True)
        return self

    async def watch(self, secret, address=None, key=None, node=None):
        """By default each has an address of their own, and they are dealt round the nodes."""
        number = next(self._numbers)
        viewer = self.stage.actor(number if node is None else node)
        viewer.address = address or f"192.0.2.{number}"
        await viewer.do("watch_room", key=key or self.key, secret=f"the secret of {secret}")
        return viewer

    async def queue(self, *names, **how):
        viewers = [await self.watch(name, **how) for name in names]
        for viewer, name in zip(viewers, names, strict=True):
            await viewer.do("join_queue", name=name)
        await self.stage.settle()
        return viewers

    async def seat(self, **fields):
        await self.host.do("seat_from_queue", **fields)
        await self.stage.settle()

    async def take(self, viewer, **fields):
        seated = self.stage.actor(next(self._numbers))
        seated.address = viewer.address
        await seated.do("rejoin_room", token=offer(viewer)["token"], **fields)
        return seated

    async def bring(self, *names):
        """Their connections as viewers, then as players."""
        viewers = await self.queue(*names)
        await self.seat(count=len(names))
        return viewers, [await self.take(viewer) for viewer in viewers]

    async def play(self):
        """Start a game and stop it. Returns who was dealt in."""
        await self.host.do("start_game")
        dealt = [one["name"] for one in self.host.view["players"] if not one["waiting"]]
        await self.host.do("end_game")
        return dealt

    async def let_offers_run_out(self):
        await self.stage.wait(OFFER_MS)

    @property
    def from_queue(self):
        return [p["name"] for p in self.host.view["players"] if p["from_queue"] and not p["left"]]
