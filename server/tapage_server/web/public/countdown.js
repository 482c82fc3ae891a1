/** What a public table shows in place of a host: when it starts, and what a latecomer waits for. */

import { placesOf } from "../bench/capacity.js";
import { clock } from "../common/clock.js";
import { h } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

/** The longest that a table waits. */
const FULL_RING_MS = 15_000;

/** @param {Scene} scene */
export function countdown(scene) {
  const { starts_at, status, players } = scene.view;
  if (!starts_at) return h("p", { class: "waiting", role: "status" }, t("starts.never"));
  const isFull = players.filter(({ left, bot }) => !left && !bot).length >= placesOf(scene.view);
  const when = h("b", {}, t(status === "lobby" ? "starts.first" : "starts.next"));
  return h(
    "p",
    { class: "countdown-to-start" },
    clock(scene, starts_at, FULL_RING_MS),
    h("span", { role: "status" }, when, !isFull && h("small", {}, t("starts.bots"))),
  );
}

/** A stranger didn't choose the game, so the lobby names it. @param {Scene} scene */
export function tableHeading({ view }) {
  const { title, board } = gameOf(view);
  const game = h("span", { lang: board.titleLanguage }, title);
  return h("h1", { class: "table-heading" }, h("small", {}, t("table")), game);
}

export const latecomerNote = () => h("p", { class: "waiting" }, t("waits"));

export const pausedNote = () => h("p", { class: "waiting" }, t("paused.next"));
