"""A short chaos run, and proof that its checker can fail."""

import asyncio
from copy import deepcopy

import pytest

from testkit.chaos import results
from testkit.chaos.checker import problems
from testkit.chaos.faults import KINDS, SURVIVED, plan
from testkit.chaos.run import run


@pytest.fixture(scope="module")
def report():
    return asyncio.run(run(seed=1, rooms=6, fault_count=8))


def test_every_game_ends_and_every_history_holds(report):
    assert report.problems == []
    assert all(
        report.figures[name] for name in (*KINDS, "reconnections", "results", "acknowledged")
    )


@pytest.mark.parametrize("store", ["sqlite", "memory"])
async def test_the_same_holds_on_a_lone_server(store):
    report = await run(seed=1, rooms=4, fault_count=6, store=store)
    assert report.problems == []
    assert all(report.figures[name] for name in (*SURVIVED[store], "reconnections", "acknowledged"))


def test_a_seed_fixes_the_faults():
    assert plan(1, 20) == plan(1, 20) != plan(2, 20)


def first(log, kind):
    return [event["type"] for event in log.events].index(kind)


def drop(log, kind="question_answered"):
    del log.events[first(log, kind)]


def double(log):
    at = first(log, "question_answered")
    log.events.insert(at, log.events[at])


def swap(log):
    at = first(log, "question_answered")
    log.events.insert(at - 1, log.events.pop(at))


def change_cards(log):
    for event in log.events:
        if event["type"] == "card_dealt" and event["card"]:
            event["card"]["name"] = "Nobody"


def show_card(log):
    log.events[first(log, "card_dealt")]["card"] = {"name": "Nobody"}


@pytest.mark.parametrize(
    ("alter", "whose", "verdict"),
    [
        (drop, slice(None), "but the history has"),
        (double, slice(None), "but the history has"),
        (lambda log: drop(log, "game_ended"), slice(None), "games start and"),
        (lambda log: log.events.append({"type": "events_lost"}), slice(1), "has a gap"),
        (drop, slice(3, 4), "the spectator disagrees"),
        (swap, slice(3, 4), "the spectator disagrees"),
        (show_card, slice(3, 4), "the spectator disagrees"),
        (change_cards, slice(1, 2), "disagrees"),
    ],
)
def test_the_checker_fails_a_doctored_history(report, alter, whose, verdict):
    history = deepcopy(report.histories[1])
    for log in history.logs[whose]:
        alter(log)
    assert verdict in " ".join(problems(history))


def first_log(records):
    return records.logs[records.listed[0]["id"]]


def lose_webhooks(records):
    lost = records.webhooks[0].id
    records.webhooks = [webhook for webhook in records.webhooks if webhook.id != lost]


@pytest.mark.parametrize(
    ("alter", "verdict"),
    [
        (lambda records: records.listed.pop(), "has 0 stored results"),
        (lambda records: records.listed.append(records.listed[0]), "has 2 stored results"),
        (lambda records: records.listed.append(records.listed[0] | {"id": "0"}), "nobody was told"),
        (lambda records: records.listed[0].update(winners=["nobody"]), "another stored result"),
        (lambda records: records.listed[0].update(room="BCDFGH"), "another stored result"),
        (lambda records: first_log(records).clear(), "log that differs"),
        (lambda records: first_log(records).pop(), "log that differs"),
        (lambda records: first_log(records).pop(len(first_log(records)) // 2), "log that differs"),
        (lose_webhooks, "has no webhook"),
        (lambda records: records.webhooks[0].data.update(room="BCDFGH"), "another result"),
        (lambda records: records.webhooks.append(records.webhooks[0]._replace(id="0")), "2 ids"),
    ],
)
def test_the_checker_fails_doctored_results(report, alter, verdict):
    records = deepcopy(report.records)
    alter(records)
    (problem,) = results.problems(report.histories, records)
    assert verdict in problem
