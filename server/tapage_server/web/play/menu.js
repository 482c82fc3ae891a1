/** The menu: preferences, the host's controls, and the way out. */

import { h } from "../common/dom.js";
import { t } from "../common/language.js";
import { remember } from "../common/preferences.js";
import { face, nameOf } from "../common/seats.js";
import { legalLink } from "../common/site.js";
import { onlineOnly } from "../moderate/online.js";
import { listingSwitch } from "../public/listing.js";
import { peopleButtons } from "../public/person-sheet.js";
import { change, send } from "./app.js";
import { button, commandButton, confirmButton, toggle } from "./controls.js";
import { languageButton } from "./entrance.js";
import { canHandOver, handOverButton, isNeeded, takeBackButton } from "./handover.js";
import { nudgeButton } from "./idleness.js";
import { invitation } from "./invitation.js";
import { seatSheet } from "./name-sheets.js";
import { isMuted } from "./reactions.js";
import { steadyRows } from "./steady-rows.js";
import { streamingButton } from "./streaming-sheet.js";

/** @import { Scene } from "../common/scene.js" */

/** Whether removing a player also bans them. */
let banning = false;

/** @param {Scene} scene */
export function menu(scene) {
  /** @param {boolean} on */
  function setSound(on) {
    remember("muted", `${!on}`);
    change();
  }
  const body = [
    toggle(t("sound"), !isMuted(), setSound),
    takeBackButton(scene),
    // A public table is seldom between games, where the lobby has this button.
    scene.view.listed &&
      scene.can("take_seat") &&
      button(t("lobby.sit"), () => change({ sheet: seatSheet })),
    peopleButtons(scene),
    scene.view.code && streamingButton(),
    scene.you === scene.view.host
      ? scene.you && onlineOnly(hostControls(scene))
      : reclaimButton(scene),
    nudgeButton(scene),
    scene.inGame && invitation(scene),
    h(
      "div",
      { class: "row" },
      confirmButton(
        t("leave"),
        { type: "leave_room" },
        {
          warning: isNeeded(scene, scene.you)
            ? t("leave.too_few")
            : scene.view.keys.length > 0 && t("leave.creator"),
        },
      ),
      scene.can("close_room") && confirmButton(t("host.close"), { type: "close_room" }),
    ),
    h("div", { class: "small-print" }, legalLink(), languageButton()),
  ];
  return { title: t("menu"), body };
}

/** The creator can always take the host's role back. @param {Scene} scene */
const reclaimButton = (scene) =>
  scene.can("transfer_host") &&
  commandButton(t("host.reclaim"), { type: "transfer_host", player: scene.view.creator });

/**
 * @param {Scene} scene
 * @param {import("../sdk/protocol.js").Player} player
 * @param {boolean} gone
 */
function playerRow(scene, player, gone) {
  const { id, away, bot } = player;
  const props = { class: "small", sure: t("sure.short") };
  const vacant = !gone && canHandOver(scene, player);
  const promote = confirmButton(t("host.promote"), { type: "transfer_host", player: id }, props);
  const kick = confirmButton(
    t(banning && !bot ? "host.ban" : "host.kick"),
    { type: "kick_player", player: id, ban: banning && !bot },
    { ...props, warning: isNeeded(scene, id) && t("host.too_few") },
  );
  return h(
    "li",
    { class: "person", "data-key": id },
    face(player),
    nameOf(player),
    gone || player.left
      ? [
          h("small", {}, t(player.removed_by ? "seat.removed" : "seat.left")),
          vacant && handOverButton(scene, player),
        ]
      : id === scene.view.host
        ? h("small", {}, t("seat.host"))
        : [
            vacant ? handOverButton(scene, player) : !away && !bot && promote,
            (away || id !== scene.view.creator) && kick,
          ],
  );
}

/** Who may come in, and who stays. @param {Scene} scene */
export function playerControls(scene) {
  const { view, you } = scene;
  const others = view.players.filter(({ id, left }) => id !== you && (!left || scene.inGame));
  const rows = steadyRows("players", others, ({ id }) => id).map(({ item, gone }) =>
    playerRow(scene, item, gone),
  );
  /** @param {boolean} on */
  function setBanning(on) {
    banning = on;
    change();
  }
  const ban = h("span", {}, t("host.banning"), h("small", {}, t("host.banning.help")));
  return [
    !view.listed &&
      toggle(t("host.lock"), view.locked, (locked) => send({ type: "lock_room", locked })),
    toggle(ban, banning, setBanning),
    h("ul", {}, rows),
  ];
}

/** @param {Scene} scene */
function hostControls(scene) {
  /** The menu makes way for the button that resumes. */
  function pause() {
    change({ sheet: null });
    send({ type: "pause_game" });
  }
  return h(
    "section",
    { class: "host" },
    h("h3", {}, t("host.title")),
    h(
      "div",
      { class: "row" },
      scene.can("pause_game") && button(t("host.pause"), pause),
      scene.can("end_game") && confirmButton(t("host.end"), { type: "end_game" }),
      confirmButton(t("host.rotate"), { type: "rotate_code" }, { done: t("host.rotated") }),
    ),
    listingSwitch(scene),
    playerControls(scene),
  );
}
