"""Opening: each kind of URL works, and each mistake gets one clear line."""

import re
from pathlib import Path

import pytest

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.redis import RedisStore, connector
from tapage_server.store.redis.url import parse
from testkit.redis import RedisServer, free_port
from testkit.redis_cluster import RedisCluster
from testkit.redis_group import make_certificate
from testkit.redis_sentinel import RedisSentinels
from tests.store.commits import TTL, listen, play, step


async def refusal(url):
    with pytest.raises(StoreUnavailable) as raised:
        await RedisStore(url).open()
    line = str(raised.value)
    assert "\n" not in line and "hunter2" not in line
    return line


async def works(opened, url):
    here, there = await opened(url), await opened(url)
    listener = await listen(there)
    await play(here, 1)
    await listener.hears(step(1))


async def test_a_password_is_needed_and_may_be_percent_encoded(opened):
    with RedisServer("--requirepass", "p@ss/word") as server:
        address = f"127.0.0.1:{server.port}"
        for url in (server.url, f"redis://:hunter2@{address}", f"redis://me:hunter2@{address}"):
            assert "password is wrong or missing" in await refusal(url)
        await works(opened, f"redis://:p%40ss%2Fword@{address}/3?protocol=3")


async def test_a_unix_socket_works(opened):
    with RedisServer("--unixsocket", "redis.sock") as server:
        await works(opened, f"unix://{server.directory}/redis.sock")


async def test_tls_works_and_checks_the_certificate(opened, tmp_path):
    certificate, port = make_certificate(tmp_path), free_port()
    files = ["--tls-cert-file", certificate, "--tls-key-file", certificate]
    with RedisServer("--tls-port", port, "--tls-auth-clients", "no", *files):
        assert "certificate" in await refusal(f"rediss://127.0.0.1:{port}")
        trusted = f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}"
        await works(opened, trusted)
        await opened(f"{trusted}&ssl_exclude_verify_flags=VERIFY_X509_STRICT")
        await opened(f"rediss://127.0.0.1:{port}?ssl_cert_reqs=none")


async def test_a_missing_certificate_and_a_redis_with_no_tls_are_named(url, monkeypatch):
    url = url.replace("redis:", "rediss:")
    assert "ssl_ca_certs, and '/no/ca.pem'" in await refusal(f"{url}?ssl_ca_certs=/no/ca.pem")
    monkeypatch.setattr(connector, "CONNECT_SECONDS", 0.5)
    assert re.search("TLS|SSL", await refusal(url))


async def test_an_unreachable_redis_is_named():
    address = f"127.0.0.1:{free_port()}"
    assert f"Redis at {address} is unreachable" in await refusal(f"redis://:hunter2@{address}")


async def test_a_redis_that_never_answers_is_given_up_on(relay, monkeypatch):
    monkeypatch.setattr(connector, "CONNECT_SECONDS", 0.1)
    relay.mute(0)
    assert "didn't answer" in await refusal(relay.url)


async def test_a_database_that_does_not_exist_is_refused(url):
    assert "DB index is out of range" in await refusal(f"{url}/99")


@pytest.mark.parametrize(
    "malformed",
    [
        "",
        "127.0.0.1:6379",
        "http://:hunter2@127.0.0.1",
        "redis://",
        "redis://:hunter2",
        "redis://:hunter2/x@127.0.0.1",
        "redis://hunter2:1#x@127.0.0.1",
        "redis://hunter2:1?x@127.0.0.1",
        "redis://127.0.0.1/hunter2",
        "redis://127.0.0.1?pasword=hunter2",
        "redis://127.0.0.1,127.0.0.1",
        "redis+sentinel://:hunter2@127.0.0.1",
        "redis+sentinel://:hunter2/x@127.0.0.1/service",
        "redis+sentinel://127.0.0.1,/service",
        "redis+sentinel://127.0.0.1/service/hunter2",
        "redis+sentinel://127.0.0.1/service?sentinel_pasword=hunter2",
        "redis+cluster://",
        "redis+cluster://:hunter2",
        "redis+cluster://127.0.0.1/1",
        "redis+cluster://127.0.0.1?sentinel_password=hunter2",
        "redis+ring://127.0.0.1",
        "unix://",
        "unix://run/redis.sock",
    ],
)
async def test_a_malformed_url_is_refused_without_being_quoted(malformed):
    assert "URL is malformed" in await refusal(malformed)


async def test_a_malformed_url_is_reported_by_open():
    assert "URL is malformed" in await refusal("hunter2")


async def test_an_old_redis_is_refused(relay, admin):
    real = admin.info()
    version = real.get("valkey_version", real["redis_version"])
    told = f"${len(version)}\r\n{version}\r\n".encode()
    relay.rewrite_reply = lambda data: data.replace(told, b"$6\r\n6.2.14\r\n")
    assert "is version 6.2.14, and 7.0 or later is needed" in await refusal(relay.url)


