"""The cost benchmark, on a tiny load of Tapage alone."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LOAD = ROOT / "benchmarks/cost/load"
# Two whole turns in each room, after a warm-up that sends nothing.
TINY = ("--rooms=4", "--rate=80", "--warmup=0.01", "--seconds=0.4", "--patience=20", "--json")


def output(module, *flags, status=0):
    command = [sys.executable, "-X", "utf8", "-m", module, *flags]
    ran = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    assert ran.returncode == status
    return ran.stdout


def play(*flags):
    return json.loads(output("benchmarks.cost.single", *TINY, *flags))


def test_every_command_of_a_turn_is_followed_to_every_player():
    result = play()
    assert (result["reply_ms"]["count"], result["update_ms"]["count"]) == (32, 32 * 6)
    # Four commands, and the next card.
    assert (result["missing"], result["updates_per_command"]) == (0, 5 / 4)
    assert result["cpu_us"] > result["redis_cpu_us"] == result["proxy_cpu_us"] == 0


def test_the_load_pings_in_silence_as_the_sdk_does():
    # One command, which only the first of two rooms gets, and then 6 s of silence in both.
    assert play("--rooms=2", "--rate=0.17", "--seconds=6")["client_pings"] == 2 * 6


def test_more_players_than_one_address_may_have_play_under_the_default_limits(tmp_path):
    spy = tmp_path / "python"
    spy.write_text(f'echo "$@" > {tmp_path}/ran; exec {sys.executable} "$@"')
    assert play("--rooms=40", f"--python=sh {spy}")["missing"] == 0
    assert "limit" not in (tmp_path / "ran").read_text()


def test_another_checkout_is_what_runs(tmp_path):
    package = tmp_path / "server/tapage_server"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    output("benchmarks.cost.single", *TINY, f"--checkout={tmp_path}", status=2)
    assert (tmp_path / "ran").exists()


def test_a_run_in_memory_makes_no_data_folder():
    assert play("--store=memory")["missing"] == 0
    assert os.listdir(os.environ["XDG_DATA_HOME"]) == []


def test_redis_is_counted_and_the_proxy_is_counted_apart():
    result = play("--store=redis", "--nodes=2", "--proxy")
    assert (result["missing"], result["update_ms"]["count"]) == (0, 32 * 6)
    assert result["cpu_us"] > result["redis_cpu_us"] > 0
    assert result["proxy_cpu_us"] > 0


def test_one_dropped_update_spoils_the_run(tmp_path):
    lossy = tmp_path / "lossy.mjs"
    lossy.write_text(f"""
        import * as tapage from "{(LOAD / "tapage.js").as_uri()}";
        let updates = 0;
        export const open = (job, settings, saw) =>
            tapage.open(job, settings, (seat) => ++updates === 100 || saw(seat));
    """)
    result = play(f"--adapter={lossy}", "--patience=1.5")
    assert f"{result['missing']} commands never reached every player" in result["faults"]


@pytest.fixture
def report(tmp_path):
    """Gives the lines that the benchmark prints for one trial's rows, below its header."""

    def report(trial, *runs, status=0):
        saved = tmp_path / "results.json"
        saved.write_text(json.dumps({"versions": {}, "hardware": "", "runs": runs}))
        flags = (f"--replay={saved}", f"--rows={trial}")
        return output("benchmarks.cost", *flags, status=status).splitlines()[2:]

    return report


def costs(ours, theirs, faults=()):
    figures = {"sqlite": ours, "busy": ours, "colyseus": theirs, "colyseus-busy": theirs / 2}
    return {name: {"cpu_us": us, "missing": 0, "faults": faults} for name, us in figures.items()}


def test_the_ratio_is_taken_within_each_run(report):
    lines = report("sqlite", costs(50, 100), costs(60, 200), costs(90, 100))
    assert lines[0] == "| On SQLite, synced | 60 µs | 100 µs | 0.50 (0.30–0.90) |"


def test_a_row_stands_beside_colyseus_under_the_same_load(report):
    assert report("busy", costs(40, 100))[0].endswith("| 40 µs | 50 µs | 0.80 |")


def test_a_fault_is_told(report):
    lines = report("sqlite", costs(50, 100, ["the host took 9% of the time"]))
    assert "- Run 1, colyseus: the host took 9% of the time." in lines


def test_a_trial_that_failed_is_not_hidden_by_the_other_runs(report):
    failed = costs(90, 100) | {"colyseus": {"faults": ["it didn't start"]}}
    lines = report("sqlite", costs(50, 100), failed, status=1)
    assert lines[0].endswith("| 0.50 |")
    assert "- Run 2, colyseus: it didn't start." in lines


def test_the_estimate_follows_from_the_cost_at_a_human_pace():
    cpu = {"nodes_cpu_us": 600, "redis_cpu_us": 60, "proxy_cpu_us": 240}
    trial = cpu | {"connection_kib": 10.5}
    program = f"from benchmarks.cost.estimate import estimate; print(estimate({trial}))"
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], cwd=ROOT)
    assert printed.decode().splitlines()[2:] == [
        "| Servers | 83,333 commands a second × 600 µs | 50 busy cores |",
        "| Redis | 83,333 commands a second × 60 µs | 5 busy cores |",
        "| Caddy | 83,333 commands a second × 240 µs | 20 busy cores |",
        "| Servers' memory | 1,000,000 connections × 10.5 KiB | 10 GiB |",
    ]
