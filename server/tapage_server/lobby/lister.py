"""Keeping a room's place in the index of public tables true to the room."""

from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services


class Lister(Follower):
    def __init__(self, live: LiveRoom, services: Services) -> None:
        self._live, self._services = live, services
