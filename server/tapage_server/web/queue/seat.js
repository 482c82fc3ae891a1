/** The play page of a viewer who was seated from the queue. Its ways out lead back to the audience. */

import { SOCKET_URL } from "../common/address.js";
import { explain, t as pageWord, translator } from "../common/language.js";
import { retry } from "../common/retry.js";
import { currentPath } from "../play/address-bar.js";
import { app, change } from "../play/app.js";
import { button } from "../play/controls.js";
import { go } from "../play/current-room.js";
import { bannedNotice, notice } from "../play/entrance.js";
import { closedScreen, recapList } from "../play/farewell.js";
import { showRoom } from "../play/show-room.js";
import { Client } from "../sdk/tapage.js";
import { audienceLink, keepOffer, keptOffer, readSeatLink } from "./offer.js";

/** @import { Farewell } from "../sdk/protocol.js" */
/** @import { Room, TapageError } from "../sdk/tapage.js" */

const en = {
  replaced: "Thanks for playing!",
  "replaced.why": "Your seat has gone to the next viewer. You can join the queue again.",
  offer_passed: "Your offer has passed",
  "offer_passed.why": "The seat has gone to the next viewer. You can join the queue again.",
  back: "Back to the audience",
};
/** @type {typeof en} */
const fr = {
  replaced: "Merci d’avoir joué !",
  "replaced.why": "Ta place passe à quelqu’un d’autre. Tu peux retourner dans la file.",
  offer_passed: "Ton tour est passé",
  "offer_passed.why": "La place est allée à quelqu’un d’autre. Tu peux retourner dans la file.",
  back: "Retourner dans le public",
};
const { t } = translator({ en, fr });

/** It stores no seat, since the home screen could offer one only by its code. */
const client = new Client(SOCKET_URL);

/** @param {string} path */
export async function joinFromQueue(path) {
  const { token, key } = readSeatLink(path);
  const { screen } = app;
  const wanted = () => app.screen === screen;
  try {
    const options = { wanted, alsoOn: ["rate_limited"] };
    const room = await retry(() => client.rejoinRoom({ token }), options);
    if (!room || !wanted()) return room?.close();
    keepOffer(key, { token, until: 0, player: room.you });
    showRoom(room);
  } catch (error) {
    if (wanted()) showRefusal(/** @type {TapageError} */ (error));
  }
}

/** Take over from a room that has just closed. @param {Room} room */
export function showWhyUnseated(room) {
  if (room.closeCode === 1000) return backToAudience();
  if (room.closeCode === 4000) {
    const playHere = button(pageWord("closed.play_here"), () => go(currentPath()), {
      class: "primary",
    });
    const [title, why] = [pageWord("closed.replaced"), pageWord("closed.replaced.why")];
    return change({ screen: () => notice("📱", title, why, [playHere, backButton("quiet")]) });
  }
  if (room.closeReason?.includes("banned")) return change({ screen: bannedNotice });
  // A close frame doesn't say what became of the seat. The refusal of its token does.
  return joinFromQueue(currentPath());
}

/** @param {TapageError} error */
function showRefusal(error) {
  const { token, key } = readSeatLink(currentPath());
  const { farewell, code, reason } = error;
  if (reason === "banned") return change({ screen: bannedNotice });
  const isGone = code === "bad_token" || code === "room_not_found";
  if (isGone && keptOffer(key)?.token === token) keepOffer(key, null);
  if (farewell?.why === "closed") return change({ screen: closedScreen(farewell) });
  const [picture, title, why] = wordsFor(farewell);
  const choices = () => [backButton("primary"), recapList(farewell?.recaps ?? [])];
  change({ screen: () => notice(picture, title, isGone ? why : explain(error), choices()) });
}

/** @param {Farewell | null} farewell */
function wordsFor(farewell) {
  const parting = farewell?.why ?? "unknown";
  if (parting === "replaced") return ["👏", t(parting), t(`${parting}.why`)];
  if (parting === "offer_passed") return ["⌛", t(parting), t(`${parting}.why`)];
  const why = parting === "left" || parting === "closed" ? "unknown" : parting;
  const who = pageWord(`by.${farewell?.by ?? "host"}`);
  return ["🪑", pageWord(`farewell.${why}`), pageWord(`farewell.${why}.why`, { who })];
}

/** The seat's address leaves the history, so that Back doesn't lead to a seat that is gone. */
const backToAudience = () => location.replace(audienceLink(readSeatLink(currentPath()).key));

/** @param {string} look */
const backButton = (look) => button(t("back"), backToAudience, { class: `to-audience ${look}` });
