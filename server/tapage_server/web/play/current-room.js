/** Getting into a room and staying there, through reloads and outages. */

import { SOCKET_URL } from "../common/address.js";
import { followNotice } from "../common/notice.js";
import { recall, remember } from "../common/preferences.js";
import { Client } from "../sdk/tapage.js";
import { currentPath, putHomeBehind, showPath } from "./address-bar.js";
import { app, change } from "./app.js";
import { stayAwake } from "./device.js";
import { expireWithTheGame } from "./expiry.js";
import { noteMissedDecisions } from "./idleness.js";
import { noteKick } from "./join-secret.js";
import { lazy } from "./lazy.js";
import { noteTexts } from "./moderation.js";
import { reactToEvents } from "./reactions.js";
import {
  forgetRoom,
  idOf,
  lastSeatIn,
  noteSeat,
  replaceSeat,
  saveRoom,
  seatStorage,
} from "./saved-rooms.js";

/** @import { Room } from "../sdk/tapage.js" */

export const client = new Client(SOCKET_URL, {
  storage: seatStorage,
  storageKey: `seats:${SOCKET_URL}`,
});

/**
 * A spectator has no token, so the tab keeps the password that worked, for a reload.
 * @type {(code: string, password?: string | null) => Promise<Room>}
 */
export async function watch(code, password = recall(`password:${code}`, "tab")) {
  const room = await client.watchRoom({ code, password });
  if (password) remember(`password:${code}`, password, "tab");
  return room;
}

/** @param {string} path What follows `#`: `CODE`, `CODE/watch`, `new/GAME`, or nothing. */
export function go(path) {
  if (path !== currentPath()) showPath(path, "pushState");
  dispatchEvent(new Event("popstate"));
}

/** Make this the page's room, and follow it. @param {Room} room */
export function showRoom(room) {
  leave();
  const isCreator = room.you === room.view.creator;
  room.on("state_changed", ({ state }) => {
    // A seat that another tab has taken is still this browser's, as is a room that its creator left.
    const kept = room.closeCode === 4000 || (room.closeCode === 1000 && isCreator);
    if (state === "closed" && app.room === room && !kept) forgetRoom(idOf(room));
    if (state === "closed" && room.closeCode === 4001) noteKick(room);
    if (room.closeCode === 1000 && app.room === room && !kept) replaceSeat(room.token ?? "");
    change();
  });
  room.on("pulse", ({ watchers, audience }) => {
    const same =
      JSON.stringify([watchers, audience]) === JSON.stringify([app.watchers, app.audience]);
    if (!same) change({ watchers, audience });
  });
  followNotice(room);
  reactToEvents(room);
  noteTexts(room);
  app.room = room;
  expireWithTheGame(room);
  noteMissedDecisions(room);
  room.subscribe((view) => {
    // The address follows the code, so that a reload finds the seat.
    if (view.code) showPath(`${view.code}${room.you ? "" : "/watch"}`);
    saveRoom(room);
    noteSeat(room);
    change();
  });
  followHandovers(room);
  stayAwake();
  putHomeBehind();
}

/** @param {Room} room */
function followHandovers(room) {
  // Each of these kills the link that a host may have kept for that seat.
  for (const type of /** @type {const} */ (["player_reconnected", "player_left", "seat_reissued"]))
    room.on(type, ({ player }, { seq }) =>
      remember(`moved:${idOf(room)}:${player}`, `${seq}`, "tab"),
    );
  // A creator whose seat is lent still hosts, so no refusal tells them.
  let offered = false;
  room.subscribe(({ players }) => {
    const isLent = players.some(({ id, lent }) => lent && id === lastSeatIn(room)?.id);
    if (isLent && !offered) lazy.handover.use(({ offerSeatBack }) => offerSeatBack());
    offered = isLent;
  });
}

/** Disconnect, and keep the seat. */
export function leave() {
  const { room } = app;
  Object.assign(app, { room: null, sheet: null, toasts: [], watchers: 0, audience: null });
  room?.close();
  stayAwake();
}
