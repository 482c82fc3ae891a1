"""Token buckets on a fake clock, and whose address a connection has."""

from types import SimpleNamespace

import pytest

from tapage_server.config import Config
from tapage_server.engine.errors import Refused
from tapage_server.limits.addresses import client_address
from tapage_server.limits.buckets import SWEEP_FROM, Bucket
from tapage_server.limits.rates import Rates


@pytest.fixture
def clock():
    return SimpleNamespace(now=123_456.789)


def taken(bucket):
    for count in range(1000):
        try:
            bucket.take()
        except Refused as refusal:
            return count, refusal.retry_after_ms
    return None


def test_the_default_rates_are_those_of_the_protocol(clock):
    rates = Rates(Config(), lambda: clock.now)
    commands = Bucket(rates.commands)
    assert taken(commands) == (40, 100)
    assert taken(rates.rooms.of("a")) == (30, 2000)
    assert taken(rates.failures.of("a")) == (20, 3000)
    clock.now += 1
    assert taken(commands) == (10, 100)
    clock.now += 3600
    assert taken(commands) == (40, 100)


def test_no_rate_limits_lifts_all_three(clock):
    rates = Rates(Config(no_rate_limits=True), lambda: clock.now)
    buckets = (Bucket(rates.commands), rates.rooms.of("a"), rates.failures.of("a"))
    assert [taken(bucket) for bucket in buckets] == [None] * 3


def test_quiet_addresses_are_forgotten_and_busy_ones_are_not(clock):
    rooms = Rates(Config(), lambda: clock.now).rooms
    taken(rooms.of("busy"))
    for number in range(5 * SWEEP_FROM):
        rooms.of(str(number))
    assert len(rooms) <= SWEEP_FROM
    assert taken(rooms.of("busy"))[0] == 0


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("203.0.113.9", ["198.51.100.1"], "203.0.113.9"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["198.51.100.1"], "198.51.100.1"),
        ("::ffff:10.0.0.1", ["198.51.100.1:5555"], "198.51.100.1"),
        ("10.0.0.1", ["192.0.2.6, 198.51.100.1", "10.0.0.2"], "198.51.100.1"),
        ("10.0.0.1", ["192.0.2.6, unknown"], "10.0.0.1"),
        ("10.0.0.1", ["[2001:db8:0:1:a:b:c:d]:443"], "2001:db8:0:1::/64"),
    ],
)
def test_only_a_named_proxy_is_believed(peer, forwarded, address):
    proxies = Config(trusted_proxies="10.0.0.0/8, ::1").proxy_networks()
    assert client_address(peer, forwarded, proxies) == address
