/** The host's side of the viewers' queue: opening it, and seating those who wait. */

import { clock } from "../common/clock.js";
import { h } from "../common/dom.js";
import { t as pageWord, translator } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { nameOf } from "../common/seats.js";
import { onlineOnly } from "../moderate/online.js";
import { change, send } from "../play/app.js";
import { button, commandButton, confirmButton } from "../play/controls.js";

/** @import { Scene } from "../common/scene.js" */

const en = {
  title: "Viewers’ queue",
  help: "Viewers queue on the audience’s link, and play without ever seeing the code. Opening it clears the players’ chat.",
  no_link: "Viewers need the audience’s link, which is in Streaming.",
  open: "Open queue",
  close: "Close queue",
  "close.warning": "{count} viewer will lose their place.|{count} viewers will lose their places.",
  empty: "Nobody is waiting yet",
  waiting: "{count} waiting",
  count: "How many to seat",
  fill: "Full table",
  some: "{count} viewer|{count} viewers",
  next: "Seat the next",
  draw: "Draw lots",
  in_game: "You can seat them after this game.",
  no_seat: "No seat is free until these players have had a game.",
  offered: "Not seated yet:",
};
/** @type {typeof en} */
const fr = {
  title: "File d’attente",
  help: "Le public fait la queue sur son lien, et joue sans jamais voir le code. L’ouvrir efface la discussion du salon.",
  no_link: "Le public a besoin de son lien, qui est dans Streaming.",
  open: "Ouvrir la file",
  close: "Fermer la file",
  "close.warning": "{count} personne perdra sa place.|{count} personnes perdront leur place.",
  empty: "Personne n’attend encore",
  waiting: "{count} en attente",
  count: "Combien en faire entrer",
  fill: "Table pleine",
  some: "{count} place|{count} places",
  next: "Aux suivants",
  draw: "Tirer au sort",
  in_game: "Tu pourras les faire entrer après cette partie.",
  no_seat: "Aucune place n’est libre avant que cette table ait joué.",
  offered: "Pas encore à table :",
};
const { t } = translator({ en, fr });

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
    mustWait && h("p", { class: "hint" }, t(scene.inGame ? "in_game" : "no_seat")),
    offers(scene),
  ];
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

/** Those who haven't yet taken their offer, with the time that they have left. @param {Scene} scene */
function offers(scene) {
  const rows = scene.view.players.flatMap((player) =>
    player.offered_until && !player.left
      ? h(
          "li",
          { "data-key": player.id },
          nameOf(player),
          h("span", {}, clock(scene, player.offered_until, 1, "digits"), " s"),
        )
      : [],
  );
  return rows.length > 0 && h("div", { class: "offers" }, t("offered"), h("ul", {}, rows));
}
