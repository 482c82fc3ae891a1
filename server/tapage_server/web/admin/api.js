/** The HTTP API, called with the key that this tab keeps. */

import { here } from "../common/address.js";
import { recall, remember } from "../common/preferences.js";

/**
 * @typedef {{rooms: number, connections: number, reports: number}} Totals
 * @typedef {{room_id: string, code: string, game: string, status: string, players: number,
 *   connected: number, names: string[]}} RoomSummary
 * @typedef {{at: number, player: string, text: string}} TypedText
 * @typedef {{name: string, user: string | null, address_hash: string | null,
 *   banned: boolean}} Suspect
 * @typedef {Suspect & {id: string, former_ids: string[], left: boolean,
 *   removed_by: string | null}} Person
 * @typedef {Suspect & {id: string, at: number, room: string, room_id: string, game: string,
 *   reason: string | null, reporter: {name: string | null}, texts: TypedText[]}} Report
 * @typedef {{room_id: string, view: import("../sdk/protocol.js").View, texts: TypedText[],
 *   players: Person[]}} OpenRoom
 * @typedef {import("../sdk/protocol.js").Result & {room?: string}} ListedResult
 * @typedef {{text: string, until: number | null, refuse_new_rooms: boolean}} Notice
 * @typedef {{id: string, user: string | null, address_hash: string | null, until: number,
 *   reason: string | null, name?: string, room?: string}} Ban
 */

const TIMEOUT_MS = 20_000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server didn't answer.
   * @param {{message?: string, reason?: string}} [body]
   */
  constructor(status, { message, reason } = {}) {
    super(message ?? `HTTP ${status}`);
    this.status = status;
    this.reason = reason;
  }
}

export const savedKey = () => recall("api-key", "tab") ?? "";

/** @param {string} key Empty to forget it. */
export const saveKey = (key) => remember("api-key", key, "tab");

let clockOffsetMs = 0;

/** The server's clock, to a second or so. */
export const serverNow = () => Date.now() + clockOffsetMs;

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path What follows `/api/`.
 * @param {{body?: object, key?: string}} [options]
 * @returns {Promise<any>} The reply's JSON. A refusal is thrown as an `ApiError`.
 */
export async function request(method, path, { body, key = savedKey() } = {}) {
  // A header can't carry other characters, so no such key is the right one.
  if (/[^ -ÿ]/.test(key)) throw new ApiError(401);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const reply = await fetch(here(`api/${path}`), {
    method,
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal: timeout.signal,
  }).catch(() => null);
  const answer = await reply?.json().catch(() => undefined);
  clearTimeout(timer);
  if (!reply?.ok || !answer) throw new ApiError(reply?.status ?? 0, answer);
  clockOffsetMs = Date.parse(reply.headers.get("Date") ?? "") - Date.now() || 0;
  return answer;
}
