"""What follows each live room for its audience."""

from tapage_server.audience.guess_along.guessing import Guessing
from tapage_server.audience.pulse import Pulses
from tapage_server.audience.votes import Voting
from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services


def followers_of(live: LiveRoom, services: Services) -> list[Follower]:
    pulses = Pulses(live, services)
    return [pulses, Voting(live, services, pulses), Guessing(live, services)]
