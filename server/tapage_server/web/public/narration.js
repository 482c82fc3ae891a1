/** The sentences for what a public table does by itself. */

import { has, t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

/**
 * @param {import("../sdk/protocol.js").Event} event
 * @param {Scene} before
 * @returns {import("../play/narration.js").Narration | null} Null leaves it to the room's own.
 */
export function publicNarration(event, before) {
  if (!before.view.listed) return null;
  // The seat is lost in the same breath, which is the news.
  if (event.type === "player_idle") return { sentence: null };
  if (event.type !== "player_left") return null;
  const { removed_by: by, name, player } = event;
  const word = `event.${by}`;
  if (has(word)) return { sentence: t(word, { name }), shown: "room" };
  const isBot = before.view.players.some(({ id, bot }) => id === player && bot);
  return isBot && !by ? { sentence: null } : null;
}
