/** What the console shows, and keeping it up to date with the server. */

import { ApiError, request, savedKey, saveKey } from "./api.js";
import { explain, t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Ban, ListedResult, Notice, OpenRoom, Report, RoomSummary, Totals } from "./api.js" */

/** @typedef {"rooms" | "reports" | "results"} List */
/** @template T @typedef {{items: T[], next: string | null}} Page */

/**
 * @typedef {object} Confirmation
 * @property {Child} title
 * @property {Child} body
 * @property {string} label Of the button that goes ahead.
 * @property {(fields: Record<string, string>) => Promise<string>} run Gives what to say afterwards.
 */

export const TAB_NAMES = /** @type {const} */ ([
  "rooms",
  "reports",
  "results",
  "bans",
  "notice",
  "erasure",
]);
const PAGE_SIZE = 20;
const OUTCOME_MS = 6000;

const initial = () => ({
  tab: /** @type {(typeof TAB_NAMES)[number]} */ ("rooms"),
  totals: /** @type {Totals | null} */ (null),
  /** The cursor of each page of a list, up to the one on screen. */
  cursors: { rooms: [""], reports: [""], results: [""] },
  rooms: /** @type {Page<RoomSummary> | null} */ (null),
  reports: /** @type {Page<Report> | null} */ (null),
  results: /** @type {Page<ListedResult> | null} */ (null),
  /** A result's id, or a room's code. */
  resultSearch: "",
  /** The id of the room on screen, which outlasts its code. A typed code, until it has been read. */
  roomId: /** @type {string | null} */ (null),
  room: /** @type {OpenRoom | "missing" | null} */ (null),
  notice: /** @type {Notice | null} */ (null),
  bans: /** @type {Ban[] | null} */ (null),
  /** Why the last refresh, or signing in, failed. */
  problem: "",
  /** How the last action went. */
  outcome: /** @type {{text: string, failed: boolean} | null} */ (null),
  confirmation: /** @type {Confirmation | null} */ (null),
  /** Whether an action awaits its reply. */
  busy: false,
});

export const state = { ...initial(), draw() {} };
let refreshes = 0;

/** @param {Partial<typeof state>} fields */
export function change(fields) {
  Object.assign(state, fields).draw();
}

/** Show another part of the console, and load it. @param {Partial<typeof state>} fields */
export function navigate(fields) {
  change(fields);
  refresh();
}

/** @type {(list: List, cursors: string[], fields?: Partial<typeof state>) => void} */
export const turnTo = (list, cursors, fields = {}) =>
  navigate({ ...fields, cursors: { ...state.cursors, [list]: cursors }, [list]: null });

/** @param {string} roomId Or a code. */
export function openRoom(roomId) {
  navigate({ tab: "rooms", roomId, room: null });
  /** @type {HTMLElement | null} */ (document.querySelector(".room-details"))?.focus();
}

/** The address says what is on screen, so that a reload shows it again. */
export const place = () => `#${state.tab}${state.roomId ? `/${state.roomId}` : ""}`;

/** @param {string} hash What `place` gave. */
export function goTo(hash) {
  const [, name, roomId = null] = hash.match(/^#(\w+)(?:\/(\w+))?$/) ?? [];
  navigate({ tab: TAB_NAMES.find((tab) => tab === name) ?? "rooms", roomId, room: null });
}

export function signOut(problem = "") {
  refreshes += 1;
  saveKey("");
  change({ ...initial(), tab: state.tab, roomId: state.roomId, problem });
}

/** Read what is on screen again. An answer is dropped if a later refresh has begun. */
export async function refresh() {
  if (!savedKey()) return;
  const turn = ++refreshes;
  try {
    const [totals, notice, shown] = await Promise.all([
      request("GET", "totals"),
      request("GET", "notice"),
      readTab(),
    ]);
    if (turn === refreshes) change({ totals, notice, ...shown, problem: "" });
  } catch (error) {
    if (turn !== refreshes) return;
    if (error instanceof ApiError && error.status === 401) signOut(t("error.401"));
    else change({ problem: explain(error) });
  }
}

/** @returns {Promise<Partial<typeof state>>} */
async function readTab() {
  if (state.tab === "bans") return { bans: (await request("GET", "bans")).bans };
  if (state.tab === "reports") return { reports: await readPage("reports", { order: "newest" }) };
  if (state.tab === "results") return { results: await readResults(state.resultSearch) };
  if (state.tab !== "rooms") return {};
  const [rooms, shown] = await Promise.all([
    readPage("rooms", { unmasked: "true" }),
    state.roomId ? readRoom(state.roomId) : {},
  ]);
  return { rooms, ...shown };
}

/** @type {(list: List, query?: Record<string, string>) => Promise<Page<any>>} */
async function readPage(list, query = {}) {
  const cursor = state.cursors[list].at(-1) ?? "";
  const parameters = new URLSearchParams({ ...query, limit: `${PAGE_SIZE}`, cursor });
  const { [list]: items, next } = await request("GET", `${list}?${parameters}`);
  return { items, next: items.length === PAGE_SIZE ? next : null };
}

/** @param {string} search */
async function readResults(search) {
  if (!/^[0-9a-f]{32}$/.test(search)) return readPage("results", { order: "newest", room: search });
  const result = await request("GET", `results/${search}`).catch(nullIfMissing);
  return { items: result ? [result] : [], next: null };
}

/** @type {(idOrCode: string) => Promise<Partial<typeof state>>} */
async function readRoom(idOrCode) {
  if (state.room === "missing") return {};
  const seen = await request("GET", `rooms/${idOrCode}`).catch(nullIfMissing);
  const typed = seen && (await request("GET", `rooms/${seen.room_id}/texts`).catch(nullIfMissing));
  return typed ? { roomId: seen.room_id, room: { ...seen, ...typed } } : { room: "missing" };
}

/** @param {unknown} error */
function nullIfMissing(error) {
  if (error instanceof ApiError && error.status === 404) return null;
  throw error;
}

/** @type {(text: string, failed: boolean) => void} */
export function tell(text, failed) {
  const outcome = { text, failed };
  change({ outcome });
  setTimeout(() => state.outcome === outcome && change({ outcome: null }), OUTCOME_MS);
}

/**
 * Change something on the server, unless another action is under way, and say how it went.
 * @param {() => Promise<string>} action
 */
export async function perform(action) {
  if (state.busy) return;
  change({ busy: true, outcome: null });
  try {
    tell(await action(), false);
    state.confirmation = null;
  } catch (error) {
    tell(explain(error), true);
  }
  navigate({ busy: false });
}

/** Ask before an action that can't be undone. @param {Confirmation} confirmation */
export const confirm = (confirmation) => change({ confirmation, outcome: null });
