"""The operator learns why the store is unavailable, and isn't told too often."""

import pytest
from redis import Redis

from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.runtime.upkeep.outage import Outage
from tapage_server.store.contract import StoreUnavailable
from testkit.http import fetch
from testkit.redis import RedisServer
from testkit.waiting import until
from tests.hosting.test_serve import complaint


def test_a_cause_is_repeated_each_minute_and_a_new_one_is_told_soon(caplog):
    reports = [(0, "full"), (1, "gone"), (59, "full"), (60, "full"), (62, "gone"), (70, "gone")]
    outage = Outage(iter([second for second, _ in reports]).__next__)
    for _, cause in reports:
        outage.report(StoreUnavailable(cause))
    assert [message.split()[-1] for message in caplog.messages] == ["full", "full", "gone"]


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        (["CONFIG SET min-replicas-to-write 1"], "NOREPLICAS"),
        (["ACL SETUSER tapage resetpass >new", "CLIENT KILL USER tapage"], "refused the login"),
    ],
)
async def test_a_redis_that_starts_refusing_is_logged_in_its_own_words(
    dial, caplog, commands, cause
):
    with RedisServer() as stored, Redis.from_url(stored.url) as admin:
        admin.execute_command("ACL SETUSER", "tapage", "on", ">hunter2", "~*", "&*", "+@all")
        url = stored.url.replace("//", "//tapage:hunter2@")
        async with Server(Config(port=0, redis=url)) as server:
            client = await dial(server.url)
            for command in commands:
                admin.execute_command(*command.split())
            assert (await client.ask("create_room", game="poing"))["reason"] == "store"
            assert (await fetch(server.port, "/readyz")).status == 503
            await until(lambda: cause in caplog.text)
    assert "hunter2" not in caplog.text


async def test_a_user_with_no_right_to_our_keys_stops_the_start():
    with RedisServer() as stored, Redis.from_url(stored.url) as admin:
        admin.execute_command("ACL SETUSER", "half", "on", ">hunter2", "~other:*", "&*", "+@all")
        url = stored.url.replace("//", "//half:hunter2@")
        assert "permissions" in await complaint("--port=0", TAPAGE_REDIS=url)
