"""Follows a room with no SDK, and resumes after a cut: python bare_websocket.py CODE [URL]"""

import json
import random
import sys
import time
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect


def show(events: list[dict[str, Any]], view: dict[str, Any]) -> None:
    for event in events:
        print(event["type"], f"({view['status']})", flush=True)


def main(code: str, url: str = "ws://localhost:8765/ws") -> None:
    view: dict[str, Any] = {}
    seq = None
    while True:
        try:
            with connect(url) as socket:
                socket.send(json.dumps({"type": "watch_room", "code": code, "after_seq": seq}))
                while True:
                    frame = json.loads(socket.recv())
                    if frame["type"] == "welcome":
                        view, seq = frame["view"], frame["seq"]
                        print("Watching", view["game"], flush=True)
                        for missed in frame["missed"]:
                            show(missed["events"], view)
                    elif frame["type"] == "update":
                        changes, seq = frame["changes"], frame["seq"]
                        is_another_game = changes.get("game", view["game"]) != view["game"]
                        view = changes if is_another_game else view | changes
                        show(frame["events"], view)
                    elif frame["type"] == "error":
                        if frame["code"] not in ("unavailable", "rate_limited"):
                            sys.exit(frame["message"])
                        time.sleep(frame.get("retry_after_ms", 0) / 1000)
                        break
        except ConnectionClosed as closed:
            close_code = closed.rcvd.code if closed.rcvd else 1006
            if 4000 <= close_code <= 4099:
                return
            if close_code == 1013:
                seq = None
        except (OSError, InvalidHandshake) as error:
            if not view:
                sys.exit(f"Can't connect to {url}: {error}")
        time.sleep(random.uniform(0.1, 1))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
