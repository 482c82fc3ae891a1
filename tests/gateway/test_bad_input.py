"""Bad input gets its error, changes nothing and disturbs nobody."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapage_protocol.codec import JSON, MSGPACK
from tapage_protocol.v1.catalog import COMMANDS
from tapage_protocol.v1.frames import Error
from testkit.bare import seat, start
from testkit.stage import READER

DEEP = b"[" * 50_000 + b"]" * 50_000

# fmt: off
IN_A_GAME = [
    (b"", "bad_message", "isn't valid"),
    (b"{", "bad_message", "isn't valid"),
    (b'{"type":"propose","text":"\\ud800"}', "bad_message", "surrogate pair"),
    (b'{"type":"configure","settings":{"a":' + DEEP + b"}}", "bad_message", "isn't valid"),
    (b"[]", "bad_message", "one object"),
    ({"id": "x"}, "bad_message", "`type`"),
    ({"id": "x", "type": 3}, "bad_message", "`type`"),
    ({"id": "x", "type": "shout"}, "unknown_command", "'shout'"),
    ({"id": 7, "type": "ping"}, "bad_message", "$.id"),
    ({"id": "x" * 141, "type": "ping"}, "bad_message", "--max-text-length"),
    ({"id": "x", "type": "vote"}, "bad_message", "`fist`"),
    ({"id": "x", "type": "vote", "fist": "true"}, "bad_message", "$.fist"),
    ({"id": "x", "type": "vote", "fist": True, "step": 1.5}, "bad_message", "$.step"),
    ({"id": "x", "type": "vote", "fist": True, "step": "1"}, "bad_message", "$.step"),
    ({"id": "x", "type": "vote", "fist": True, "step": 10**30}, "bad_message", "step"),
    ({"id": "x", "type": "propose", "text": "a", "step": 0}, "stale_step", "step 1"),
    ({"id": "x", "type": "propose", "text": "é" * 141}, "bad_message", "limit is 140"),
    ({"id": "x", "type": "propose", "text": " \u200b\u3164 "}, "bad_message", "blank"),
    ({"id": "x", "type": "propose", "text": "a\x1b[2J"}, "bad_message", "U+001B"),
    ({"id": "x", "type": "propose", "text": "a\u202eb"}, "bad_message", "U+202E"),
    ({"id": "x", "type": "propose", "text": "my turn"}, "not_allowed", "your turn"),
    ({"id": "x", "type": "vote", "fist": True}, "not_allowed", "thinking"),
    ({"id": "x", "type": "watch_room", "code": "BCDFGH"}, "already_in_room", "leave_room"),
]
OUTSIDE = [
    ({"type": "vote", "fist": True}, "not_in_room", "before `vote`"),
    ({"type": "create_room", "game": "chess"}, "bad_message", "poing"),
    ({"type": "create_room", "game": "poing", "name": "n" * 25}, "bad_message", "limit is 24"),
    ({"type": "create_room", "game": "poing", "settings": {"gams": 1}}, "bad_message", "`games`"),
    ({"type": "create_room", "game": "poing", "settings": {"vote_ms": 1}}, "bad_message", ">= 100"),
    ({"type": "create_room", "game": "poing", "settings": {"a": [[[]]]}}, "bad_message", "nested"),
    ({"type": "create_room", "game": "poing", "settings": {"mode": "x"}}, "bad_message", "spoken"),
    ({"type": "join_room", "code": "BCDFGH", "name": "Ana"}, "room_not_found", "No room"),
    ({"type": "join_room", "code": "}*{", "name": "Ana"}, "room_not_found", "6 consonants"),
    ({"type": "rejoin_room", "token": "nope"}, "bad_token", "token"),
    ({"type": "rejoin_room", "token": "0" * 16 + "." + "0" * 32}, "bad_token", "token"),
]
# fmt: on


async def expect(client, frame, code, words):
    reply = await client.ask_raw(frame if isinstance(frame, bytes) else msgspec.json.encode(frame))
    assert (reply["type"], reply["code"]) == ("error", code), frame
    assert words in reply["message"], reply
    sent_id = frame.get("id") if isinstance(frame, dict) else None
    assert reply["id"] == (sent_id if isinstance(sent_id, str) else None)


async def test_bad_input_in_a_game_reaches_nobody_else(dial, url):
    active, culprit, _ = await start(await seat(dial, [url]))
    seq = active.seq
    for case in IN_A_GAME:
        await expect(culprit, *case)
    assert (await active.do("propose", text="a lamp"))["seq"] == seq + 1


async def test_half_an_emoji_is_answered_by_its_id(dial, url):
    reply = await (await dial(url)).ask_raw(b'{"type":"join_room","name":"a\\ud83d","id":"s"}')
    assert (reply["id"], reply["reason"]) == ("s", "half_a_character")


async def test_bad_input_outside_a_room_opens_none(dial, server):
    client = await dial(server.url)
    for case in OUTSIDE:
        await expect(client, *case)
    assert server.node.rooms == {}


async def test_another_rooms_secret_opens_no_seat(dial, url):
    (mine,), (theirs,) = await seat(dial, [url], 1), await seat(dial, [url], 1)
    forged = theirs.token.split(".")[0] + "." + mine.token.split(".")[1]
    assert (await (await dial(url)).ask("rejoin_room", token=forged))["code"] == "bad_token"


async def test_an_oversized_frame_closes_with_1009_and_keeps_the_seat(dial, url):
    host, culprit, _ = await seat(dial, [url])
    await culprit.socket.send("x" * (256 * 1024 + 1))
    assert await culprit.closed() == 1009
    await host.do("start_game")
    await (await dial(url)).do("rejoin_room", token=culprit.token)


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_what_people_and_engines_really_send_is_accepted(dial, url, encoding):
    host = await dial(url, encoding)
    name = "👩‍👩‍👧 Zoé"
    await host.do("create_room", game="poing", name=f" {name}\n", settings={"games": 2.0}, new=[1])
    assert (host.view["players"][0]["name"], host.view["settings"]["games"]) == (name, 2)
    await host.do("lock_room", locked=True, step=0.0, id=None)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats()
    | st.text()
    | st.binary(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text() | st.integers(0, 9), inner)
    ),
    max_leaves=5,
)
FIELDS = sorted({name for kind in COMMANDS.values() for name in kind.__struct_fields__})


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(COMMANDS)),
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=4),
    st.sampled_from([JSON, MSGPACK]),
    st.none() | st.integers(0, 60),
)
def test_the_decoder_gives_a_command_or_an_error_that_can_be_sent(name, fields, encoding, cut):
    result = READER.read(encoding.encode({"type": name, **fields})[:cut], encoding)
    assert isinstance(result, Error | COMMANDS[name])
    assert encoding.encode(result)
