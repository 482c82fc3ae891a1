/** Hearing the operator's notice. */

import { here } from "./address.js";
import { showNotice } from "./notice-banner.js";

let heard = false;

/** @param {{text?: string, until?: number | null}} notice */
function show({ text = "", until }, now = Date.now()) {
  heard ||= text !== "";
  if (heard) showNotice(text, until ? until - now : Infinity);
}

/** For a page with no connection. */
export async function fetchNotice() {
  const before = heard;
  const reply = await fetch(here("api/notice")).catch(() => null);
  const notice = reply?.ok && (await reply.json());
  if (notice && heard === before)
    show(notice, Date.parse(`${reply.headers.get("Date")}`) || undefined);
}

/** @param {import("../sdk/tapage.js").Room} room */
export function followNotice(room) {
  // A notice that still stands is sent again after each welcome.
  show({});
  room.on("state_changed", ({ state }) => state === "connected" && show({}));
  room.on("notice", (notice) => show(notice, room.now()));
}
