"""The walk: every kind of step, in an order that a seed draws, with an audit after each."""

import asyncio
from collections import Counter
from dataclasses import replace
from random import Random

from testkit.privacy import play
from testkit.privacy.audit import Audit
from testkit.privacy.deployment import Deployment, frozen_delete, run_briefly
from testkit.privacy.ledger import Ledger, Person, Room, new_word
from testkit.privacy.table import Table
from testkit.waiting import until

GAMES = ("poing", "devine_tete")
STEPS = {
    "play": (*play.TYPED, "identical text", "challenge unsealed", "say"),
    "change_game": ("game changed",),
    "seat_latecomer": ("latecomer waits",),
    "leave_and_come_back": ("left and came back",),
    "seat_namesake": ("namesake of someone who left",),
    "add_bot": ("bot added",),
    "hand_seat_to_bot": ("seat handed to a bot",),
    "rotate_code": ("code rotated",),
    "switch_hold": ("hold mode",),
    "air_chat": ("chat on air",),
    "hide_line": ("line of chat hidden",),
    "erase_speaker": ("erased with a line of chat",),
    "report": ("reported",),
    "erase_in_report": ("erased once reported", "erased reporter", "report's webhook retried"),
    "visit_lobby": ("table listed, then private again",),
    "approve": ("approved",),
    "hide": ("hidden", "approval of a hidden text"),
    "kick_hidden_name": ("hidden name kicked and back",),
    "unhide": ("shown again",),
    "delete_recap": ("recap deleted",),
    "delete_result": ("result deleted",),
    "close_room": ("room closed",),
    "erase": ("erased", "replay from the start"),
    "erase_together": ("winner erased with the others",),
    "erase_beside_deletion": ("erased beside a deletion",),
    "erase_as_game_ends": ("erased as a game ended",),
    "erase_latecomer": ("erased latecomer, after a new code",),
    "erase_secret": ("erased with a sealed challenge", "erased with a written name"),
    "erase_one_of_two_authors": ("erased with an identical text",),
    "erase_and_come_back": ("back after erasure", "namesake of someone erased"),
    "remove_while_receiver_is_down": (
        "queued webhook with something erased",
        "queued webhook with something deleted",
        "webhook retried",
    ),
    "kill": ("killed",),
    "kill_as_erasure_arrives": ("killed as an erasure arrived",),
    "kill_during_erasure": ("killed during an erasure",),
    "read_store": ("stored log read", "webhook retried"),
}
"""Each step, and what the walk must have done by its end. It takes that step until it has."""
SILENT = ("play", "seat_latecomer", "leave_and_come_back", "add_bot")
"""These take nothing back, so the routes aren't read again after them."""
MAX_STEPS = 200


async def walk(store, seed, *, enough=bool, **variables):
    """It stops early once its findings are `enough`.

    `variables` are the servers' environment, such as the PYTHONPATH of another release.
    """
    random = Random(f"{seed} {store}")
    async with Deployment(store, Random(random.random()), variables) as deployment:
        await deployment.start()
        walk = Walk(deployment, random)
        await walk.run(enough)
    return walk


