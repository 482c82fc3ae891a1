/** Taking a seat by `#seat=TOKEN`, the link that a host shows to hand one over. */

import { explain, say } from "../common/language.js";
import { retry } from "../common/retry.js";
import { SEAT_LINK } from "./address-bar.js";
import { app, change, sceneOf, tell } from "./app.js";
import { client } from "./current-room.js";
import { deadSeatLink } from "./farewell.js";
import { newCardNote } from "./narration.js";
import { idOf, lastSeatIn, lastSeats, noteSeat } from "./saved-rooms.js";
import { showRoom } from "./show-room.js";

/** @import { Room } from "../sdk/tapage.js" */

/** @param {string} path `seat=TOKEN`, with whatever a chat has stuck to its end. */
export async function joinBySeatLink(path) {
  const token = /^\w+\.\w+/.exec(path.slice(SEAT_LINK.length))?.[0] ?? "";
  const { screen } = app;
  const wanted = () => app.screen === screen;
  /** @param {string} token */
  const rejoin = (token) =>
    retry(() => client.rejoinRoom({ token }), { wanted, alsoOn: ["rate_limited"] }).catch(
      () => null,
    );
  // Someone who is waiting in this room comes as themselves, or their own seat would stay empty.
  const own = lastSeats().find((seat) => idOf(seat) === idOf({ token }));
  const ownRoom = own && !own.busy && own.token !== token ? await rejoin(own.token) : null;
  const room = ownRoom ?? (await rejoin(token));
  if (!wanted()) return room?.close();
  if (!room) return change({ screen: deadSeatLink });
  if (ownRoom) claim(room, token);
  else borrow(room);
}

/** @type {(room: Room, token: string) => void} */
function claim(room, token) {
  showRoom(room);
  room.send({ type: "claim_seat", token }).catch((error) => tell(explain(error), true));
}

/** @param {Room} room */
function borrow(room) {
  const scene = sceneOf(room);
  const name = scene.seat?.name;
  const isNew = !lastSeatIn(room);
  if (isNew) noteSeat(room, { via: "link", borrowedName: name });
  showRoom(room);
  if (!isNew || !scene.inGame) return;
  tell([say("handover.borrowed", { name }), newCardNote(scene)]);
}
