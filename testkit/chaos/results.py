"""Checks that each game whose end a client was told of has one result, its log and a webhook."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

import httpx
from msgspec import json

from testkit.backend import API_KEY, WebhookReceiver, bearer
from testkit.chaos.checker import History, Object
from testkit.waiting import until

PATIENCE_SECONDS = 30
"""A killed node's webhooks wait for their lease to lapse."""


class Webhook(NamedTuple):
    id: str
    data: Object


@dataclass
class Records:
    """What a backend can learn of the finished games."""

    listed: list[Object]
    logs: dict[str, list[Object]]
    """The events of each listed result's log, by its id."""
    webhooks: list[Webhook]
    """Each `game_ended` whose signature was verified, repeats included."""


async def collect(api_url: str, receiver: WebhookReceiver, histories: Sequence[History]) -> Records:
    told = {result_id for history in histories for result_id in _told(history)}
    # A result is stored before its webhook is queued. `problems` reports any that never comes.
    with suppress(TimeoutError):
        await until(
            lambda: told <= {webhook.data["result"]["id"] for webhook in _webhooks(receiver)},
            PATIENCE_SECONDS,
        )
    records = Records([], {}, _webhooks(receiver))
    async with httpx.AsyncClient(base_url=api_url, headers=bearer(API_KEY), trust_env=False) as api:
        page = await _get(api, "/api/results")
        while page["results"]:
            records.listed += page["results"]
            page = await _get(api, f"/api/results?cursor={page['next']}")
        for result in records.listed:
            log = (await _get(api, f"/api/results/{result['id']}"))["log"]
            records.logs[result["id"]] = [event for update in log for event in update["events"]]
    return records


def problems(histories: Sequence[History], records: Records) -> list[str]:
    found: list[str] = []
    unclaimed = {result["id"] for result in records.listed}
    for history in histories:
        for result_id, events in _told(history).items():
            unclaimed.discard(result_id)
            for problem in _game_problems(history.code, events, records):
                found.append(f"{history.name}: game {result_id[:8]} {problem}")
    return found + [f"nobody was told of result {result_id[:8]}" for result_id in sorted(unclaimed)]


def _told(history: History) -> dict[str, list[Object]]:
    """Each game's events by its result's id, as the spectator saw them if they saw it end."""
    return {game[-1]["result"]["id"]: game for log in history.logs for game in log.games()}


def _game_problems(code: str, seen: list[Object], records: Records) -> Iterator[str]:
    # The SDK's tuples become lists, as on the wire.
    events = json.decode(json.encode(seen))
    result = events[-1]["result"]

    stored = [one for one in records.listed if one["id"] == result["id"]]
    if len(stored) != 1:
        yield f"has {len(stored)} stored results"
    elif stored[0] != result | {"room": code, "room_id": stored[0].get("room_id")}:
        yield f"has another stored result: {stored[0]}, not {result}"
    else:
        for number, (logged, event) in enumerate(zip_longest(records.logs[result["id"]], events)):
            if logged != event:
                yield f"has a log that differs at event {number}: {logged}, not {event}"
                break

    webhooks = [one for one in records.webhooks if one.data["result"]["id"] == result["id"]]
    if not webhooks:
        yield "has no webhook"
    elif len(ids := {webhook.id for webhook in webhooks}) > 1:
        yield f"has webhooks with {len(ids)} ids"
    elif any(
        (webhook.data["room"], webhook.data["result"]) != (code, result) for webhook in webhooks
    ):
        yield "has a webhook with another result"


def _webhooks(receiver: WebhookReceiver) -> list[Webhook]:
    attempts = receiver.attempts
    return [Webhook(id_, body["data"]) for id_, body, _ in attempts if body["type"] == "game_ended"]


async def _get(api: httpx.AsyncClient, path: str) -> Any:
    """A node may still be reconnecting to Redis, after the last fault."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (response := await api.get(path)).status_code in (429, 503):
            await asyncio.sleep(float(response.headers["Retry-After"]))
    return response.raise_for_status().json()
