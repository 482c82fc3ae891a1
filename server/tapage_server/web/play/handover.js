/** The host gives a seat that has lost its player to someone else, or to a bot. */

import { here } from "../common/address.js";
import { h, icon } from "../common/dom.js";
import { say, t } from "../common/language.js";
import { face, nameOf } from "../common/seats.js";
import { inStreamerMode } from "./address-bar.js";
import { closeSheet, openSheet, send } from "./app.js";
import { botLevel } from "./bots.js";
import { button, commandButton } from "./controls.js";
import { sharedLink } from "./invitation.js";

/** @import { Scene } from "../common/scene.js" */
/** @import { Player } from "../sdk/protocol.js" */

/** @type {(scene: Scene, player: Player) => boolean} */
export const canHandOver = (scene, { connected, left }) =>
  scene.can("reissue_seat") && (left ? scene.inGame : !connected);

/** Whether the game would pause without this player. @type {(scene: Scene, id: string | null) => boolean} */
export function isNeeded({ inGame, view }, id) {
  const playing = view.players.filter(({ left, away, waiting }) => !left && !away && !waiting);
  return inGame && playing.length <= view.min_players && playing.some((one) => one.id === id);
}

/** For a row of the menu, which has room for one button. @param {Player} player */
export const handOverButton = ({ id }) =>
  button(t("handover.give"), () => openSheet(seatSheet(id)), { class: "hand-over small" });

/** What a waiting player's dock shows: the seats that they can take at once. @param {Scene} scene */
export function waitingDock(scene) {
  const own = scene.seat?.former_ids ?? [];
  const offers = scene.view.players
    .filter(
      ({ id, left, away, lent, waiting }) =>
        (left || away || lent) && !waiting && !own.includes(id),
    )
    .map(({ id, name }) =>
      commandButton(
        say("handover.claim", { name }),
        { type: "claim_seat", player: id },
        { class: "claim primary", "data-key": id },
      ),
    );
  return scene.can("claim_seat") && offers.length > 0
    ? h("div", { class: "seat-offers" }, offers)
    : h("p", { class: "waiting" }, t("lobby.latecomer"));
}

/** The seats that a paused game is waiting for. @param {Scene} scene */
export function awaitedSeats(scene) {
  const rows = scene.view.players
    .filter((player) => canHandOver(scene, player) && !player.waiting)
    .map((player) =>
      h(
        "li",
        { class: "person", "data-key": player.id },
        face(player),
        nameOf(player),
        choices(scene, player.id, true),
      ),
    );
  return rows.length > 0 && h("ul", { class: "awaited-seats" }, rows);
}

/** @type {(scene: Scene, id: string, short: boolean) => import("../common/dom.js").Child} */
function choices(scene, id, short) {
  async function reissue() {
    const ack = await send({ type: "reissue_seat", player: id });
    if (ack?.token) openSheet(seatSheet(id, ack.token));
  }
  async function addBot() {
    if (await send({ type: "add_bot", seat: id, level: botLevel() })) closeSheet();
  }
  const size = short ? "small" : "wide";
  return [
    button(t(short ? "handover.give" : "handover.link"), reissue, {
      class: `reissue launch ${size}`,
      "data-meaning": id,
    }),
    scene.can("add_bot") &&
      button([icon("🤖"), " ", t(short ? "handover.bot.short" : "handover.bot")], addBot, {
        class: `to-bot ${size}`,
        "data-meaning": id,
      }),
  ];
}

/**
 * @param {string} id
 * @param {string} [token] The seat's new token, once there is one.
 */
const seatSheet = (id, token) => (/** @type {Scene} */ scene) => {
  const name = scene.name(id);
  const title = say("handover.title", { name });
  const player = scene.view.players.find((one) => one.id === id);
  if (!player || !canHandOver(scene, player)) {
    const why = t(player?.connected ? "handover.taken" : "error.not_allowed");
    const done = button(t("close"), closeSheet, { class: "primary" });
    return { title, body: [h("p", { class: "seat-taken", role: "status" }, why), done] };
  }
  if (!token) return { title, body: [h("p", {}, t("handover.help")), choices(scene, id, false)] };
  const secret = inStreamerMode();
  const help = h("p", {}, t(secret ? "handover.hidden" : "handover.scan"));
  return { title, body: [help, sharedLink(here(`#seat=${token}`).href, { secret })] };
};
