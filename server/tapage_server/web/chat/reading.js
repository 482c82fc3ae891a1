/** What of the chat this screen shows, and what its owner hasn't seen yet. */

import { MASK } from "../common/hiding.js";
import { inStreamerMode } from "../play/address-bar.js";
import { linesOf, speaker } from "./lines.js";
import { hasMuted } from "./mute.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */
/** @import { ChatLine } from "../sdk/protocol.js" */

export const chat = {
  /** Whether it was opened or closed by hand. @type {boolean | null} */
  wish: null,
  /** Whether a phone's one row holds the reactions, and not the field. */
  reacting: false,
  /** The time of the last line that was in sight. */
  readUntil: 0,
  /** Whether the last line came a moment ago. */
  fresh: false,
};

/** A streamer's screen may be captured, so it shows the chat unasked only if that is on air. @param {Scene} scene */
export const isVeiled = ({ view }) => inStreamerMode() && !view.moderation.chat_on_air;

/** @param {Scene} scene */
export function audibleLines(scene) {
  const lines = linesOf(scene).filter(({ player }) => !hasMuted(scene, player));
  const { code, moderation } = scene.view;
  if (!inStreamerMode()) return lines;
  return lines
    .filter(({ text }) => !moderation.pending.includes(text))
    .map((line) => (code ? { ...line, text: withoutCode(line.text, code) } : line));
}

/** @type {(text: string, code: string) => string} */
const withoutCode = (text, code) => text.replace(new RegExp([...code].join("\\W*"), "gi"), MASK);

/** @param {Scene} scene */
export const visibleLines = (scene) => (isVeiled(scene) && !chat.wish ? [] : audibleLines(scene));

/** @param {Scene} scene */
export const unreadLines = (scene) =>
  audibleLines(scene).filter(({ at, player }) => at > chat.readUntil && player !== scene.you);

/** @type {(scene: Scene, line: ChatLine) => string} */
export const quoted = (scene, { player, text }) =>
  t("chat.said", { name: speaker(scene, player).name, text });

/** A line that has just come, and that the log has no room for. @param {Scene} scene */
export function preview(scene) {
  const line = chat.fresh && visibleLines(scene).length > 0 && unreadLines(scene).at(-1);
  return line ? quoted(scene, line) : null;
}
