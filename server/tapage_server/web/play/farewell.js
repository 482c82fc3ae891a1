/** The screens that say why a seat or a room is gone, who decided it, and what is left of it. */

import { h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { t } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { retry } from "../common/retry.js";
import { playNowButton } from "../public/play-now.js";
import { has as isPublicWord, t as publicWord } from "../public/words.js";
import { currentPath, TICKET_LINK } from "./address-bar.js";
import { app, change } from "./app.js";
import { button } from "./controls.js";
import { client, go, leave } from "./current-room.js";
import {
  bannedNotice,
  joining,
  notice,
  page,
  siteBanNotice,
  waysOn,
  whyClosed,
} from "./entrance.js";
import { seatSheet } from "./name-sheets.js";
import { recapLink } from "./past-games.js";
import { lastSeatIn } from "./saved-rooms.js";
import { showRoom } from "./show-room.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Farewell } from "../sdk/protocol.js" */
/** @import { Room, TapageError } from "../sdk/tapage.js" */
/** @import { LastSeat } from "./saved-rooms.js" */

const PICTURES = { removed: "🚪", handed_over: "📱", lent: "🤖", given_away: "🪑", unknown: "🌙" };

/** Take over from a room that has just closed. @param {Room} room */
export async function showWhyClosed(room) {
  const [seat, screen] = [lastSeatIn(room), app.screen];
  if (room.closeCode === 4000) return change({ screen: () => replaced(room) });
  const isBanned = room.closeReason?.includes("banned");
  // A public table's vote is a ban too, and has a farewell of its own.
  if (isBanned && !seat?.listed) return change({ screen: bannedNotice });
  if (room.closeCode === 4002) return change({ screen: closedScreen(noteClosing(room)) });
  if (!seat && room.closeCode)
    return change({ screen: () => notice("🚪", t("closed.kicked"), t("closed.revoked")) });
  if (!seat) return change({ screen: () => notice("🌙", t("closed.gone"), t("closed.gone.why")) });
  // A close frame doesn't say who removed a player. The refusal of their token does.
  const outcome = room.closeCode ? await rejoin(seat) : room;
  if (app.screen !== screen) return;
  if (outcome === room || !("view" in outcome)) {
    // A room's own ban kills the token, so this refusal is the site's.
    if ("reason" in outcome && outcome.reason === "banned")
      return change({ screen: siteBanNotice });
    const { farewell } = outcome;
    if (isBanned && !(farewell && publicFarewell(farewell)))
      return change({ screen: bannedNotice });
    return showFarewell(seat, farewell);
  }
  showRoom(outcome);
  // A creator who is dropped keeps the room, so nothing else would tell them.
  if (seat.listed && !outcome.view.players.some(({ id }) => id === outcome.you))
    change({ sheet: droppedSheet, pinnedSheet: droppedSheet });
}

const droppedSheet = () => ({
  title: publicWord("farewell.idleness"),
  body: [h("p", {}, publicWord("farewell.idleness.why")), seatSheet().body],
});

/** @type {(seat: LastSeat) => Promise<Room | TapageError>} */
const rejoin = ({ token }) =>
  retry(() => client.rejoinRoom({ token }), { alsoOn: ["rate_limited"] }).catch((error) => error);

/** A spectator has no token to ask by, so the tab keeps this for a reload. @param {Room} room */
function noteClosing({ code, view }) {
  const recaps = view.past_games.filter(({ recap }) => recap).map(({ id, game }) => ({ id, game }));
  /** @type {Farewell} */
  const farewell = { why: "closed", by: view.closed_by, reason: view.close_reason, recaps };
  remember(`farewell:${code}`, JSON.stringify(farewell), "tab");
  return farewell;
}

/** @type {(farewell: Farewell) => () => HTMLElement} */
export const closedScreen =
  ({ by, reason, recaps }) =>
  () =>
    notice("🌙", t("closed.gone"), whyClosed(by, reason), [recapList(recaps), waysOn()]);

/** @type {(seat: LastSeat, farewell: Farewell | null) => void} */
export function showFarewell({ code, name, via, listed }, farewell) {
  const parting = farewell?.why ?? "unknown";
  // Those two befall only a seat from the queue, which has screens of its own.
  const why = parting === "replaced" || parting === "offer_passed" ? "unknown" : parting;
  const publicScreen = listed && why !== "left" && publicFarewell(farewell);
  if (publicScreen) return change({ screen: publicScreen });
  if (farewell && why === "closed") return change({ screen: closedScreen(farewell) });
  if (why === "left" || why === "closed") return change({ screen: joining(code) });
  const who = t(`by.${farewell?.by ?? "host"}`);
  const intro = () =>
    h(
      "div",
      { class: "panel shut farewell" },
      icon(PICTURES[why]),
      h(
        "div",
        { role: "alert" },
        h("h1", {}, t(`farewell.${why}`)),
        h("p", {}, t(`farewell.${why}.why`, { who })),
      ),
    );
  const outro = () => [listed && playNowButton(), recapList(farewell?.recaps ?? [], "panel")];
  // A seat's link makes nobody its owner.
  const label = t(why === "lent" && via !== "link" ? "handover.take_back" : "form.join");
  if (via === "ticket" && why !== "removed")
    return change({ screen: () => page(intro(), byTicket(code, label), outro()) });
  if (name && via !== "link") app.drafts.set("name", name);
  change({ screen: joining(code, { intro, outro, label }) });
}

/** Null if it was a person who decided, and not the table. @param {Farewell | null} farewell */
function publicFarewell(farewell) {
  const title = `farewell.${farewell?.by ?? "over"}`;
  const why = `${title}.why`;
  if (!isPublicWord(title) || !isPublicWord(why)) return null;
  const choices = () => [waysOn(), recapList(farewell?.recaps ?? [])];
  return () => notice("🚪", publicWord(title), publicWord(why), choices());
}

/** @type {(code: string, label: string) => HTMLElement} */
function byTicket(code, label) {
  const ticket = recall(`ticket:${code}`, "tab");
  return ticket
    ? button(label, () => go(TICKET_LINK + ticket), { class: "primary" })
    : h("p", { class: "tagline" }, t("farewell.ticket"));
}

/** @type {(recaps: Farewell["recaps"], look?: string) => Child} */
export function recapList(recaps, look = "") {
  const rows = recaps.map((recap) => {
    const { title, board } = gameOf(recap);
    const about = h("p", {}, h("b", { lang: board.titleLanguage }, title));
    return h("li", { class: "past-game" }, about, recapLink(recap.id, t("past.recap")));
  });
  const heading = h("h2", {}, t("farewell.recaps"));
  return (
    rows.length > 0 &&
    h("section", { class: `farewell ${look}` }, heading, h("ul", {}, rows.reverse()))
  );
}

export const deadSeatLink = () => notice("🪑", t("closed.seat_link"), t("closed.seat_link.why"));

/** @param {Room} room */
function replaced(room) {
  function joinAgain() {
    leave();
    change({ screen: joining(room.code ?? "", { otherSeat: room.you }) });
  }
  return notice("📱", t("closed.replaced"), t("closed.replaced.why"), [
    button(t("closed.play_here"), () => go(currentPath()), { class: "primary" }),
    button(t("closed.join_again"), joinAgain, { class: "quiet" }),
  ]);
}
