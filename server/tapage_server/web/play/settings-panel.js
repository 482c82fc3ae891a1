/** The settings, in plain words. Everyone sees them, and the host can change them. */

import { h } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { t } from "../common/language.js";
import { deckSetting } from "./deck-sheet.js";
import { controlsOf } from "./game-controls.js";
import { choice, configure, holds } from "./settings.js";

/** @import { Scene } from "../common/scene.js" */
/** @import { Settings } from "../kit/hooks.js" */

/**
 * A choice between sets of values.
 * @param {Scene} scene
 * @param {"length" | "pace" | "mode" | "language"} name
 * @param {Record<string, Settings>} sets
 * @param {(set: Settings) => boolean} [isChosen]
 */
function presets(scene, name, sets, isChosen = (set) => holds(scene, set)) {
  if (Object.keys(sets).length === 0) return null;
  return choice(
    scene,
    gameOf(scene.view).words.t(`setting.${name}`),
    Object.entries(sets).map(([option, set]) => [
      gameOf(scene.view).words.t(`setting.${name}.${option}`),
      isChosen(set),
      () => configure(set),
    ]),
  );
}

/** @param {Scene} scene */
function settingRows(scene) {
  const { lengths, paces, packSetting, moreSettings, roomSettings } = controlsOf(scene.view);
  const { mode } = scene.view.settings;
  // Talking is quicker than typing, so a pace has timers for each mode.
  const pace = Object.entries(paces(mode)).find(([, set]) => holds(scene, set))?.[0];
  /** @param {"typed" | "spoken"} mode */
  const inMode = (mode) => ({ mode, ...(pace && paces(mode)[pace]) });
  const modes = { typed: inMode("typed"), spoken: inMode("spoken") };
  const languages = /** @type {const} */ ({ en: { language: "en" }, fr: { language: "fr" } });
  // Strangers can't hear each other.
  const canTalk = roomSettings.includes("mode") && !scene.view.listed;
  const more = moreSettings(scene);
  return [
    presets(scene, "length", lengths),
    presets(scene, "pace", paces(mode)),
    canTalk && presets(scene, "mode", modes, (set) => set.mode === mode),
    roomSettings.includes("language") && presets(scene, "language", languages),
    !scene.view.deck && packSetting(scene),
    roomSettings.includes("deck") && deckSetting(scene),
    more && h("details", {}, h("summary", {}, t("settings.more")), more),
  ].filter(Boolean);
}

/** @param {Scene} scene */
export const hasSettings = (scene) => settingRows(scene).length > 0;

/** @param {Scene} scene */
export function settings(scene) {
  const rows = settingRows(scene);
  if (rows.length === 0) return null;
  return h(
    "section",
    { class: "settings panel" },
    h("h2", {}, t("settings")),
    !scene.can("configure") && h("p", { class: "hint" }, t("settings.hosts")),
    rows,
  );
}
