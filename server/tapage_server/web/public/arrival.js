/** Welcoming a stranger who is given a seat in the middle of a game. */

import { h } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { recall, remember } from "../common/preferences.js";
import { closeSheet, openSheet, sceneOf, tell } from "../play/app.js";
import { button } from "../play/controls.js";
import { rules } from "../play/rules.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

/** @param {Scene} scene */
const firstGameSheet = (scene) => ({
  title: t("took_over.title"),
  body: [
    h("p", { class: "took-over" }, t("took_over")),
    button(t("took_over.go"), closeSheet, { class: "primary" }),
    rules(scene),
  ],
});

/**
 * @param {import("../sdk/tapage.js").Room} room
 * @param {boolean} isNewSeat It isn't after a reload.
 */
export function welcomeStranger(room, isNewSeat) {
  const { view, seat, inGame } = sceneOf(room);
  if (!view.listed || !seat || !isNewSeat) return;
  const knowsRules = recall(`played:${view.game}`) || !gameOf(view).ownWord("rules");
  remember(`played:${view.game}`, "true");
  if (!inGame || seat.waiting) return;
  if (knowsRules) tell(t("took_over"));
  else openSheet(firstGameSheet);
}
