"""Webhooks arrive at least once, signed, whatever happens to their receiver or their sender."""

import base64
import ssl
import subprocess
import time
from email.utils import formatdate

import pytest
from redis import Redis
from standardwebhooks import Webhook

from tapage_server.config import Config
from tapage_server.results.webhooks import jobs as webhook_jobs
from tapage_server.results.webhooks import receiver as webhook_receiver
from tapage_server.results.webhooks import sender as webhooks
from tapage_server.terminal.failure import Failure
from testkit import released
from testkit.backend import API_KEY, WEBHOOK_SECRET, WebhookReceiver, ticket
from testkit.bare import seat
from testkit.http import metric
from testkit.process import ServerProcess
from testkit.redis import RedisServer
from testkit.waiting import until
from tests.stored.test_stored_rooms import as_known

FAILED = 'tapage_webhooks_total{outcome="failed"}'
DROPPED = 'tapage_webhooks_total{outcome="dropped"}'


async def play(dial, url):
    host, _ = await seat(dial, [url], 2, "devine_tete")
    await host.do("start_game")
    await host.do("end_game")
    return host


async def test_each_of_the_four_types_comes_signed(hooked, receiver, dial):
    api = await hooked()
    host = await play(dial, api.ws)
    room_id = (await api.get(f"/api/rooms/{host.view['code']}")).json()["room_id"]
    await host.do("close_room")
    await until(lambda: len(receiver.attempts) == 4)
    room = {"room": host.view["code"], "room_id": room_id}
    assert {body["type"]: body["data"] for _, body, _ in receiver.attempts} == {
        "room_created": room,
        "game_started": room,
        "game_ended": room | {"result": host.view["result"]},
        "room_closed": room,
    }
    assert (await api.get("/api/results")).json()["results"][0]["room_id"] == room_id


@pytest.mark.parametrize("status", [500, 307])
async def test_a_failure_is_retried_with_its_id_for_a_day_and_no_redirect_is_followed(
    hooked, receiver, clock, dial, status, caplog
):
    api, receiver.status = await hooked(room_ttl_seconds=10**6), status
    await seat(dial, [api.ws], 1)
    for attempts, ms in enumerate((9000, 23 * 3600_000, 3600_000), 1):
        await until(lambda attempts=attempts: has(api, FAILED, attempts))
        assert len(receiver.attempts) == attempts
        clock.now += ms
    await until(lambda: has(api, DROPPED, 1))
    assert len({id_ for id_, _, _ in receiver.attempts}) == 1
    assert f"status {status}" in caplog.text and receiver.url not in caplog.text


async def test_a_queued_result_is_sent_without_a_user_erased_meanwhile(
    hooked, receiver, clock, dial
):
    api, receiver.status = await hooked(), 503
    host, _ = await seat(dial, [api.ws], 2, "devine_tete")
    await (await dial(api.ws)).do("join_room", ticket=ticket(host.view["code"], "u1", "Zebulon"))
    await host.do("start_game")
    await host.do("end_game")
    await until(lambda: has(api, FAILED, 3))  # The room's opening, the start and the end.
    waiting = b"".join(job.payload for job in await queued(api, receiver))
    assert host.view["result"]["id"].encode() in waiting
    assert b"Zebulon" not in waiting and b"Player" not in waiting and b"user" not in waiting
    await api.delete("/api/users/u1")
    receiver.status = 200
    clock.now += 10_000
    (data,) = (await until(lambda: receiver.delivered("game_ended"))).values()
    last = data["result"]["standings"][-1]
    assert (last["name"], last["user"]) == ("•••", None)


async def has(api, sample, value):
    return await metric(api.server.port, sample) == value


async def test_a_hung_receiver_delays_no_game_and_its_backlog_is_bounded(
    hooked, receiver, dial, caplog
):
    api, receiver.status = await hooked(max_webhook_backlog=6), None
    for _ in range(8):
        await play(dial, api.ws)
        await api.server.node.settle()
    await until(lambda: has(api, "tapage_webhook_backlog", 6))
    await until(lambda: len(receiver.attempts) == 6)
    assert [body["type"] for _, body, _ in receiver.attempts].count("game_ended") == 4
    assert "--max-webhook-backlog" in caplog.text


async def test_a_result_is_posted_though_the_node_that_ended_its_game_is_killed(receiver, dial):
    receiver.status = 503
    with RedisServer() as redis:
        doomed, heir = (ServerProcess("--redis", redis.url, *receiver.flags) for _ in range(2))
        with doomed:
            host = await play(dial, doomed.url)
        receiver.status = 200
        with heir:
            (data,) = (await until(lambda: receiver.delivered("game_ended"))).values()
    assert data["result"] == host.view["result"]


async def queued(api, receiver):
    jobs = api.server.node.services.store.jobs
    return [await jobs.get(webhook_jobs.QUEUE, id_) for id_, _, _ in receiver.attempts]


