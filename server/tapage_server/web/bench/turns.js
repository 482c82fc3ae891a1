/** Who plays which of the coming games, in words. */

import { classes, h, icon } from "../common/dom.js";
import { listed } from "../common/language.js";
import { hasBench, placesOf } from "./capacity.js";
import { say, t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { Player } from "../sdk/protocol.js" */

/** Any further off, and a promise would hardly be kept. */
const MOST_GAMES_TOLD = 4;

/** A bot on the bench has no turn to wait for: it plays only if people go. @param {Player} player */
function groupOf({ away, bot, sits_out: count = 0 }) {
  if (away) return { rank: MOST_GAMES_TOLD + 2, title: t("group.away") };
  if (count === 0) return { rank: 0, title: t("group.next") };
  if (bot || count > MOST_GAMES_TOLD) return { rank: MOST_GAMES_TOLD + 1, title: t("group.later") };
  return { rank: count, title: t("group.after", { count }) };
}

/**
 * Everyone, under the game that they play next.
 * @type {(scene: Scene, row: (player: Player) => Child) => Child}
 */
export function comingGames({ view }, row) {
  const people = view.players
    .filter(({ left }) => !left)
    .map((player) => ({ player, ...groupOf(player) }))
    .sort((one, other) => one.rank - other.rank);
  const groups = [...new Set(people.map(({ title }) => title))].map((title) => {
    const rows = people.filter((one) => one.title === title).map(({ player }) => row(player));
    return h("section", { "data-key": title }, h("h3", {}, title), h("ul", {}, rows));
  });
  const look = classes(
    "coming-games",
    groups.length > 4 && "tight",
    groups.length > 5 && "tighter",
  );
  return [
    h("p", { class: "hint turns" }, t("turns", { most: placesOf(view) })),
    h("div", { class: look }, groups),
  ];
}

/** @param {Scene} scene */
function nextUp({ view }) {
  const next = view.players.filter(({ left, away, sits_out }) => !left && !away && !sits_out);
  return say("next_up", { names: listed(next.map(({ name }) => name)) });
}

/** Goes with a result. @param {Scene} scene */
export const nextUpNote = (scene) =>
  hasBench(scene.view) && h("p", { class: "sitting-out" }, nextUp(scene));

/** Stands for the bench during a game, on a screen that has no seat. @param {Scene} scene */
export function benchLine(scene) {
  const count = scene.view.players.filter(({ waiting, left }) => waiting && !left).length;
  if (scene.seat || count === 0 || !hasBench(scene.view)) return null;
  const size = h("b", {}, icon("🪑"), " ", t("on_bench", { count }));
  return h("p", { class: "bench-line" }, size, h("span", {}, nextUp(scene)));
}

/** When you play next. @param {Scene} scene */
export function yourTurn({ seat, inGame }) {
  const count = seat?.sits_out;
  const word = !count ? "you.next" : inGame ? "you.after_this" : "you.after";
  return h("p", { class: "your-turn", role: "status" }, icon("🪑"), " ", t(word, { count }));
}
