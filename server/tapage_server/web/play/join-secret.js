/**
 * The `secret` that this browser joins with. A ban is on that secret, so it lasts: a reload, another
 * name and another tab all use the same one.
 */

import { browserSecret, randomSecret, recall, remember } from "../common/preferences.js";

/** @import { Client, Room } from "../sdk/tapage.js" */

/** A tab that joined as someone else has a secret of its own for that room. @param {string} code */
const tabSecret = (code) => recall(`secret:${code}`, "tab") ?? browserSecret("secret");

/** A kick may have been a ban, so every tab's next join uses its secret. @param {Room} room */
export function noteKick({ code, you }) {
  if (code && you) remember(`kicked:${code}`, tabSecret(code));
}

/**
 * The same secret finds the same seat, after a double tap, a reload or a drop.
 * @type {(client: Client, fields: {name: string, language: "en" | "fr"}) => Promise<Room>}
 */
export const quickPlayWithSecret = (client, fields) =>
  client.quickPlay({ ...fields, secret: browserSecret("secret") });

/**
 * @param {Client} client
 * @param {{code: string, name: string, password: string | null}} fields
 * @param {string | null} [otherSeat] The seat that another tab holds, to join as someone else.
 */
export async function joinWithSecret(client, fields, otherSeat) {
  const { code, password } = fields;
  const kicked = recall(`kicked:${code}`);
  let secret = kicked || tabSecret(code);
  if (otherSeat && !kicked) {
    // A seat that is gone may have been banned, so only one that is still there allows a second.
    const watched = await client.watchRoom({ code, password });
    if (watched.view.players.some(({ id, left }) => id === otherSeat && !left))
      secret = randomSecret();
    watched.close();
  }
  remember(`secret:${code}`, secret, "tab");
  const room = await client.joinRoom({ ...fields, secret });
  if (kicked) remember(`kicked:${code}`, "");
  return room;
}
