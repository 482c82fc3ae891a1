/** Seating and removing the server's bots, in the lobby. */

import { placesOf } from "../bench/capacity.js";
import { h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { t } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { change } from "./app.js";
import { commandButton } from "./controls.js";
import { controlsOf } from "./game-controls.js";
import { choice } from "./settings.js";

/** @import { Scene } from "../common/scene.js" */

const LEVELS = /** @type {const} */ (["easy", "normal", "hard"]);

/** The level of the next bot that this browser seats. */
export const botLevel = () => LEVELS.find((level) => level === recall("bot_level")) ?? "normal";

/** @param {Scene} scene */
const canSeatBot = (scene) =>
  scene.can("add_bot") &&
  // A full table allows the command too, if it has a seat to hand over.
  scene.view.players.filter(({ left, away }) => !left && !away).length < placesOf(scene.view);

/**
 * It keeps its place once bots have filled the room.
 * @type {(scene: Scene, look: string) => import("../common/dom.js").Child}
 */
export const addBotButton = (scene, look) =>
  (canSeatBot(scene) || (scene.can("configure") && hasBots(scene) && !botsAreStuck(scene))) &&
  commandButton(
    [icon("🤖"), " ", t("bots.add")],
    { type: "add_bot", level: botLevel() },
    { class: look, disabled: !canSeatBot(scene), "data-meaning": "add_bot" },
  );

/** A game whose bots have levels names them in its words. @type {(scene: Scene, level?: string | null) => string | null} */
export const levelName = ({ view }, level) => gameOf(view).ownWord(`level.${level}`);

/** @param {Scene} scene */
export function levelChoice(scene) {
  if (!canSeatBot(scene) || !levelName(scene, "normal")) return null;
  /** @param {string} level */
  function choose(level) {
    remember("bot_level", level);
    change();
  }
  return choice(
    scene,
    t("bots.level"),
    LEVELS.map((level) => [levelName(scene, level), level === botLevel(), () => choose(level)]),
  );
}

/** @param {Scene} scene */
const hasBots = ({ view }) => view.players.some(({ bot, left }) => bot && !left);

/** @param {Scene} scene */
export const cannotHearNote = (scene) =>
  scene.view.settings.mode === "spoken" &&
  hasBots(scene) &&
  h("p", { class: "hint cannot-hear", role: "status" }, t("bots.cannot_hear"));

/**
 * @param {Scene} scene
 * @param {import("../sdk/protocol.js").Player} player
 */
export const removeBotButton = (scene, { id, name, bot }) =>
  bot &&
  scene.can("kick_player") &&
  commandButton(
    icon("✕"),
    { type: "kick_player", player: id },
    { class: "round", "aria-label": t("bots.remove", { name }) },
  );

/** Why bots can't play here, if they can't. @param {Scene["view"]} view */
export const botObjection = (view) =>
  view.deck ? t("bots.builtin_only") : controlsOf(view).botObjection(view);

/** Whether bots are seated at a game that they can't play. @param {Scene} scene */
export const botsAreStuck = (scene) => Boolean(botObjection(scene.view)) && hasBots(scene);

/** Tells the host why there is no button to add one. @param {Scene} scene */
export const noBotsNote = (scene) =>
  botObjection(scene.view) &&
  scene.can("configure") &&
  !botsAreStuck(scene) &&
  h("p", { class: "hint" }, botObjection(scene.view));
