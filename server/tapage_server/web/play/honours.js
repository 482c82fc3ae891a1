/** The honours on a table screen. */

import { LiveHonours } from "../recap/live-honours.js";
import { app, change } from "./app.js";

/** @type {WeakMap<object, LiveHonours>} */
const byRoom = new WeakMap();

/** @param {import("../common/scene.js").Scene} scene */
export function honours({ view, seat }) {
  const { room } = app;
  if (!room || seat) return null;
  if (!byRoom.has(room)) byRoom.set(room, new LiveHonours(room, change));
  return byRoom.get(room)?.draw(view);
}
