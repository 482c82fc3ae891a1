/** Addresses on the server that served this page, whatever sub-path it is under. */

/** @param {string} path */
export function here(path) {
  return new URL(path, new URL("..", import.meta.url));
}

export const SOCKET_URL = here("ws").href.replace(/^http/, "ws");

/** A room's id, then a secret. */
export const KEY = /[0-9a-f]{16}\.[0-9a-f]{32}/;

/** A chat sticks its punctuation to a link's end, and invisible characters anywhere. @type {(name: string, value: string) => string} */
function unstuck(name, value) {
  const visible = value.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  const key = name === "key" && KEY.exec(visible)?.[0];
  return key || visible.replace(/[^\p{L}\p{N}_]+$/u, "").trim();
}

/** The options in this page's address. People add theirs at its end, so the last of a name wins. */
export function parameters() {
  const pairs = new URLSearchParams((location.search + location.hash).replace(/[?#]/g, "&"));
  /** @type {[string, string][]} */
  const options = [...pairs].map(([name, value]) => [name, unstuck(name, value)]);
  return new Map(options.filter(([, value]) => value));
}

/** @param {string} name */
export const parameter = (name) => parameters().get(name) ?? null;

/** Starts the play page's path for a seat from the viewers' queue, whose room gives no code. */
export const QUEUE_LINK = "queue=";
