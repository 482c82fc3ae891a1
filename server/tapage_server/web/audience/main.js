/** The audience's page: it watches by a key, sends a viewer's votes, and queues them for a seat. */

import "../common/tap-guard.js";
import { float } from "../chat/floating.js";
import { tray } from "../chat/tray.js";
import { parameter } from "../common/address.js";
import { patch } from "../common/dom.js";
import { expose } from "../common/expose.js";
import { applyStylesOf } from "../common/game-styles.js";
import { loadGames, onLateGame } from "../common/games.js";
import { t } from "../common/language.js";
import { browserSecret } from "../common/preferences.js";
import { Scene } from "../common/scene.js";
import { watchByKey, whyRefused } from "../common/watch.js";
import * as kit from "../kit/board.js";
import { QueueViewer } from "../queue/viewer.js";
import { Ballot } from "./ballot.js";
import { Guessing } from "./guessing.js";
import { bar, message, screen } from "./screen.js";

const root = /** @type {HTMLElement} */ (document.getElementById("audience"));

/** @type {(room: import("../sdk/tapage.js").Room, key: string) => void} */
function follow(room, key) {
  let closing = 0;
  const guessing = new Guessing(room, draw);
  const queue = new QueueViewer(room, key, draw);
  /** @type {import("./screen.js").Voter} */
  const voter = { online: true, watchers: 0, audience: null, ballot: new Ballot(room, key, draw) };
  function draw() {
    clearTimeout(closing);
    queue.attend();
    if (room.state === "closed") return patch(root, message(t("link.dead")));
    voter.online = room.state === "connected";
    applyStylesOf(room.view.game);
    const scene = new Scene(room.view, null, () => room.now());
    const offer = queue.offer(scene);
    if (offer) return patch(root, [bar(voter.watchers), offer]);
    patch(root, [screen(scene, voter, guessing, queue.strip(scene)), tray(room)]);
    const left = (room.view.poll?.closes_at ?? 0) - room.now();
    if (left >= 0) closing = window.setTimeout(draw, left + 1);
  }
  room.on("pulse", ({ watchers, audience, reactions }) => {
    float(reactions);
    Object.assign(voter, { watchers, audience });
    draw();
  });
  room.on("game_changed", () => {
    voter.audience = null;
    draw();
  });
  onLateGame(draw);
  room.on("state_changed", draw);
  room.subscribe(draw);
}

addEventListener("hashchange", () => location.reload());

const key = parameter("key");
patch(root, message(key ? t("connecting") : t("link.no_key")));
expose(kit);
await loadGames();
if (key) {
  const { entered } = watchByKey(key, { secret: browserSecret("voter") });
  entered.then(
    (room) => follow(room, key),
    (error) => patch(root, message(whyRefused(error, key))),
  );
}
