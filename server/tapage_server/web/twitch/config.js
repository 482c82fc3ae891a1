/** What the server writes into the pages that may read a chat. */

/**
 * @typedef {object} Config
 * @property {string} url The chat's address, or "" if the operator has turned reading off.
 * @property {Record<string, {fist?: string, guess?: string}>} words Each game's own commands.
 */

/** @type {Config} */
export const config = {
  ...{ url: "", words: {} },
  ...JSON.parse(document.getElementById("twitch")?.textContent ?? "{}"),
};
