/** The room as it was a delay ago: its view, its tally, its clock, its sounds and its reactions. */

import { TALLY_MS } from "../common/guess-tally.js";
import { Scene } from "../common/scene.js";
import { soundOf } from "../common/sound.js";
import { needsRevising, reviserOf } from "./masking.js";

/** @import { Sound } from "../common/sound.js" */
/** @import { Audience, GuessTally } from "../sdk/protocol.js" */
/** @import { Room, View } from "../sdk/tapage.js" */

export class DelayedFeed {
  /** @type {Audience | null} */
  audience = null;
  /** @type {GuessTally | null} */
  guesses = null;
  queued = 0;
  /** @type {View[]} The view on air, then those that wait their turn. */
  #views;
  #room;
  #delayMs;

  /**
   * @param {Room} room
   * @param {number} delayMs
   * @param {{ draw: () => void, playSound: (sound: Sound) => void, float: (counts?: Record<string, number>) => void }} output
   */
  constructor(room, delayMs, { draw, playSound, float }) {
    this.#room = room;
    this.#delayMs = delayMs;
    this.#views = [room.view];
    /** @param {GuessTally | null} tally */
    const showGuesses = (tally) => {
      this.guesses = tally;
      draw();
      if (tally) setTimeout(draw, tally.at + TALLY_MS + 1 - this.now());
    };
    room.on("view_changed", () => {
      const last = this.#views[this.#views.length - 1];
      const decided = last.moderation !== room.view.moderation;
      if (delayMs > 0 && (decided || needsRevising(last, room.view))) {
        this.#views = this.#views.map(reviserOf(room.view));
        draw();
      }
      this.#views.push(room.view);
      this.#later(() => {
        this.#views.shift();
        draw();
      });
    });
    room.on("state_changed", draw);
    room.on("pulse", ({ audience, drums, reactions, queued = 0 }) =>
      this.#later(() => {
        this.audience = audience;
        this.queued = queued;
        if (drums > 0) playSound("drum");
        float(reactions);
        draw();
      }),
    );
    room.on("guess_tally", (tally) => this.#later(() => showGuesses(tally)));
    room.on("game_started", () => this.#later(() => showGuesses(null)));
    room.on("game_changed", () =>
      this.#later(() => {
        this.audience = null;
        showGuesses(null);
      }),
    );
    room.on("*", (event, { replayed, game }) => {
      if (replayed || event.type === "events_lost" || game !== room.view.game) return;
      const sound = soundOf(event, new Scene(room.view, null, () => room.now()));
      if (sound) this.#later(() => playSound(sound));
    });
  }

  get view() {
    return this.#views[0];
  }

  get state() {
    return this.#room.state;
  }

  now = () => this.#room.now() - this.#delayMs;

  /** @param {() => void} act */
  #later(act) {
    if (this.#delayMs === 0) act();
    else setTimeout(() => this.state !== "closed" && act(), this.#delayMs);
  }
}