@pytest.mark.parametrize("fate", ["deleted", "expired"])
async def test_a_result_that_is_gone_is_not_sent(hooked, receiver, clock, dial, fate):
    api, receiver.status = await hooked(result_ttl_seconds=60), 503
    host = await play(dial, api.ws)
    await until(lambda: has(api, FAILED, 3))
    if fate == "deleted":
        await api.delete(f"/api/results/{host.view['result']['id']}")
    receiver.status = 200
    clock.now += 10_000 if fate == "deleted" else 61_000
    await until(lambda: has(api, "tapage_webhook_backlog", 0))
    assert await has(api, DROPPED, 1)
    assert receiver.delivered("game_started") and not receiver.delivered("game_ended")


async def retry_waits(api, receiver, count):
    """In milliseconds, for this many webhooks that fail once."""
    store, waits = api.server.node.services.store, []
    put = store.jobs.put

    async def note(queue, job, due, **options):
        await put(queue, job, due, **options)
        if queue == webhook_jobs.QUEUE and due > store.now():
            waits.append(due - store.now())

    store.jobs.put, receiver.status = note, 429
    for _ in range(count):
        await api.post("/api/rooms", json={"game": "poing"})
    await until(lambda: len(waits) == count)
    return waits


async def test_retries_are_spread_out(hooked, receiver):
    waits = await retry_waits(await hooked(), receiver, 20)
    assert len(set(waits)) > 10 and all(2000 <= wait <= 2400 for wait in waits)


@pytest.mark.parametrize(
    ("header", "least", "most"),
    [
        (lambda: "120", 120, 144),
        (lambda: formatdate(time.time() + 600, usegmt=True), 500, 720),
        (lambda: "0", 2, 2.4),
        (lambda: "soon", 2, 2.4),
        (lambda: "9" * 400, 86_400, 86_400),
    ],
    ids=["seconds", "date", "zero", "nonsense", "huge"],
)
async def test_retry_after_is_obeyed_within_the_day(hooked, receiver, header, least, most):
    receiver.reply_headers = {"Retry-After": header()}
    (wait,) = await retry_waits(await hooked(), receiver, 1)
    assert least <= wait / 1000 <= most


async def test_after_a_410_the_rest_wait_for_a_restart(hooked, receiver, clock, rounds):
    api, receiver.status = await hooked(), 410
    await api.post("/api/rooms", json={"game": "poing"})
    await until(lambda: has(api, DROPPED, 1))
    receiver.status = 200
    later = (await api.post("/api/rooms", json={"game": "poing"})).json()
    await until(lambda: has(api, "tapage_webhook_backlog", 1))
    clock.now += 60_000
    await rounds(api)
    assert len(receiver.attempts) == 1
    await hooked()
    (data,) = (await until(lambda: receiver.delivered("room_created"))).values()
    assert data["room"] == later["code"]


async def test_no_other_node_takes_a_webhook_until_its_attempt_has_timed_out(
    hooked, receiver, clock, rounds
):
    api, other, receiver.status = await hooked(), await hooked(), None
    await api.post("/api/rooms", json={"game": "poing"})
    await until(lambda: receiver.attempts)
    assert 15 <= webhook_receiver.TIMEOUT_SECONDS <= 30
    clock.now += int(webhook_receiver.TIMEOUT_SECONDS * 1000) + 1000
    await rounds(other)
    assert len(receiver.attempts) == 1
    clock.now += webhooks.LEASE_MS
    await until(lambda: len(receiver.attempts) == 2)


async def test_an_attempt_that_gets_no_answer_times_out(hooked, receiver, monkeypatch, caplog):
    monkeypatch.setattr(webhook_receiver, "TIMEOUT_SECONDS", 0.01)
    api, receiver.status = await hooked(), None
    await api.post("/api/rooms", json={"game": "poing"})
    await until(lambda: "failed: TimeoutError" in caplog.text)


@pytest.mark.parametrize(("size", "warned"), [(15, True), (23, True), (24, False)])
async def test_both_secrets_sign_during_a_rotation_and_a_short_one_gets_a_warning(
    hooked, receiver, caplog, size, warned
):
    old = "whsec_" + base64.b64encode(b"o" * size).decode()
    api = await hooked(webhook_secret=f"{WEBHOOK_SECRET}, {old}")
    await api.post("/api/rooms", json={"game": "poing"})
    ((_, headers, body),) = await until(lambda: receiver.requests)
    assert Webhook(old).verify(body, headers)["type"] == "room_created"
    assert ("under 24 bytes" in caplog.text) == warned


@pytest.mark.parametrize("secrets", [",", f"{WEBHOOK_SECRET},hunter2"])
def test_each_secret_is_checked(secrets):
    with pytest.raises(ValueError, match="whsec_"):
        Config(webhook_secret=secrets)


