// The names that `room.on` takes.

import { snakeCase } from "./codec.js";
import { EVENTS, GAMES, PUSHED_FRAMES } from "./names.js";

const NOTICES = ["state_changed", "view_changed", ...PUSHED_FRAMES];
const TOPICS = ["*", "events_lost", ...NOTICES, ...EVENTS];

/**
 * Whether a handler of this topic gets a delivery. A game's event may be named like a notice, and
 * is never taken for it.
 * @param {string} topic
 * @param {import("./notices.js").Delivery} delivery
 */
export function matches(topic, { message, isEvent }) {
  if (topic === "*") return isEvent;
  return topic === message.type && isEvent !== NOTICES.includes(topic);
}

/**
 * An unknown name is only warned of, since a newer server may send it. In another package's game,
 * whose events aren't listed here, it is expected.
 * @param {string} topic
 * @param {string | undefined} game
 */
export function checkTopic(topic, game) {
  if (topic !== snakeCase(topic)) {
    throw new TypeError(`Events are named in snake_case: "${snakeCase(topic)}", not "${topic}".`);
  }
  if (game && GAMES.includes(game) && !TOPICS.includes(topic)) {
    console.warn("tapage: this SDK knows no event named", topic);
  }
}
