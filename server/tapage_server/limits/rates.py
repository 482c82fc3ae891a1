"""The rate limits of a server, made from its settings."""

from collections.abc import Callable
from time import monotonic

from tapage_server.config import Config
from tapage_server.limits.buckets import Bucket, Buckets, Rate
from tapage_server.limits.failed_joins import GuessLimiter
from tapage_server.limits.load_shedder import LoadShedder


class Rates:
    def __init__(self, config: Config, clock: Callable[[], float] = monotonic) -> None:
        def rate(setting: str, seconds: int, burst: int, what: str) -> Rate:
            count = config.limit(setting)
            per_second = 1e12 if config.no_rate_limits else count / seconds
            return Rate(per_second, burst, setting, f"The limit is {count} {what}", clock)

        rooms, failures = config.limit("rooms_per_minute"), config.limit("failed_joins_per_minute")
        self.commands = rate("commands_per_second", 1, config.command_burst, "commands a second")
        self.load_shedder = LoadShedder(config.max_busy_ms)
        self.viewers_load_shedder = LoadShedder(config.max_busy_ms)
        """Viewers are counted apart, so that no crowd gets a player's command refused."""
        self.requests = Buckets(self.commands)
        """By room key, over HTTP, where there is no connection to count by."""
        api = config.api_requests_per_second
        self.api = Bucket(rate("api_requests_per_second", 1, 5 * api, "API requests a second"))
        self.rooms = Buckets(rate("rooms_per_minute", 60, rooms, "new rooms or decks a minute"))
        self.failures = Buckets(
            rate("failed_joins_per_minute", 60, failures, "wrong codes or passwords a minute")
        )
        self.guesses = GuessLimiter(self.failures)
