/** Watching a room by a key, however long the server takes to come up. */

import { Client } from "../sdk/tapage.js";
import { KEY, SOCKET_URL } from "./address.js";
import { expose } from "./expose.js";
import { explain, t, translator } from "./language.js";
import { followNotice } from "./notice.js";
import { retry } from "./retry.js";

/** @import { Room } from "../sdk/tapage.js" */

const words = translator({
  en: { wrong: "This link opens nothing. Check that you copied it whole, or ask for it again." },
  fr: { wrong: "Ce lien n’ouvre rien. Vérifie qu’il est bien copié, ou redemande-le." },
});

/**
 * Nothing tells a key that was revoked from one that was mistyped, so this claims neither.
 * @type {(error: any, key: string) => string}
 */
export function whyRefused(error, key) {
  if (!KEY.test(key)) return t("link.no_key");
  return ["bad_token", "room_not_found"].includes(error?.code) ? words.t("wrong") : explain(error);
}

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
