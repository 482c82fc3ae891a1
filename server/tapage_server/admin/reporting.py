"""Taking a `report` from someone in a room."""

from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services


class Reporting(Follower):
    def __init__(self, live: LiveRoom, services: Services) -> None:
        self._live, self._services = live, services
