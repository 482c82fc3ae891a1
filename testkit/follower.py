"""All the state logic that the protocol asks of a client, with its promises asserted."""


class Follower:
    def __init__(self):
        self.frames = []
        self.events = []
        self.view = self.seq = self.you = self.token = None

    def take(self, frame):
        self.frames.append(frame)
        if frame["type"] == "welcome":
            self.view, self.seq = frame["view"], frame["seq"]
            self.you, self.token = frame["you"], frame["token"]
            self.events += [event for missed in frame["missed"] for event in missed["events"]]
        elif frame["type"] == "update":
            assert frame["seq"] == self.seq + 1, "An update was skipped or repeated."
            changes, game = frame["changes"], self.view["game"]
            self.view = self.view | changes if changes.get("game", game) == game else dict(changes)
            self.seq = frame["seq"]
            for name, append in frame.get("appends", {}).items():
                self.view[name] = self.view[name][append["drop"] :] + append["items"]
            self.events += frame["events"]
        elif frame["type"] == "ack":
            assert frame["seq"] <= self.seq, "An ack came before its update."

    def told(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def seat(self, player):
        return next(seat for seat in self.view["players"] if seat["id"] == player)
