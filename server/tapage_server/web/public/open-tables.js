/** The home screen's list of public tables: kept fresh while it is seen, and still under a thumb. */

import { here } from "../common/address.js";
import { h, icon } from "../common/dom.js";
import { expose } from "../common/expose.js";
import { gameOf } from "../common/games.js";
import { language } from "../common/language.js";
import { PLAY_NOW } from "../play/address-bar.js";
import { change } from "../play/app.js";
import { button } from "../play/controls.js";
import { go } from "../play/current-room.js";
import { t } from "./home-words.js";

/** @typedef {{code: string, game: string, status: string, players: number, capacity: number}} Listing */

const timing = { refreshMs: 4000, limitMs: 10_000 };
expose({ openTables: timing });

/** The list always takes the height of this many rows, so nothing under it moves. */
const FIRST_ROWS = 3;

/**
 * A table keeps its row. One that has gone says so for a while, and then frees it.
 * @type {({table: Listing, gone: boolean} | null)[]}
 */
let rows = [];
let shown = FIRST_ROWS;
/** @type {"tables.none" | "tables.failed" | null} */
let whyEmpty = null;
/** Whether an answer or the next refresh is awaited. */
let following = false;

/** @param {Listing[]} tables */
function place(tables) {
  const unplaced = new Map(tables.map((table) => [table.code, table]));
  rows = rows.map((row, index) => {
    const table = row && unplaced.get(row.table.code);
    // Rows out of sight are dealt again, so that they fill the gaps.
    if (!row || index >= shown) return null;
    unplaced.delete(row.table.code);
    return table ? { table, gone: false } : row.gone ? null : { ...row, gone: true };
  });
  for (const table of unplaced.values()) {
    const free = rows.indexOf(null);
    rows[free < 0 ? rows.length : free] = { table, gone: false };
  }
}

async function refresh() {
  following = !document.hidden && document.querySelector(".open-tables") !== null;
  if (!following) return;
  const request = new AbortController();
  setTimeout(() => request.abort(), timing.limitMs);
  try {
    const reply = await fetch(here(`api/lobby?language=${language}`), { signal: request.signal });
    /** @type {{rooms: Listing[]}} */
    const { rooms } = await reply.json();
    place(rooms.filter((table) => !gameOf(table).problem));
    whyEmpty = "tables.none";
  } catch {
    whyEmpty = "tables.failed";
  }
  change();
  setTimeout(refresh, timing.refreshMs);
}
document.addEventListener("visibilitychange", () => following || refresh());

/** @param {{table: Listing, gone: boolean}} row */
function tableButton({ table, gone }) {
  const { code, status, players: count, capacity } = table;
  const { title, board } = gameOf(table);
  const inGame = status === "playing" || status === "paused";
  const state = gone ? "gone" : inGame ? "playing" : "soon";
  const about = [h("b", { lang: board.titleLanguage }, title), h("small", {}, t(`table.${state}`))];
  const seats = { role: "img", "aria-label": t("table.players", { count, capacity }) };
  return button(
    [icon(board.picture), h("span", {}, about), h("b", seats, `${count}/${capacity}`)],
    () => go(`${PLAY_NOW}/${code}`),
    { class: "open-table", "data-key": code, disabled: gone },
  );
}

export function openTables() {
  if (!following) {
    following = true;
    // Once this is on the page.
    queueMicrotask(refresh);
  }
  function showAll() {
    shown = rows.length;
    change();
  }
  const items = Array.from({ length: shown }, (_, index) => {
    const row = rows[index];
    return h("li", { "data-meaning": row?.table.code }, row && tableButton(row));
  });
  const count = rows.filter(Boolean).length;
  return h(
    "section",
    { class: "open-tables" },
    h(
      "header",
      {},
      h("h2", {}, t("tables")),
      rows.slice(shown).some(Boolean) &&
        button(t("tables.all", { count }), showAll, { class: "link" }),
    ),
    h("ul", {}, items),
    count === 0 && whyEmpty && h("p", { role: "status" }, icon("🪑"), t(whyEmpty)),
  );
}
