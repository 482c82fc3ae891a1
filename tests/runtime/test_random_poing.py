"""Poing under random commands and times."""

from tapage_server.games.poing.cards import builtin_deck
from tapage_server.runtime import codec as serialization
from tests.runtime.random_play import RandomPlay, as_test, strings_in


class RandomPoing(RandomPlay):
    game = "poing"

    def __init__(self):
        super().__init__()
        deck = builtin_deck("en").values()
        self.unrevealed = {string for card in deck for string in (card.id, card.text)}
        self.sealed = {}
        self.last_launch = {}
        self.read_up_to = 0
        self.checked = {}

    def draw_settings(self, dice):
        return {
            "mode": dice.choice(["typed", "spoken"]),
            "cards_per_color": dice.choice([1, 1, 2]),
            "challenge": dice.random() < 0.3,
            "final": dice.random() < 0.7,
            "games": dice.choice([1, 1, 2]),
            "lockout_ms": dice.choice([0, 300]),
            "launch_window_ms": dice.choice([0, 250]),
            "countdown_ms": dice.choice([100, 2000]),
            "verdict_ms": dice.choice([0, 300]),
            "dance_after_ms": dice.choice([100, 3000]),
            "away_ms": dice.choice([500, 60_000]),
        }

    def game_fields(self, name, room, dice):
        match name:
            case "propose" | "start_countdown" | "defend" | "raise_motion":
                return [{"text": f"thing{next(self.numbers)}x"}]
            case "vote":
                return [{"fist": True}, {"fist": True}, {"fist": False}]
            case "dance":
                return [{"on": True}, {"on": False}]
        return [{}]

    def sent(self, actor, name, fields, reply):
        if name == "start_countdown" and reply["type"] == "ack":
            self.sealed[fields["text"]] = actor.you
            self.last_launch[actor.you] = fields["text"]

    def check_secrets(self, room):
        history = self.run(self.stage.store.read(self.room_id, self.read_up_to + 1)).history
        for entry in (serialization.read_entry(stored) for stored in history):
            self.read_up_to = entry.seq
            for event in entry.events:
                if event.type == "card_revealed":
                    self.unrevealed -= {event.card.id, event.card.text}
                elif event.type == "countdown_ended":
                    self.sealed.pop(self.last_launch.get(event.player), None)
        # The tenth player is p10, and so is a card.
        self.unrevealed -= {member.id for member in room.members}
        for actor in self.actors:
            seen = strings_in(actor.frames[self.checked.get(actor, 0) :])
            self.checked[actor] = len(actor.frames)
            assert not seen & self.unrevealed
            assert not seen & {text for text, owner in self.sealed.items() if owner != actor.you}

    def play_to_the_end(self):
        # Idle turns end by themselves: ten cards, then a final, at a minute and a half each.
        self.run(self.stage.wait(20 * 120_000))


TestRandomPoing = as_test(RandomPoing)
