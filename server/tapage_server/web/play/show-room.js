/** Staying in a room, through reloads and outages. */

import { followBench } from "../bench/dock.js";
import { followChat } from "../chat/notices.js";
import { followNotice } from "../common/notice.js";
import { remember } from "../common/preferences.js";
import { followPublicTable } from "../public/table.js";
import { followQueue } from "../queue/panel.js";
import { followTwitch } from "../twitch/own-reader.js";
import { putHomeBehind, showPath } from "./address-bar.js";
import { app, change } from "./app.js";
import { leave } from "./current-room.js";
import { stayAwake } from "./device.js";
import { expireWithTheGame } from "./expiry.js";
import { offerSeatBack } from "./handover.js";
import { noteMissedDecisions } from "./idleness.js";
import { noteKick } from "./join-secret.js";
import { noteTexts } from "./moderation.js";
import { reactToEvents } from "./reactions.js";
import { forgetRoom, idOf, lastSeatIn, noteSeat, replaceSeat, saveRoom } from "./saved-rooms.js";

/** @import { Room } from "../sdk/tapage.js" */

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
  followBench(room);
  followChat(room);
  expireWithTheGame(room);
  noteMissedDecisions(room);
  followPublicTable(room);
  followQueue(room);
  followTwitch(room);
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
    if (isLent && !offered) offerSeatBack();
    offered = isLent;
  });
}
