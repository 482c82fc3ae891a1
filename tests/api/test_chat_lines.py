"""`/api/chat`, as a streamer's tool calls it: a request for each line, under the default limits."""

from testkit.backend import bearer
from testkit.bare import seat, start
from tests.api.test_by_key import key_of

NONE = {"Authorization": ""}


async def test_a_rush_of_lines_from_one_address_all_count(backend, redis_url, dial):
    api, other = [await backend(redis=redis_url) for _ in range(2)]
    players = await seat(dial, [other.ws], vote_ms=600_000)
    key = await key_of(players[0], "chat")
    await (await start(players))[0].do("propose", text="a kite")
    lines = [{"viewer": f"v{n}", "text": "!fist" if n < 5 else "hello"} for n in range(120)]
    replies = [await api.post("/api/chat", json=line, headers=bearer(key)) for line in lines]
    line = {"viewer": "v0", "text": '!ok "é" & 100%', "id": "m1"}
    replies += [
        await api.post(
            "/api/chat", json=line | {"viewer": "bo"}, params={"key": key}, headers=NONE
        ),
        await api.get("/api/chat", params=line | {"key": key}, headers=NONE),
        await api.get("/api/chat", params={"key": key, "viewer": "cy", "text": ""}, headers=NONE),
    ]
    assert {reply.status_code for reply in replies} == {200}
    while ((await players[0].next("pulse"))["audience"] or {}).get("approvals") != 2:
        pass


async def test_a_bad_line_or_key_is_told_why(api, dial):
    (host,) = await seat(dial, [api.ws], 1)
    chat, moderator = await key_of(host, "chat"), await key_of(host, "moderator")
    good = {"viewer": "bo", "text": "!fist"}
    for key, line, status, words in [
        (chat, {"text": "!fist"}, 400, "missing required field `viewer`"),
        (chat, good | {"viewer": "b" * 141}, 400, "length <= 140 - at `$.viewer`"),
        (chat, good | {"text": "a" * 501}, 400, "length <= 500 - at `$.text`"),
        (chat, good | {"veiwer": "bo"}, 400, "Did you mean `viewer`?"),
        (moderator, good, 403, "take a `chat` key"),
        ("wrong", good, 401, "This key opens nothing"),
    ]:
        for request in ({"method": "POST", "json": line}, {"method": "GET", "params": line}):
            reply = await api.request(url="/api/chat", headers=bearer(key), **request)
            assert reply.status_code == status and words in reply.json()["message"]
