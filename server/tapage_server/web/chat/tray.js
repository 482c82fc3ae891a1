/** The buttons that send a reaction. */

import { h } from "../common/dom.js";
import { shake } from "../common/tap-guard.js";
import { REACTIONS } from "./floating.js";
import { t } from "./words.js";

/** @import { Room } from "../sdk/tapage.js" */
/** @typedef {import("../sdk/protocol.js").React["emoji"]} Reaction */

/** Any faster, and reacting would use up the allowance of commands that a vote needs. */
const PAUSE_MS = 300;
/** Commands go one at a time, so a vote never waits behind more than one reaction. */
let sending = false;
let sentAt = -Infinity;

/** @type {(room: Room, emoji: Reaction, control: Element) => Promise<void>} */
async function react(room, emoji, control) {
  if (room.state !== "connected") return shake(control);
  if (sending || performance.now() - sentAt < PAUSE_MS) return;
  [sending, sentAt] = [true, performance.now()];
  await room.send({ type: "react", emoji }).catch(() => shake(control));
  sending = false;
}

/** @param {Room} room */
export function tray(room) {
  const buttons = REACTIONS.map((emoji) => {
    /** @param {Event & {currentTarget: Element}} event */
    const onclick = ({ currentTarget }) => react(room, emoji, currentTarget);
    const label = t("chat.react", { emoji });
    return h("button", { type: "button", "aria-label": label, onclick }, emoji);
  });
  return h("div", { class: "tray", role: "group", "aria-label": t("chat.reactions") }, buttons);
}
