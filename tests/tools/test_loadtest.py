"""`tapage loadtest` plays real games, says what went wrong, and leaves no room behind."""

import asyncio
import json
import signal
import socket

import pytest

from tapage_sdk import Client, TapageError
from tapage_server.cli import main
from tapage_server.config import Config
from tapage_server.hosting.server import Server
from tapage_server.runtime.upkeep.registration import Registration
from tapage_server.tools.loadtest.load import Load
from tapage_server.tools.loadtest.load_run import LoadRun
from tapage_server.tools.loadtest.measurements import Durations, Measurements
from tapage_server.tools.loadtest.report import summarize
from testkit.command import ending, tapage
from testkit.waiting import until

LOAD = Load("poing", rooms=1, players=3, seconds=60, speed=100)


class ShortGames(Load, frozen=True):
    def timers(self):
        return super().timers() | ({"cards_per_color": 1} if self.game == "poing" else {})


async def loadtest(url, *flags):
    async with tapage("loadtest", "--url", url, "--seconds=1", *flags) as process:
        return await ending(process)


@pytest.mark.parametrize("game", ["poing", "devine_tete"])
async def test_bots_play_game_after_game(url, game):
    load_run = LoadRun(ShortGames(game, rooms=1, players=3, seconds=60, speed=1000))
    running, measurements = asyncio.create_task(load_run.run(url, None)), load_run.measurements
    await until(lambda: measurements.games >= 2)
    measurements.interrupted = True
    await running
    assert measurements.failures == 0, measurements.examples
    assert measurements.updates > len(measurements.latency) > 2


async def test_ctrl_c_closes_the_rooms_and_still_reports(url, monkeypatch):
    codes, renew = set(), Registration.renew

    def spy(self, code, *terms):
        codes.add(code)
        return renew(self, code, *terms)

    monkeypatch.setattr(Registration, "renew", spy)
    async with tapage("loadtest", "--url", url, "--rooms=2", "--seconds=600", "--json") as process:
        await until(lambda: len(codes) == 2)
        process.send_signal(signal.SIGINT)
        status, stdout, stderr = await ending(process)
    report = json.loads(stdout)
    assert (status, stderr) == (130, "")
    assert (report["interrupted"], report["rooms_opened"], report["failures"]) == (True, 2, {})
    async with Client(url) as client:
        for code in codes:
            with pytest.raises(TapageError) as refusal:
                await client.watch_room(code)
            assert refusal.value.code == "room_not_found"


async def test_a_clean_run_ends_by_itself_with_status_0(url):
    status, stdout, stderr = await loadtest(url, "--rooms=2")
    assert (status, stderr) == (0, "")
    assert "poing, 2 rooms of 6 players" in stdout
    assert "Failures     0\n" in stdout


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ({"rooms_per_minute": 1}, "rate_limited"),
        ({"max_connections_per_address": 3}, "connection_failed"),
    ],
)
async def test_the_servers_limits_are_failures_that_name_the_flag(limit, code):
    async with Server(Config(port=0, **limit)) as server:
        status, stdout, _ = await loadtest(server.url, "--rooms=2", "--players=3", "--json")
    report = json.loads(stdout)
    assert (status, report["rooms_opened"], list(report["failures"])) == (1, 1, [code])
    assert "--no-rate-limits" in report["advice"][0]


def test_an_unreachable_server_takes_one_line(capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert main(["loadtest", "--url", f"127.0.0.1:{deaf.getsockname()[1]}"]) == 1
    stdout, stderr = capsys.readouterr()
    assert (stdout, stderr.count("\n")) == ("", 1)
    assert "connection refused" in stderr


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--rooms=2501", "from 1 to 2500"),
        ("--seconds=601", "from 1 to 600"),
        ("--speed=nan", "from 1 to 100"),
        ("--rooms=2500 --players=7", "17500 connections, and the limit is 15000"),
        ("--game=devine_tete --players=7", "2 to 6 players"),
    ],
)
def test_a_load_past_a_limit_is_refused(flags, reason, url, capsys):
    try:
        status = main(["loadtest", "--url", url, *flags.split()])
    except SystemExit as refusal:
        status = refusal.code
    assert status in (1, 2)
    assert reason in capsys.readouterr().err


def test_a_lost_race_is_no_failure():
    measurements = Measurements()
    for code in ("stale_step", "stale_step", "not_allowed"):
        measurements.record_error(TapageError(code, "No."))
    report = summarize(LOAD, measurements)
    assert (report.lost_races, list(report.failures), report.advice) == (2, ["not_allowed"], [])


@pytest.mark.parametrize(
    ("cpu_seconds", "lag", "blamed"), [(2, 0.001, False), (9, 0.001, True), (2, 0.1, True)]
)
def test_a_busy_or_late_tester_blames_itself(cpu_seconds, lag, blamed):
    measurements = Measurements(seconds=10, cpu_seconds=cpu_seconds)
    measurements.lag.add(lag)
    report = summarize(LOAD, measurements)
    assert report.tester.bottleneck == bool(report.advice) == blamed


def test_percentiles_are_by_nearest_rank():
    durations = Durations()
    assert durations.percentile_ms(50) is None
    for ms in range(200, 0, -1):
        durations.add(ms / 1000)
    assert [durations.percentile_ms(p) for p in (50, 99, 100)] == [100, 198, 200]
