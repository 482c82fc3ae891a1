/** Whose lines this device leaves out, room by room. The server is never told. */

import { h } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { app, change } from "../play/app.js";
import { toggle } from "../play/controls.js";
import { idOf } from "../play/saved-rooms.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

const MUTES_KEPT = 200;

/** A spectator knows a room only by its code, and a moderator by neither. */
export const roomName = () => app.room && (idOf(app.room) ?? app.room.code);

/** @returns {string[]} */
const mutes = () => JSON.parse(recall("chat-mutes") ?? "[]");

/** Leaving and coming back gives a player a new id. @type {(scene: Scene, id: string) => string[]} */
function keysOf({ view }, id) {
  const aliases = view.players.map((player) => [player.id, ...player.former_ids]);
  return (aliases.find((ids) => ids.includes(id)) ?? [id]).map((one) => `${roomName()} ${one}`);
}

/** @type {(scene: Scene, id: string) => boolean} */
export function hasMuted(scene, id) {
  const muted = mutes();
  return keysOf(scene, id).some((key) => muted.includes(key));
}

/** @type {(scene: Scene, id: string, on: boolean) => void} */
export function setMuted(scene, id, on) {
  const keys = keysOf(scene, id);
  const others = mutes().filter((key) => !keys.includes(key));
  remember("chat-mutes", JSON.stringify([...others, ...(on ? keys : [])].slice(-MUTES_KEPT)));
  change();
}

/** @type {(scene: Scene, id: string) => HTMLElement | null} */
export function muteToggle(scene, id) {
  if (id === scene.you || !roomName()) return null;
  const label = h("span", {}, t("chat.mute"), h("small", {}, t("chat.mute.help")));
  return toggle(label, hasMuted(scene, id), (on) => setMuted(scene, id, on));
}
