/** Reactions that float up the screen, in a layer that takes no room and no tap. */

import { h } from "../common/dom.js";

/** @import { Reaction } from "./tray.js" */

/** @type {readonly Reaction[]} */
export const REACTIONS = ["👍", "😂", "😮", "👏", "🔥", "👊"];

const LIFE_MS = 2600;
const MOST_AFLOAT = 24;
/** A pulse comes four times a second at most, so a flood at this rate never fills the layer. */
const MOST_A_PULSE = 2;

const layer = h("div", { class: "floating", "aria-hidden": "true" });
document.body.prepend(layer);

/** @param {Record<string, number>} counts A pulse's `reactions`. */
export function float(counts = {}) {
  const sent = REACTIONS.filter((emoji) => counts[emoji] > 0);
  // In a flood each has its turn, as often as its share of the counts.
  const drawn = sent.map((emoji) => ({ emoji, rank: Math.random() ** (1 / counts[emoji]) }));
  const isQuiet = layer.childElementCount < MOST_AFLOAT / 2;
  for (const { emoji } of drawn
    .sort((one, other) => other.rank - one.rank)
    .slice(0, isQuiet ? REACTIONS.length : MOST_A_PULSE))
    launch(emoji, counts[emoji]);
}

/** @type {(emoji: Reaction, count: number) => void} */
function launch(emoji, count) {
  if (layer.childElementCount >= MOST_AFLOAT) return;
  const reaction = h("span", {}, emoji, count > 1 && h("b", {}, `×${count}`));
  reaction.style.setProperty("--across", `${Math.random()}`);
  reaction.style.setProperty("--up", `${Math.random()}`);
  reaction.style.setProperty("--kind", `${REACTIONS.indexOf(emoji)}`);
  reaction.style.setProperty("--life", `${LIFE_MS}ms`);
  layer.append(reaction);
  setTimeout(() => reaction.remove(), LIFE_MS);
}
