"""Each step of a replay is what an overlay key saw live, in any game played at random."""

from tests.runtime import test_random_devine_tete, test_random_poing
from tests.runtime.random_play import as_test

# A recap leaves out what belongs to the room, or to its other games.
OF_THE_ROOM = {"used_words", "past_games", "result", "moderation", "chat"}
# And what serves only a live stream.
OF_THE_STREAM = {"text_ids", "poll_cards"}


class Replayed:
    def after_opening(self):
        key = self.run(self.actors[0].do("create_key", scope="overlay"))["key"]
        self.overlay, self.live = self.stage.actor(1), []
        self.run(self.overlay.do("watch_room", key=key))
        take = self.overlay.take

        def keep(frame):
            take(frame)
            self.live.append((frame["at"], frame["events"], dict(self.overlay.view)))

        self.overlay.take = keep

    def send(self, actor, name, dice):
        # A replay shows texts as they are screened now, which the other tests check.
        # A line of chat is an update, but no step of a replay.
        if name not in ("moderate", "hide_text", "revoke_key", "delete_recap", "say"):
            super().send(actor, name, dice)

    def the_game_can_end(self):
        super().the_game_can_end()
        for game in self.stored().past_games:
            log, view = self.run(self.stage.recap(game.id))["log"], {}
            ends = [events for _, events, _ in self.live].index(log[-1]["events"]) + 1
            for step, (at, events, live) in zip(
                log, self.live[ends - len(log) : ends], strict=True
            ):
                view |= step["changes"]
                assert (step["at"], step["events"]) == (at, events)
                fields = live.keys() - OF_THE_ROOM - OF_THE_STREAM
                assert {name: view[name] for name in fields} == {
                    name: live[name] for name in fields
                }
            assert log[0]["events"][0]["type"] == "game_started"


class ReplayedPoing(Replayed, test_random_poing.RandomPoing):
    pass


class ReplayedDevineTete(Replayed, test_random_devine_tete.RandomDevineTete):
    pass


TestReplayedPoing = as_test(ReplayedPoing, examples=12)
TestReplayedDevineTete = as_test(ReplayedDevineTete, examples=12)
