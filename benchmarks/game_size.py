"""`python -m benchmarks.game_size`: the Redis memory that a room and a finished game take."""

import subprocess
import sys

import redis

from testkit.process import ServerProcess
from testkit.redis import RedisServer

LOAD = ("--rooms=10", "--players=6", "--speed=100", "--seconds=40")


def measure(game: str) -> None:
    with RedisServer() as stored, redis.Redis.from_url(stored.url) as admin:
        with ServerProcess("--redis", stored.url, "--no-rate-limits") as node:
            command = [sys.executable, "-m", "tapage_server", "loadtest", *LOAD]
            options = [f"--url={node.url}", f"--game={game}"]
            subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)

        def sizes(pattern: str) -> list[int]:
            return [admin.memory_usage(key, samples=0) or 0 for key in admin.keys(pattern)]

        results, rooms = sizes("tapage:record:{result:*"), sizes("tapage:room:*")
        result = (sum(results) + sum(sizes("tapage:index:{results*"))) / len(results)
        recap = sum(sizes("tapage:record:{log:*")) / len(results)
        print(f"{game}, {len(results)} games: a result {result / 1e3:.1f} kB,", end=" ")
        print(f"a recap {recap / 1e3:.1f} kB, the biggest room {max(rooms) / 1e3:.0f} kB")


if __name__ == "__main__":
    for name in ("poing", "devine_tete"):
        measure(name)
