"""The cost benchmark, on a tiny load of Tapage alone."""

import json
import os
import subprocess
import sys
from math import inf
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
    [result] = json.loads(output("benchmarks.cost.single", *TINY, *flags))
    return result


def test_every_command_of_a_turn_is_followed_to_every_player():
    result = play()
    assert (result["reply_ms"]["count"], result["update_ms"]["count"]) == (32, 32 * 6)
    # Four commands, and the next card.
    assert (result["missing"], result["updates_per_command"]) == (0, 5 / 4)
    assert result["cpu_us"] > result["redis_cpu_us"] == result["proxy_cpu_us"] == 0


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
    """Gives the lines that the benchmark prints for one row, below its header."""

    def report(row, *runs, status=0):
        saved = tmp_path / "results.json"
        saved.write_text(json.dumps({"versions": {}, "hardware": "", "runs": runs}))
        flags = (f"--replay={saved}", f"--rows={row}")
        return output("benchmarks.cost", *flags, status=status).splitlines()[2:]

    return report


def costs(ours, theirs, faults=()):
    return {
        "memory": {"500": {"cpu_us": ours}},
        "colyseus": {"500": {"cpu_us": theirs, "faults": faults}},
    }


def test_the_ratio_is_taken_within_each_run(report):
    assert report("memory", costs(50, 100), costs(60, 200), costs(90, 100))[:2] == [
        "| CPU per command in memory, at 500/s | 60 µs | 100 µs "
        "| 0.50 (0.30–0.90) | ≤ 0.85 × | yes |",
        "| CPU per command in memory, at 1,500/s | – | – | – | ≤ 0.85 × | – |",
    ]
    assert report("memory", costs(90, 100))[0].endswith("| no |")


def test_a_faulty_run_meets_no_target(report):
    lines = report("memory", costs(50, 100, ["the host took 9% of the time"]))
    assert lines[0].endswith("| unproven |")
    assert "- Run 1, colyseus (500): the host took 9% of the time." in lines


def test_a_trial_that_failed_is_not_hidden_by_the_other_runs(report):
    failed = costs(50, 100) | {"colyseus": {"failed": {"faults": ["it didn't start"]}}}
    lines = report("memory", costs(50, 100), failed, status=1)
    assert lines[0].endswith("| 0.50 | ≤ 0.85 × | unproven |")
    assert "- Run 2, colyseus (failed): it didn't start." in lines


def test_the_estimate_follows_from_the_cost_at_a_human_pace(report):
    cpu = {"nodes_cpu_us": 600, "redis_cpu_us": 60, "proxy_cpu_us": 240}
    lines = report("human-pace", {"human-pace": {"500": cpu | {"connection_kib": 10.5}}})
    assert lines[4:8] == [
        "| Servers | 83,333 commands a second × 600 µs | 50 busy cores |",
        "| Redis | 83,333 commands a second × 60 µs | 5 busy cores |",
        "| Caddy | 83,333 commands a second × 240 µs | 20 busy cores |",
        "| Servers' memory | 1,000,000 connections × 10.5 KiB | 10 GiB |",
    ]


def test_a_figure_with_no_ratio_is_held_to_its_own_limit(report):
    figures = {"players_back_seconds": 2, "worst_answer_ms": 251, "viewers_back_seconds": inf}
    lines = report("crowd", {"crowd": {"return": figures}})
    assert [line.split(" | ", 1)[1] for line in lines[:3]] == [
        "2 s | – | – | ≤ 3 s | yes |",
        "251 ms | – | – | ≤ 250 ms | no |",
        "never | – | – | ≤ 30 s | no |",
    ]