async def test_a_redis_too_old_to_say_its_version_is_refused():
    with RedisServer("--rename-command", "HELLO", "") as server:
        assert "7.0 or later is needed" in await refusal(server.url)


async def test_a_url_of_the_wrong_kind_is_told_the_right_one(shared_server, sentinels, cluster):
    kinds = {
        "redis://{}": shared_server,
        "redis+sentinel://{}/SERVICE": sentinels.sentinel,
        "redis+cluster://{}": cluster.masters[0],
    }
    for right, server in kinds.items():
        for wrong in kinds.keys() - {right}:
            line = await refusal(wrong.format(f"127.0.0.1:{server.port}"))
            assert f"so its URL is {right.format('HOST:PORT')}." in line


async def test_a_replica_is_refused(sentinels):
    assert "is a replica" in await refusal(sentinels.replica.url)


async def test_a_service_that_the_sentinels_do_not_watch_is_named(sentinels):
    assert "watches no master named 'tapage2'" in await refusal(sentinels.url + "2")


async def test_a_cluster_that_was_never_assembled_is_refused():
    with RedisServer("--cluster-enabled", "yes", "--cluster-port", free_port()) as server:
        assert "cluster is down" in await refusal(f"redis+cluster://127.0.0.1:{server.port}")


async def test_one_live_address_is_enough(opened, sentinels, cluster):
    dead = f"127.0.0.1:{free_port()}"
    await works(opened, sentinels.url.replace("//", f"//{dead},") + "/2")
    assert "db2" in sentinels.master.admin.info("keyspace")
    await works(opened, f"redis+cluster://{dead},127.0.0.1:{cluster.masters[0].port}")
    for url in (f"redis+cluster://:hunter2@{dead}", f"redis+sentinel://:hunter2@{dead}/service"):
        assert f"at {dead} is unreachable" in await refusal(url)


def test_sentinels_have_their_own_port_and_login():
    target = parse("redis+sentinel://me:a%40b@[::1],two:1/my%20game/3?sentinel_password=c+%26")
    logins = [(each["host"], each["port"], each["password"], each["db"]) for each in target.servers]
    assert logins == [("::1", 26379, "c+&", 0), ("two", 1, "c+&", 0)]
    assert target.master.items() >= {"username": "me", "password": "a@b", "db": 3}.items()
    assert target.service == "my game"


async def test_sentinels_work_with_passwords_and_tls(opened, tmp_path):
    security = {"password": "first", "certificate": make_certificate(tmp_path)}
    with RedisSentinels(sentinel_password="second", **security) as group:
        assert "the password is wrong" in await refusal(group.url.replace(":first", ":hunter2"))
        wrong = group.url.replace("=second", "=hunter2")
        assert "sentinel_password is wrong" in await refusal(wrong)
        assert "certificate" in await refusal(group.url.partition("&ssl_ca_certs")[0])
        await works(opened, group.url)


async def test_a_cluster_works_with_a_password_and_tls(opened, tmp_path):
    with RedisCluster(password="first", certificate=make_certificate(tmp_path)) as group:
        assert "the password is wrong" in await refusal(group.url.replace(":first", ":hunter2"))
        assert "certificate" in await refusal(group.url.partition("?")[0])
        await works(opened, group.url)


async def test_the_documented_access_lists_are_enough(opened, sentinels, cluster):
    manual = (Path(__file__).parents[3] / "docs/host/redis.md").read_text()
    data, sentinel = (rule.split() for rule in re.findall(r"^ACL SETUSER .*", manual, re.M))
    servers = [sentinels.master, *cluster.masters]
    for server in servers:
        server.admin.execute_command(*data)
    sentinels.sentinel.admin.execute_command(*sentinel)
    own_login = "?sentinel_username=tapage&sentinel_password=PASSWORD"
    for url in (f"{sentinels.url}/1{own_login}", cluster.url):
        url = url.replace("//", "//tapage:PASSWORD@")
        await works(opened, url)
        store = await opened(url)
        await store.probe()
        with cluster.migrating(b"tapage:room:{room}"):
            assert (await store.read("room", 0)).history
        assert await store.versions(["room"]) == [step(1).version]
        assert await store.count_room("room", TTL, most=5) and await store.claim(
            "ABCD", "room", TTL
        )
        await store.release("ABCD", "room")
        await listen(store, "other")
        store.unsubscribe("other")
        await listen(store, "other")
    for server in (*servers, sentinels.sentinel):
        refused = {entry["object"] for entry in server.admin.acl_log()}
        assert not refused
