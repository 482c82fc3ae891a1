/** Welcoming a stranger who is given a seat in the middle of a game. */

import { gameOf } from "../common/games.js";
import { t as pageWord } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { app, closeSheet, openSheet, sceneOf, tell } from "../play/app.js";
import { button } from "../play/controls.js";
import { controlsOf, fetchControls } from "../play/game-controls.js";
import { rules } from "../play/rules.js";
import { t } from "./words.js";

/** @param {import("../common/scene.js").Scene} scene */
const firstGameSheet = (scene) => ({
  title: pageWord("rules"),
  body: [rules(scene), button(t("took_over.go"), closeSheet, { class: "lets-play primary" })],
});

/** They have seen no lobby, so the first time, the rules open by themselves. @param {import("../sdk/tapage.js").Room} room */
export async function welcomeStranger(room) {
  const { view, seat, inGame } = sceneOf(room);
  if (!view.listed || !seat) return;
  const knowsRules = recall(`played:${view.game}`) || !gameOf(view).ownWord("rules");
  remember(`played:${view.game}`, "true");
  if (!inGame) return;
  await fetchControls(view);
  if (app.room !== room) return;
  if (!seat.waiting) tell(t("took_over"));
  if (!knowsRules && !controlsOf(view).pendingDecision(sceneOf(room))) openSheet(firstGameSheet);
}
