/** Fetching a finished game, with the story and the honours that its own folder draws from it. */

import { here } from "../common/address.js";
import { withDefaults } from "../common/game-hooks.js";
import { gameOf } from "../common/games.js";
import { retry } from "../common/retry.js";

/** @import { Recap, Teller } from "../kit/hooks.js" */
/** @import { Result, Update, View } from "../sdk/protocol.js" */

/** @type {Teller} */
const DEFAULT_TELLER = { story: () => [], honours: () => [] };

/** The fields that a log leaves out of every view. @type {Partial<View>} */
const UNLOGGED = {
  past_games: [],
  chat: [],
  text_ids: {},
  moderation: {
    word_filter: false,
    hold: false,
    words: [],
    pending: [],
    recaps: true,
    recent: [],
    hidden: [],
    protected: [],
    protected_words: [],
    withheld: [],
    approved: {},
    authors: {},
    chat: true,
    chat_on_air: false,
  },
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
  const { log, ...result } = found;
  // The first entry of a log has all the other fields.
  let view = /** @type {View} */ ({ ...UNLOGGED, ...gameOf(result).board.unloggedFields });
  const steps = log.map(({ at, events, changes }) => {
    view = /** @type {View} */ ({ ...view, ...changes });
    return { at, events, view };
  });
  // Someone whose place was taken has no standing.
  const names = new Map(
    steps.flatMap(({ view }) => view.players.map(({ id, name }) => [id, name])),
  );
  for (const { player, name } of result.standings) names.set(player, name);
  return { result, steps, name: (player) => names.get(player) ?? "…" };
}

/**
 * @param {string} id
 * @returns {Promise<Result & {log: Pick<Update, "at" | "events" | "changes">[]} | null>}
 */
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
