/** The reader on the streamer's own page. It runs while they are in the room, sheet open or not. */

import { recall, remember } from "../common/preferences.js";
import { app, change, tell } from "../play/app.js";
import { idOf } from "../play/saved-rooms.js";
import { config } from "./config.js";
import { Reader } from "./reader.js";
import { stateText } from "./status.js";
import { t } from "./words.js";

/** @import { Room } from "../sdk/tapage.js" */

/** The latest for this room, which stays to say why it ended. @type {Reader | null} */
export let reader = null;

/** @param {Room} room */
const savedAs = (room) => `twitch:${idOf(room)}`;

/** Go on with the chat that this browser was reading in this room. @param {Room} room */
export function followTwitch(room) {
  reader?.stop();
  reader = null;
  room.on("state_changed", ({ state }) => {
    if (state === "closed" && (app.room ?? room) === room) reader?.stop();
  });
  const [key, channel] = recall(savedAs(room))?.split(" ") ?? [];
  if (config.url && channel && room.you === room.view.creator) startReading(room, key, channel);
}

/** @type {(room: Room, key: string, channel: string) => void} */
export function startReading(room, key, channel) {
  reader?.stop();
  remember(savedAs(room), `${key} ${channel}`);
  let said = { state: "joining", slept: false };
  const own = new Reader(key, channel, () => {
    const [{ state, slept }, before] = [own, said];
    said = { state, slept };
    if (state === "revoked") remember(savedAs(room), "");
    if (state === "stopped" || state === "closed") return;
    const isShown = document.querySelector(".chat-state") !== null;
    // The room's own banner says that the server is away.
    const isNews = state !== before.state && ![state, before.state].includes("offline");
    if (isShown) change();
    else if (slept && !before.slept) tell(t("slept"), true);
    else if (isNews && state !== "joining") tell(stateText(own), state !== "reading");
    else if (state !== before.state) change();
  });
  reader = own;
}

export function stopReading() {
  if (app.room) remember(savedAs(app.room), "");
  reader?.stop();
  reader = null;
  change();
}