async def test_a_receiver_is_trusted_if_the_system_trusts_it(hooked, tmp_path, monkeypatch, caplog):
    pem = tmp_path / "receiver.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=receiver"
    files = ("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem)
    subprocess.run([*make.split(), *files], check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(pem)
    async with WebhookReceiver(tls) as receiver:
        api = await hooked(webhook_url=receiver.url)
        await api.post("/api/rooms", json={"game": "poing"})
        await until(lambda: "CERTIFICATE_VERIFY_FAILED" in caplog.text)
        await api.server.__aexit__()
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        api = await hooked(webhook_url=receiver.url)
        await api.post("/api/rooms", json={"game": "poing"})
        await until(lambda: receiver.delivered("room_created"))


@pytest.mark.parametrize("exempt", ["", "127.0.0.1"])
async def test_the_systems_proxy_is_used(hooked, receiver, monkeypatch, exempt):
    async with WebhookReceiver() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/hook"))
        monkeypatch.setenv("no_proxy", exempt)
        await (await hooked()).post("/api/rooms", json={"game": "poing"})
        ((line, _, _),) = await until(lambda: (receiver if exempt else proxy).requests)
    assert line == f"POST {'/hook' if exempt else receiver.url} HTTP/1.1"


@pytest.mark.parametrize("proxy", ["socks://127.0.0.1:1", "http://127.0.0.1:port"])
async def test_a_proxy_that_cant_be_used_is_named_at_the_start(hooked, monkeypatch, proxy):
    monkeypatch.setenv("all_proxy", proxy)
    with pytest.raises(Failure, match="ALL_PROXY"):
        await hooked()
    monkeypatch.setenv("no_proxy", "*")
    await hooked()


def earlier_node(redis, receiver):
    flags = ("--redis", redis.url, "--api-key", API_KEY, *receiver.flags)
    return ServerProcess(
        *flags, PYTHONPATH=released.python_path(released.checkout(released.LATEST))
    )


def waiting(redis):
    """The bytes of every job in every queue."""
    with Redis.from_url(redis.url) as client:
        keys = client.scan_iter("tapage:jobs:*", _type="hash")
        return b"".join(payload for key in keys for payload in client.hvals(key))


async def test_the_last_releases_queue_loses_its_names_and_is_still_delivered(
    backend, receiver, dial
):
    receiver.status = 503
    with RedisServer() as redis:
        with earlier_node(redis, receiver) as earlier:
            kept, deleted = [(await play(dial, earlier.url)).view for _ in range(2)]
            await until(lambda: len({id_ for id_, _, _ in receiver.attempts}) == 6)
        ids = {id_ for id_, _, _ in receiver.attempts}
        assert b"Player 0" in waiting(redis)
        with Redis.from_url(redis.url) as client:  # As after hours of failures.
            in_half_an_hour = dict.fromkeys(ids, int(time.time() + 1800) * 1000)
            assert client.zadd("tapage:jobs:{webhooks}", in_half_an_hour, xx=True, ch=True) == 6
        await (await backend(redis=redis.url)).delete(f"/api/results/{deleted['result']['id']}")

        api = await backend(
            redis=redis.url, webhook_url=receiver.url, webhook_secret=WEBHOOK_SECRET
        )
        await until(lambda: b"Player 0" not in waiting(redis))
        receiver.status = 200
        await until(lambda: b"game_" not in waiting(redis) and b"room_c" not in waiting(redis))
        room_id = (await api.get(f"/api/rooms/{kept['code']}")).json()["room_id"]
    (data,) = receiver.delivered("game_ended").values()
    assert as_known(data.pop("result"), kept["result"]) == kept["result"]
    assert data == {"room": kept["code"], "room_id": room_id}
    assert {"room": kept["code"], "room_id": room_id} in receiver.delivered("room_created").values()
    assert {id_ for id_, _, _ in receiver.attempts} == ids


async def test_the_last_release_leaves_our_jobs_alone(backend, receiver, dial):
    receiver.status = 503
    with RedisServer() as redis:
        settings = {"redis": redis.url, "webhook_url": receiver.url}
        api = await backend(**settings, webhook_secret=WEBHOOK_SECRET)
        ours = (await play(dial, api.ws)).view
        await until(lambda: has(api, FAILED, 3))
        await api.server.__aexit__()
        receiver.status = 200
        with earlier_node(redis, receiver) as earlier:
            await play(dial, earlier.url)
            await until(lambda: receiver.delivered("game_ended"))
            assert "Traceback" not in earlier.log
        await backend(**settings, webhook_secret=WEBHOOK_SECRET)
        await until(lambda: len(receiver.delivered("game_ended")) == 2)
    assert ours["result"] in [data["result"] for data in receiver.delivered("game_ended").values()]
