"""What follows each live room."""

from tapage_server.admin.reporting import Reporting
from tapage_server.audience.chat.relaying import Relaying
from tapage_server.audience.chat.sightings import Sightings
from tapage_server.audience.guess_along.guessing import Guessing
from tapage_server.audience.pulse import Pulses
from tapage_server.audience.queue.queueing import Queueing
from tapage_server.audience.votes import Voting
from tapage_server.lobby.lister import Lister
from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services


def followers_of(live: LiveRoom, services: Services) -> list[Follower]:
    pulses = Pulses(live, services)
    voting, guessing = Voting(live, services, pulses), Guessing(live, services)
    sightings = Sightings(live, services)
    relaying = Relaying(live, sightings, voting, guessing)
    audience = [pulses, voting, guessing, sightings, relaying]
    queueing = Queueing(live, services, pulses)
    listing = [Lister(live, services)] if services.site.public else []
    return [*audience, queueing, Reporting(live, services), *listing]
