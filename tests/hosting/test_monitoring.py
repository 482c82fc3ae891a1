"""The alert rules and the dashboard's queries, run by promtool on the server's own metrics."""

import json
import re
import subprocess

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tapage_server.runtime.metrics import Metrics
from tests.hosting.processes import ROOT

RULES = ROOT / "deploy/alerts.yml"
DASHBOARD = json.loads((ROOT / "deploy/grafana-dashboard.json").read_text())
QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel["targets"]]
MINUTES = 14

# For each alert, a minute of its trouble, and the minutes at which it happens.
ONCE, ALWAYS = [MINUTES - 1], range(1, MINUTES + 1)
TROUBLES = {
    "TapageStoreDown": (lambda m: m.store_down.set(1), ONCE),
    "TapageStoreFilling": (lambda m: m.store_fullness.set(0.72), ALWAYS),
    "TapageRecapsPaused": (lambda m: m.recaps_paused.set(1), ONCE),
    "TapageStoreFull": (lambda m: m.store_fullness.set(1), ONCE),
    "TapageCommandsUnavailable": (lambda m: m.commands.labels("unavailable").inc(), ALWAYS),
    "TapageRoomFailures": (lambda m: m.failures.inc(), ONCE),
    "TapageSlowStore": (lambda m: m.commit_seconds.observe(0.3), ALWAYS),
    "TapageLateTimers": (lambda m: m.timer_lateness.observe(0.6), ALWAYS),
    "TapageFull": (lambda m: m.dropped.labels("max_connections").inc(), ONCE),
    "TapageCrowdedAddress": (
        lambda m: m.dropped.labels("max_connections_per_address").inc(20),
        ONCE,
    ),
    "TapageWebhooksDropped": (lambda m: m.webhooks.labels("dropped").inc(), ONCE),
}


def scraped(trouble=None, minutes=(), up=1):
    """The series that Prometheus holds after scraping a server in play once a minute."""
    metrics, series = Metrics(), {'up{job="tapage"}': [up] * (MINUTES + 1)}
    for minute in range(MINUTES + 1):
        metrics.accepted.inc()
        metrics.commit_seconds.observe(0.002)
        metrics.timer_lateness.observe(0.002)
        if minute in minutes:
            trouble(metrics)
        for family in text_string_to_metric_families(metrics.render().decode()):
            for name, labels, value, *_ in family.samples:
                pairs = ",".join(f'{label}="{text}"' for label, text in labels.items())
                series.setdefault(f"{name}{{{pairs}}}", ["_"] * minute).append(value)
    return [{"series": name, "values": " ".join(map(str, series[name]))} for name in series]


def assert_samples(folder, series, expected):
    """Each expression gives samples with exactly these labels, all of value 1."""
    checks = [
        {
            "expr": expression,
            "eval_time": f"{MINUTES}m",
            "exp_samples": [{"labels": labels, "value": 1} for labels in samples],
        }
        for expression, samples in expected.items()
    ]
    case = {"interval": "1m", "input_series": series, "promql_expr_test": checks}
    (file := folder / "test.yml").write_text(
        json.dumps({"rule_files": [str(RULES)], "tests": [case]})
    )
    ran = subprocess.run(["promtool", "test", "rules", file], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def assert_firing(folder, series, *alerts):
    labels = [f'{{alertname="{alert}"}}' for alert in alerts]
    assert_samples(folder, series, {'group by (alertname) (ALERTS{alertstate="firing"})': labels})


@pytest.mark.parametrize("alert", TROUBLES)
def test_each_trouble_fires_its_alert_alone_from_its_first_burst(tmp_path, alert):
    assert_firing(tmp_path, scraped(*TROUBLES[alert]), alert)


def test_a_healthy_server_fires_nothing_until_it_is_down(tmp_path):
    assert_firing(tmp_path, scraped())
    assert_firing(tmp_path, scraped(up=0), "TapageDown")


def test_every_alert_is_tried():
    assert set(re.findall(r"alert: (\w+)", RULES.read_text())) == {*TROUBLES, "TapageDown"}


def test_every_query_of_the_dashboard_finds_data(tmp_path):
    assert_samples(tmp_path, scraped(), {f"group({query})": ["{}"] for query in QUERIES})
