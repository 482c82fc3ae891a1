/** Watching a room by a key, however long the server takes to come up. */

import { Client } from "../sdk/tapage.js";
import { SOCKET_URL } from "./address.js";
import { expose } from "./expose.js";
import { followNotice } from "./notice.js";
import { retry } from "./retry.js";

/** @import { Room } from "../sdk/tapage.js" */

/**
 * @param {string} key
 * @param {{secret?: string, delay_ms?: number}} [fields] More of `watch_room`'s.
 */
export function watchByKey(key, fields) {
  const client = new Client(SOCKET_URL);
  const entered = retry(() => client.watchRoom({ key, ...fields }), { alsoOn: ["rate_limited"] });
  // The caller handles a refusal.
  entered.then((room) => room && follow(room)).catch(() => {});
  return { entered: /** @type {Promise<Room>} */ (entered), stop: () => client.close() };
}

/** @param {Room} room */
function follow(room) {
  followNotice(room);
  expose({ room });
}
