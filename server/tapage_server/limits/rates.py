"""The rate limits of a server, made from its settings."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from tapage_server.config import Config
from tapage_server.limits.buckets import Bucket, Buckets, Rate
from tapage_server.limits.failed_joins import FailedJoinLimiter
from tapage_server.limits.load_shedder import LoadShedder


class Rates:
    def __init__(self, config: Config, clock: Callable[[], float] = monotonic) -> None:
        def rate(setting: str, seconds: int, burst: int, what: str) -> Rate:
            count = config.limit(setting)
            per_second = 1e12 if config.no_rate_limits else count / seconds
            return Rate(per_second, burst, setting, f"The limit is {count} {what}", clock)

        def per_minute(setting: str, what: str) -> Buckets[Bucket]:
            return Buckets(partial(Bucket, rate(setting, 60, config.limit(setting), what)))

        self.commands = rate("commands_per_second", 1, config.command_burst, "commands a second")
        self.load_shedder = LoadShedder(config.max_busy_ms)
        self.viewers_load_shedder = LoadShedder(config.max_busy_ms)
        """Viewers are counted apart, so that no crowd gets a player's command refused."""
        self.requests = Buckets(partial(Bucket, self.commands))
        """By room key, over HTTP, where there is no connection to count by."""
        api = config.api_requests_per_second
        self.api = Bucket(rate("api_requests_per_second", 1, 5 * api, "API requests a second"))
        self.rooms = per_minute("rooms_per_minute", "new rooms or decks a minute")
        self.failures = per_minute("failed_joins_per_minute", "wrong codes or passwords a minute")
        self.failed_joins = FailedJoinLimiter(self.failures)