class Walk:
    def __init__(self, deployment, random):
        self.deployment, self.random = deployment, random
        self.ledger, self.done = Ledger(), Counter()
        self.audit = Audit(deployment, self.ledger, self.done)
        self.tables, self.trail = [], []

    @property
    def missing(self):
        return [kind for kinds in STEPS.values() for kind in kinds if not self.done[kind]]

    async def run(self, enough):
        self.tables = [await Table(self.deployment, self.ledger).open(game) for game in GAMES]
        for step in self._steps():
            self.trail.append(step)
            self.audit.step = f"step {len(self.trail)}, {step}"
            await getattr(self, step)(self.random.choice(self.tables))
            if step not in SILENT:
                await self.audit.routes(self.tables)
            await self.audit.connections(self.tables)
            self.audit.webhooks()
            if enough(self.audit.findings):
                return

    def _steps(self):
        steps = [*STEPS, *["play"] * 10, "hide", "erase", "erase_together", "change_game"]
        while steps and len(self.trail) < MAX_STEPS:
            yield from self.random.sample(steps, len(steps))
            steps = [step for step, kinds in STEPS.items() if set(kinds) & set(self.missing)]
            if "play" in steps:
                steps += ["play", "play", "change_game"]
        yield "read_store"

    # Play

    async def play(self, table):
        await self._in_game(table)
        await play.say(table, self.random, self.done)
        for _ in range(self.random.randint(6, 14)):
            if not await play.move(table, self.random, self.done):
                await self._between_games(table)
                return

    async def change_game(self, table):
        await self._between_games(table)
        (other,) = set(GAMES) - {table.view["game"]}
        table.game_changed_at = (await table.do("change_game", game=other))["seq"]
        self.done["game changed"] += 1
        await table.catch_up()

    async def seat_latecomer(self, table):
        await self._in_game(table)
        if seat := await table.seat(self._newcomer(table)):
            self.done["latecomer waits"] += table.host.seat(seat.id)["waiting"]

    async def leave_and_come_back(self, table):
        seat = await self._leave(table)
        self.done["left and came back"] += bool(await table.seat(seat.person))

    async def seat_namesake(self, table):
        await self._between_games(table)
        seat = await self._leave(table)
        namesake = await table.seat(replace(self._stranger(), name=seat.person.name))
        if namesake:
            await self.play(table)
            await self._erase(self.random.choice((seat, namesake)))
            self.done["namesake of someone who left"] += 1

    async def add_bot(self, table):
        await self._between_games(table)
        await table.do("configure", settings=self._settings_for_bots(table))
        self.done["bot added"] += (await table.host.send("add_bot"))["type"] == "ack"
        await table.catch_up()
        await self.play(table)

    async def hand_seat_to_bot(self, table):
        await self.play(table)
        seat = self.random.choice(list(table.players))
        table.drop(seat)
        await table.host.until(lambda _: not table.host.seat(seat.id)["connected"])
        if (await table.host.send("add_bot", seat=seat.id))["type"] == "ack":
            self.done["seat handed to a bot"] += 1
        else:
            await table.do("kick_player", player=seat.id)
        if self.random.random() < 0.5:
            await self._erase(seat)

    async def rotate_code(self, table):
        await table.do("rotate_code")
        table.room.codes.append(table.view["code"])
        self.done["code rotated"] += 1

    async def close_room(self, table):
        await self._between_games(table)
        if self.random.random() < 0.5:
            await table.do("close_room")
        else:
            await self.deployment.delete(f"rooms/{table.code}")
        self.tables.remove(table)
        self.tables.append(await Table(self.deployment, self.ledger).open(table.view["game"]))
        self.done["room closed"] += 1
        if table.players:
            await self._erase(self.random.choice(list(table.players)))

    # Moderation

    async def switch_hold(self, table):
        room = table.room
        await table.do("moderate", hold=not room.hold)
        room.hold, room.held = not room.hold, {}
        self.done["hold mode"] += room.hold
        await self.play(table)

    async def air_chat(self, table):
        """A line is said off the air, then one on it. In hold mode the first is masked anyway."""
        room = table.room
        await self.play(table)
        await table.do("moderate", chat_on_air=False)
        room.chat_on_air = False
        room.off_air = {line.text: self.ledger.tick() for line in room.chat} | room.off_air
        before = await play.say(table, self.random, self.done)
        await table.do("moderate", chat_on_air=True)
        room.chat_on_air = True
        after = await play.say(table, self.random, self.done)
        self.done["chat on air"] += bool(before and after and not room.hold)
        if room.hold:
            await self.audit.routes([table])
            await self.audit.connections(self.tables)
            await self.switch_hold(table)

    async def hide_line(self, table):
        await self._fill(table)
        if await play.say(table, self.random, self.done):
            await table.hide(table.room.chat[-1].text)
            self.done["line of chat hidden"] += 1

    async def approve(self, table):
        room = table.room
        if not room.hold:
            await self.switch_hold(table)
        if waiting := [text for text in table.view["moderation"]["pending"] if text in room.held]:
            await table.do("approve_text", text=(text := self.random.choice(waiting)))
            del room.held[text]
            self.done["approved"] += 1
        await self.audit.routes([table])
        await self.audit.connections(self.tables)
        await self.switch_hold(table)

    async def hide(self, table):
        await self.play(table)
        room = table.room
        words, erased = room.unique_names + room.texts[-8:], self.ledger.erased(room)
        if words := [word for word in words if word not in erased and word not in room.hidden]:
            await table.hide(word := self.random.choice(words))
            self.done["hidden"] += 1
            reply = await table.host.send("approve_text", text=word)
            if reply.get("reason") != "hidden":
                self.audit.report("leak", "hidden", "approve_text", reply)
            self.done["approval of a hidden text"] += 1

    async def kick_hidden_name(self, table):
        await self._in_game(table)
        seat = self.random.choice(list(table.players))
        if table.host.seat(seat.id)["name"] in table.room.unique_names:
            await table.hide(seat.person.name)
            await table.do("kick_player", player=seat.id)
            table.drop(seat)
            self.done["hidden name kicked and back"] += bool(await table.seat(seat.person))

    async def unhide(self, table):
        await self.hide(table)
        await self.audit.connections(self.tables)
        erased = {word for seat in self.ledger.seats if seat.erased_at for word in seat.words}
        if words := [word for word in table.hidden_ids if word not in erased]:
            word = self.random.choice(words)
            await table.host.send("unhide_text", text_id=table.hidden_ids.pop(word))
            del table.room.hidden[word]
            self.done["shown again"] += 1
            await table.catch_up()

    async def report(self, table):
        await self.play(table)
        self.done["reported"] += bool(await play.report(table, self.random, self.done))

    # The list

    async def visit_lobby(self, table):
        """A stranger is sent to a table while it is listed, and never to a private one."""
        host, settings = table.viewer("host"), {"language": "fr"}
        name = new_word(self.random)
        await host.enter("create_room", game="poing", name=name, settings=settings)
        self.ledger.rooms.append(room := Room([host.view["code"]], listed=True))
        if (await host.send("list_room", listed=True)).get("code") == "unknown_command":
            return
        await until(self.audit.lobby)
        await self._quick_play(table, "fr")
        await host.do("list_room", listed=False)
        room.listed = False
        await self.audit.lobby()
        for language in ("fr", "en"):
            await self._quick_play(table, language)
        await host.do("close_room")
        self.done["table listed, then private again"] += 1

    # Deletion

    async def delete_recap(self, table):
        game = await self._finish_a_game(table)
        await table.do("delete_recap", result=game.result)
        game.recap_deleted = True
        self.done["recap deleted"] += 1

    async def delete_result(self, table):
        await self._finish_a_game(table)
        games = [game for _, game in self.ledger.ended if not game.deleted]
        await (await self._deletion(self.random.choice(games)))

    # Erasure

    async def erase(self, table):
        await self.play(table)
        seats = [seat for seat in self.ledger.seats if not seat.erased_at]
        await self._erase(self.random.choice(seats))

    async def erase_speaker(self, table):
        await self._fill(table)
        if seat := await play.say(table, self.random, self.done):
            await self._erase(seat)
            self.done["erased with a line of chat"] += 1

    async def erase_in_report(self, table):
        """Its webhook waits meanwhile."""
        await self.play(table)
        await self._fill(table)
        self.deployment.receiver.go_down()
        if report := await play.report(table, self.random, self.done):
            await self.audit.routes([])
            people = {"erased once reported": report.line.seat, "erased reporter": report.reporter}
            kind = min(people, key=self.done.__getitem__)
            await self._erase(people[kind])
            self.done[kind] += 1
        await self.deployment.receiver.recover()

    async def erase_together(self, table):
        """The whole table at once, winners included, and one of them twice."""
        await self._between_games(table)
        await self._remove_bots(table)
        await self._in_game(table)
        while await play.move(table, self.random, self.done):
            pass
        self.done["winner erased with the others"] += bool(table.view["winners"])
        await asyncio.gather(*map(self._erase, [*table.players, next(iter(table.players))]))

    async def erase_beside_deletion(self, table):
        deletion = await self._deletion(await self._finish_a_game(table))
        await self._race(deletion, self._erase(self.random.choice(list(table.players))))
        self.done["erased beside a deletion"] += 1

    async def erase_as_game_ends(self, table):
        await self.play(table)
        await self._in_game(table)
        await play.move(table, self.random, self.done)
        playing = table.in_game
        await self._race(table.end(), self._erase(self.random.choice(list(table.players))))
        self.done["erased as a game ended"] += playing

    async def erase_latecomer(self, table):
        await self._in_game(table)
        if seat := await table.seat(self._stranger()):
            await self._finish_a_game(table)
            await self.rotate_code(table)
            await self._erase(seat)
            self.done["erased latecomer, after a new code"] += 1

    async def erase_secret(self, table):
        """Someone is erased while only they have seen what they typed."""
        game, field, kind, settings = self.random.choice(
            [secret for secret in play.SECRETS if not self.done[secret[2]]] or play.SECRETS
        )
        if table.view["game"] != game:
            await self.change_game(table)
        await self._between_games(table)
        await self._remove_bots(table)
        await self._in_game(table, **settings)
        while await play.move(table, self.random, self.done):
            if seats := [seat for seat, player in table.players.items() if player.view[field]]:
                await self._erase(seats[0])
                self.done[kind] += 1
                return

    async def erase_one_of_two_authors(self, table):
        await self.play(table)
        for room in self.ledger.rooms:
            seats = [seat for seat in room.seats.values() if not seat.erased_at]
            authors = Counter(text for seat in seats for text in set(seat.texts))
            if twins := [seat for seat in seats if any(authors[text] > 1 for text in seat.texts)]:
                await self._erase(self.random.choice(twins))
                self.done["erased with an identical text"] += 1
                return

    async def erase_and_come_back(self, table):
        await self.play(table)
        first, second = self.random.sample(list(table.players), 2)
        await asyncio.gather(self._erase(first), self._erase(second))
        await self.audit.routes(self.tables)
        await self._between_games(table)
        self.done["back after erasure"] += bool(await table.seat(first.person))
        namesake = replace(self._stranger(), name=second.person.name)
        self.done["namesake of someone erased"] += bool(await table.seat(namesake))
        await self._finish_a_game(table)

    async def remove_while_receiver_is_down(self, table):
        receiver = self.deployment.receiver
        receiver.go_down()
        await self._finish_a_game(table)
        game = await self._finish_a_game(table)
        await (await self._deletion(game))
        await self._erase(self.random.choice(list(table.players)))
        await receiver.recover()

    # Failures

    async def kill(self, table):
        await self.play(table)
        await table.end()
        await self.deployment.restart(self.deployment.any_node())
        await self._reconnect()
        self.done["killed"] += 1

    async def kill_as_erasure_arrives(self, table):
        cut = await self._cut_erasure(table, self.random.randint(0, 4), once_stored=False)
        self.done["killed as an erasure arrived"] += cut

    async def kill_during_erasure(self, table):
        cut = await self._cut_erasure(table, self.random.randint(1, 4), once_stored=True)
        self.done["killed during an erasure"] += cut

    async def read_store(self, _):
        await self.audit.store()

    # What the steps share

    def _stranger(self):
        return Person(*(new_word(self.random) for _ in range(3)))

    async def _quick_play(self, table, language):
        visitor = table.viewer("player")
        await visitor.enter("quick_play", name=new_word(self.random), language=language)
        if (room := self.ledger.room_of(code := visitor.view["code"])) is None:
            self.ledger.rooms.append(Room([code], listed=True))
        elif not room.listed:
            self.audit.report("leak", "code", "quick_play", code)
        await visitor.do("leave_room")

    def _newcomer(self, table):
        """Often someone who also sits in the other room."""
        here = {seat.person for seat in table.room.seats.values()}
        others = [seat.person for other in self.tables for seat in other.players]
        others = [person for person in others if person.name not in {p.name for p in here}]
        return self.random.choice([*others[:1], self._stranger()])

    def _settings_for_bots(self, table):
        return {"own_names": 0} if table.view["game"] == "devine_tete" else {}

    async def _fill(self, table):
        while len(table.players) < 3:
            if not await table.seat(self._newcomer(table)):
                await self._between_games(table)
                await self._remove_bots(table)

    async def _remove_bots(self, table):
        for player in table.view["players"]:
            if player["bot"] and not player["left"]:
                await table.do("kick_player", player=player["id"])

    async def _in_game(self, table, **settings):
        await self._fill(table)
        if table.view["status"] != "playing":
            await self._between_games(table)
            await table.start(play.settings(table.view, self.random) | settings)

    async def _between_games(self, table):
        await table.end()
        await table.catch_up()

    async def _finish_a_game(self, table):
        await self.play(table)
        await self._between_games(table)
        return table.room.games[-1]

    async def _leave(self, table):
        await self._fill(table)
        seat = self.random.choice(list(table.players))
        await table.players[seat].do("leave_room")
        table.drop(seat)
        return seat

    async def _deletion(self, game):
        """The request, ready to be sent."""

        async def listed():
            results = await self.deployment.get("results", params={"limit": 200})
            return any(result["id"] == game.result for result in results["results"])

        async def delete():
            await self.deployment.delete(f"results/{game.result}")
            game.deleted = True
            self.audit.deleted_bytes |= starts
            self.done["result deleted"] += 1

        await until(listed)
        starts = self.audit.note_bytes(game)
        return delete()

    async def _erase(self, seat):
        await self.deployment.delete(f"users/{seat.person.user}")
        self._note_erasure(seat)

    async def _cut_erasure(self, table, slices, once_stored):
        """The node runs for so many slices of time, and is killed. Returns whether no 200 came."""
        await self._finish_a_game(table)
        await self.play(table)
        await self.deployment.drained("removals")
        seat, node = self.random.choice(list(table.players)), self.deployment.any_node()
        with frozen_delete(node, f"users/{seat.person.user}") as answered:
            stored = False
            while slices and not answered():
                run_briefly(node)
                stored = stored or "removals" in self.deployment.store.read().queues
                slices -= stored or not once_stored
            node.kill()
            cut = not answered()
        await self.deployment.restart(node)
        if cut:
            await self.deployment.drained("removals")
        # It is all or nothing: the audit holds the rest to what the room shows.
        players = (await self.deployment.get(f"rooms/{table.code}"))["view"]["players"]
        if stored or not cut or all(p["user"] is None for p in players if p["id"] == seat.id):
            self._note_erasure(seat)
        else:
            self.done["erasure never began"] += 1
        await self._reconnect()
        return cut

    def _note_erasure(self, seat):
        self.ledger.erase(seat.person.user)
        self.done["erased"] += 1
        for table in self.tables:
            for erased in [each for each in table.players if each.erased_at]:
                table.drop(erased)

    async def _race(self, *requests):
        async def after(seconds, request):
            await asyncio.sleep(seconds)
            await request

        await asyncio.gather(*(after(self.random.random() / 100, request) for request in requests))

    async def _reconnect(self):
        for table in self.tables:
            for viewer in table.viewers:
                await viewer.come_back(viewer.seq)
