// This client's copy of a room: its `seq`, its view, and the events that led there. No I/O.

import { frozen } from "./codec.js";
import { event, eventsLost, notice } from "./notices.js";

/** @import { Delivery, Origin } from "./notices.js" */
/** @import { Missed, Update, View, Welcome } from "./protocol.js" */

/**
 * The game that a replay starts in, or null if it doesn't tell. A room changes game only between
 * games, so the events of an earlier one run to its result.
 * @param {Missed[]} missed
 * @param {string} latest
 */
function firstGame(missed, latest) {
  let game = null;
  for (const one of missed.flatMap(({ events }) => events)) {
    if (one.type === "game_changed") return game;
    if (one.type === "game_ended" && one.result) game = one.result.game;
  }
  return latest;
}

/** Each event is returned once and in order, or an `events_lost` stands in its place. */
export class Replica {
  seq = 0;
  /** @type {string | null} The game of the latest event. */
  game = null;
  /** @type {View | null} */
  #view = null;
  /** @type {Partial<View> | null} The changes since `#view`, which wait until someone looks. */
  #unmerged = null;
  #positionLost = false;

  /** @param {number | undefined} afterSeq */
  constructor(afterSeq) {
    /** Where to resume from, if there is a history to continue. */
    this.afterSeq = afterSeq;
  }

  get view() {
    if (this.#unmerged) {
      this.#view = /** @type {View} */ (Object.freeze({ ...this.#view, ...this.#unmerged }));
      this.#unmerged = null;
    }
    return this.#view;
  }

  get step() {
    return this.#unmerged?.step ?? this.#view?.step;
  }

  /** The room may have been rolled back, so our `seq` may now name a different update. */
  forgetPosition() {
    this.afterSeq = undefined;
    this.#positionLost = true;
  }

  /**
   * @param {Welcome} welcome
   * @returns {Delivery[]}
   */
  restart(welcome) {
    if (!welcome.view.game) throw new TypeError("the welcome has no view");
    const { game } = welcome.view;
    const origin = { seq: welcome.seq, at: welcome.now, replayed: false, game };
    const missed = this.#missed(welcome, { ...origin, replayed: true });
    this.game = game;
    this.#positionLost = false;
    this.seq = this.afterSeq = welcome.seq;
    this.#view = /** @type {View} */ (welcome.view);
    this.#unmerged = null;
    return [...missed, notice({ type: "view_changed", seq: this.seq }, origin)];
  }

  /**
   * Throws if an update is missing, since this socket can't then be followed any further.
   * @param {Update} frame
   * @returns {Delivery[]}
   */
  advance(frame) {
    const { seq, at } = frame;
    if (seq <= this.seq) return [];
    if (seq !== this.seq + 1) throw new RangeError(`update ${seq} came after ${this.seq}`);
    const update = this.#withWholeLists(frame);
    const { changes } = update;
    const happened = this.#follow(frame, false);
    const origin = { seq, at, replayed: false, game: this.game };
    const deliveries = [notice(update, origin), ...happened];
    // When the room changes game, the changes are the whole new view. Hold mode repeats `game`.
    if ("game" in changes && changes.game !== this.view?.game) this.#view = this.#unmerged = null;
    if (Object.keys(changes).length > 0) {
      this.#unmerged = Object.assign(this.#unmerged ?? {}, changes);
      deliveries.push(notice({ type: "view_changed", seq }, origin));
    }
    this.seq = this.afterSeq = seq;
    return deliveries;
  }

  /**
   * The update as if we hadn't asked for `appends`.
   * @param {Update} frame
   * @returns {Update}
   */
  #withWholeLists(frame) {
    if (!frame.appends) return frame;
    const { appends, ...update } = frame;
    const view = /** @type {any} */ (this.view);
    const lists = Object.entries(appends).map(([name, { drop, items }]) => [
      name,
      view[name].slice(drop).concat(items),
    ]);
    return frozen({ ...update, changes: { ...update.changes, ...Object.fromEntries(lists) } });
  }

  /**
   * @param {Welcome} welcome
   * @param {Origin} origin That of an `events_lost`.
   */
  #missed(welcome, origin) {
    const { afterSeq } = this;
    if (this.#positionLost) return [event(eventsLost("sequence_broken"), origin)];
    if (afterSeq === undefined) return [];
    if (!welcome.recovered) return [event(eventsLost("not_recovered"), origin)];
    const missed = welcome.missed.filter(({ seq }) => seq > afterSeq);
    this.game ??= firstGame(missed, welcome.view.game);
    return missed.flatMap((one) => this.#follow(one, true));
  }

  /**
   * The events of one update, each with its game.
   * @param {Missed} update
   * @param {boolean} replayed
   */
  #follow({ seq, at, events }, replayed) {
    return events.map((one) => {
      if (one.type === "game_changed") this.game = one.game;
      return event(one, { seq, at, replayed, game: this.game });
    });
  }
}
