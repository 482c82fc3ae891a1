/** What the server writes into the pages that may read a chat. */

/** @typedef {{fist?: string, guess?: string}} Words */

/**
 * @typedef {object} Config
 * @property {string} url The chat's address, or "" if the operator has turned reading off.
 * @property {Words} words The commands that work in every game. They are English.
 * @property {Record<string, Words>} own_words Those that each game adds.
 */

/** @type {Config} */
export const config = {
  ...{ url: "", words: {}, own_words: {} },
  ...JSON.parse(document.getElementById("twitch")?.textContent ?? "{}"),
};
