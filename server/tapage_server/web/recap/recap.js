/** Fetching a finished game, with the story and the honours that its own folder draws from it. */

import { here } from "../common/address.js";
import { withDefaults } from "../common/game-hooks.js";
import { gameOf } from "../common/games.js";
import { retry } from "../common/retry.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Player, Result } from "../sdk/protocol.js" */

/**
 * @typedef {object} Step One update of the game.
 * @property {number} at
 * @property {any[]} events
 * @property {any} view The whole view, after it.
 *
 * @typedef {object} Recap
 * @property {Result} result
 * @property {Step[]} steps
 * @property {(player: string) => string} name
 *
 * @typedef {object} Chapter One entry of the story.
 * @property {number} step The index of the step that its replay starts from.
 * @property {Child} body
 *
 * @typedef {object} Honour
 * @property {string} picture An emoji.
 * @property {string} title
 * @property {string} player
 * @property {string} reason
 * @property {string | null} [quote] What they typed.
 */

/** What the module of a board's `loadRecap` may export, and the default of each. */
const DEFAULT_TELLER = {
  /** @type {(recap: Recap) => Chapter[]} */
  story: () => [],
  /** The best first. One that nobody earned is falsy. @type {(recap: Recap) => (Honour | false | undefined)[]} */
  honours: () => [],
};

/** The fields that a log leaves out of every view. */
const UNLOGGED = {
  past_games: [],
  moderation: { word_filter: false, hold: false, words: [], pending: [], recaps: true },
};

/**
 * Keeps trying while the server is away.
 * @param {string} id
 * @param {() => boolean} wanted
 * @returns {Promise<Recap | null>} Null if there is no such recap, or it is no longer wanted.
 */
export async function fetchRecap(id, wanted) {
  const found = await retry(() => fetchJson(id), { wanted });
  if (!found?.log.length) return null;
  /** @type {Result & {log: {at: number, events: any[], changes: object}[]}} */
  const { log, ...result } = found;
  /** @type {any} */
  let view = { ...UNLOGGED, ...gameOf(result).board.unloggedFields };
  const steps = log.map(({ at, events, changes }) => {
    view = { ...view, ...changes };
    return { at, events, view };
  });
  // Someone whose place was taken has no standing.
  const names = new Map([
    ...steps.flatMap(({ view }) =>
      view.players.map((/** @type {Player} */ one) => [one.id, one.name]),
    ),
    ...result.standings.map(({ player, name }) => [player, name]),
  ]);
  return { result, steps, name: (player) => names.get(player) ?? "…" };
}

/** @param {string} id */
async function fetchJson(id) {
  try {
    const response = await fetch(here(`api/results/${id}`), { cache: "no-store" });
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`Status ${response.status}`);
    return await response.json();
  } catch (cause) {
    throw Object.assign(new Error("No recap yet.", { cause }), { code: "connection_failed" });
  }
}

/** A game whose module is missing or broken has no story and no honours. @param {Recap} recap */
export async function tellerOf({ result }) {
  try {
    return withDefaults(DEFAULT_TELLER, await gameOf(result).board.loadRecap());
  } catch (error) {
    console.error(error);
    return DEFAULT_TELLER;
  }
}
