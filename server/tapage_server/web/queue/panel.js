/** The host's side of the viewers' queue: opening it, and seating those who wait. */

import { clock } from "../common/clock.js";
import { h } from "../common/dom.js";
import { t as pageWord } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { nameOf } from "../common/seats.js";
import { onlineOnly } from "../moderate/online.js";
import { change, send } from "../play/app.js";
import { button, commandButton, confirmButton } from "../play/controls.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

let queued = 0;

/** @param {import("../sdk/tapage.js").Room} room */
export function followQueue(room) {
  queued = 0;
  room.on("pulse", (pulse) => {
    if ((pulse.queued ?? 0) === queued) return;
    queued = pulse.queued ?? 0;
    if (room.you === room.view.host) change();
  });
}

/** @param {Scene} scene */
const hasLink = ({ view }) => view.keys.some(({ scope }) => scope === "audience");

/** For the lobby and the result screen of a host who has an audience. @param {Scene} scene */
export function queuePanel(scene) {
  const { view, you } = scene;
  if (!scene.can("open_queue") || !(view.queue_open || hasLink(scene))) return null;
  // Only the creator sees the keys.
  const lacksLink = you === view.creator && !hasLink(scene);
  return h(
    "section",
    { class: "queue panel" },
    heading(scene, "h2"),
    controls(scene),
    lacksLink && h("p", { class: "hint" }, t("no_link")),
  );
}

/** For the Streaming sheet. @param {Scene} scene */
export const queueSection = (scene) =>
  scene.can("open_queue") &&
  h(
    "section",
    { class: "queue" },
    heading(scene, "h3"),
    h("p", { class: "hint" }, t("help")),
    controls(scene),
  );

/** @type {(scene: Scene, tag: "h2" | "h3") => HTMLElement} */
function heading({ view }, tag) {
  const count = queued ? t("waiting", { count: queued }) : t("empty");
  return h(tag, {}, t("title"), view.queue_open && h("small", { class: "queued" }, count));
}

/** @param {Scene} scene */
function controls(scene) {
  const { queue_open } = scene.view;
  const buttons = queue_open
    ? [!scene.inGame && seating(scene), closeButton()]
    : commandButton(t("open"), { type: "open_queue", open: true }, { class: "open" });
  const mustWait = queue_open && !scene.can("seat_from_queue");
  return [
    // The buttons that seat appear where the one that opens was.
    onlineOnly(h("div", { class: "controls", "data-meaning": "queue" }, buttons)),
    mustWait && h("p", { class: "hint" }, t(whyNoSeat(scene))),
    offers(scene),
  ];
}

/** A game frees only the seats of viewers. @param {Scene} scene */
function whyNoSeat({ view, inGame }) {
  if (inGame) return "in_game";
  return view.players.some(({ from_queue, left }) => from_queue && !left) ? "no_seat" : "full";
}

function closeButton() {
  const warning = queued > 0 && t("close.warning", { count: queued });
  const props = { class: "close", sure: pageWord("sure.short"), warning };
  return confirmButton(t("close"), { type: "open_queue", open: false }, props);
}

/** How many to seat at once, or 0 for a full table. @param {Scene} scene */
const chosenCount = ({ view }) => Math.min(Number(recall("queue_count")), view.max_players);

/** @param {Scene} scene */
function seating(scene) {
  const chosen = chosenCount(scene);
  const options = Array.from({ length: scene.view.max_players + 1 }, (_, count) =>
    h(
      "option",
      { value: count, selected: count === chosen },
      t(count ? "some" : "fill", { count }),
    ),
  );
  /** The sheet's list lies over the lobby's. @param {{target: HTMLSelectElement}} event */
  function onchange({ target: { value } }) {
    remember("queue_count", value);
    for (const list of document.querySelectorAll(".queue select")) Object.assign(list, { value });
  }
  /** Open offers count towards `count`, so a double tap seats once. @param {boolean} draw */
  const seat = (draw) => send({ type: "seat_from_queue", count: chosenCount(scene) || null, draw });
  const disabled = queued === 0 || !scene.can("seat_from_queue");
  return [
    button(t("next"), () => seat(false), { class: "next", disabled }),
    button(t("draw"), () => seat(true), { class: "draw", disabled }),
    h("select", { "aria-label": t("count"), onchange }, options),
  ];
}

/** Those who haven't yet taken their offer. @param {Scene} scene */
const invited = ({ view }) =>
  view.players.filter(({ offered_until, left }) => offered_until && !left);

/** What a host confirms by starting while an offer is open. @param {Scene} scene */
export function startAnywayQuestion(scene) {
  const count = invited(scene).length;
  return count > 0 && t("start_anyway", { count });
}

/** Each open offer, with the time that is left. @param {Scene} scene */
function offers(scene) {
  const rows = invited(scene).map((player) =>
    h(
      "li",
      { "data-key": player.id },
      nameOf(player),
      h("span", {}, clock(scene, player.offered_until ?? 0, 1, "digits"), " s"),
    ),
  );
  return rows.length > 0 && h("div", { class: "offers" }, t("offered"), h("ul", {}, rows));
}
