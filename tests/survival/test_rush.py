"""A crowd that asks for tables on two nodes, one of which is killed."""

import asyncio
from collections import Counter
from contextlib import suppress
from math import ceil

from websockets.exceptions import WebSocketException

from tapage_server.rooms.room import seated_people
from tapage_server.runtime.codec import read_room
from tapage_server.store.redis import RedisStore
from testkit.process import ServerProcess

PEOPLE, SECONDS, SEATS = 300, 4, 8


async def test_300_people_each_get_one_seat_at_few_tables(rig, dial, record_property):
    flags = "--redis", rig.redis.url, "--public"
    doomed, heir = nodes = [rig.enter_context(ServerProcess(*flags)) for _ in range(2)]
    retries, seated = Counter(), []

    async def enter(number, node, command, **fields):
        address = f"127.0.{1 + number // 200}.{1 + number % 200}"
        while True:
            with suppress(OSError, WebSocketException):
                person = await dial(node.url, local_addr=(address, 0))
                reply = await person.ask(command, **fields)
                if reply["type"] == "welcome":
                    return person
                assert reply["code"] == "unavailable", reply
            retries[command] += 1
            node = heir

    async def play(number):
        # They come twenty at a time, so that the kill finds some at each step.
        await asyncio.sleep(number // 20 * 20 * SECONDS / PEOPLE)
        node, asked = nodes[number % 2], {"name": f"N{number}", "secret": f"secret {number}"}
        seated.append(person := await enter(number, node, "quick_play", language="fr", **asked))
        if len(seated) == PEOPLE // 2:
            doomed.kill()
        if person.socket.remote_address[1] == doomed.port:
            await person.closed()
            person = await enter(number, heir, "rejoin_room", token=person.token)
        return person

    async with asyncio.timeout(60):
        people = await asyncio.gather(*map(play, range(PEOPLE)))

    await (store := RedisStore(rig.redis.url)).open()
    rig.push_async_callback(store.close)
    stored = [await store.read(room_id) for room_id in await store.list_rooms("", 1000)]
    rooms = list(map(read_room, filter(None, stored)))
    seats = [(one.name, room.code) for room in rooms for one in seated_people(room)]
    assert sorted(seats) == sorted((f"N{n}", one.view["code"]) for n, one in enumerate(people))
    record_property("rooms", len(rooms))
    assert len(rooms) <= 1.1 * ceil(PEOPLE / SEATS)
    assert retries["quick_play"] and "Traceback" not in heir.log
