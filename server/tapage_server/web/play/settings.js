/** The settings, in plain words. Everyone sees them, and the host can change them. */

import { h } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { say, t } from "../common/language.js";
import { change, send } from "./app.js";
import { button, toggle } from "./controls.js";
import { controlsOf } from "./game-controls.js";
import { lazy } from "./lazy.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Word } from "../common/language.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { Settings } from "../kit/hooks.js" */

/** The fields of the next `start_game`. @type {Record<string, boolean>} */
export const startOptions = {};

export function clearStartOptions() {
  for (const field in startOptions) delete startOptions[field];
}

/** A switch for a field of the next `start_game`. @type {(label: Child, field: string) => Child} */
export const startSwitch = (label, field) =>
  toggle(label, Boolean(startOptions[field]), (on) => {
    startOptions[field] = on;
    change();
  });

/** @param {Settings} settings */
export const configure = (settings) => send({ type: "configure", settings });

/**
 * @param {Scene} scene
 * @param {Child} label
 * @param {[label: Child, chosen: boolean, choose: () => unknown][]} options
 */
export function choice(scene, label, options) {
  const disabled = !scene.can("configure");
  const buttons = options.map(([text, chosen, choose]) =>
    button(text, choose, { "aria-pressed": `${chosen}`, disabled }),
  );
  return h(
    "fieldset",
    { class: "setting" },
    h("legend", {}, label),
    h("div", { class: "choice" }, buttons),
  );
}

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

/** @type {(scene: Scene, set: Settings) => boolean} */
const holds = ({ view }, set) =>
  Object.entries(set).every(([key, value]) => Reflect.get(view.settings, key) === value);

/** A setting that is on or off, labelled by the game's `setting.NAME`. @type {(scene: Scene, name: string) => Child} */
export const switchOf = (scene, name) =>
  toggle(
    gameOf(scene.view).words.t(`setting.${name}`),
    holds(scene, { [name]: true }),
    scene.can("configure") ? (on) => configure({ [name]: on }) : null,
  );

/**
 * @param {Scene} scene
 * @param {Child} label
 * @param {{value: number, least: number, most: number, set: (value: number) => Settings}} range
 */
export function stepper(scene, label, { value, least, most, set }) {
  /** @type {(sign: string, word: Word, to: number) => Child} */
  const step = (sign, word, to) =>
    button(sign, () => configure(set(to)), {
      "aria-label": t(word),
      disabled: !scene.can("configure") || to < least || to > most,
    });
  const steps = [
    step("−", "settings.less", value - 1),
    h("output", {}, value),
    step("+", "settings.plus", value + 1),
  ];
  return h(
    "fieldset",
    { class: "setting" },
    h("legend", {}, label),
    h("div", { class: "choice stepper" }, steps),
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
  const more = moreSettings(scene);
  return [
    presets(scene, "length", lengths),
    presets(scene, "pace", paces(mode)),
    roomSettings.includes("mode") && presets(scene, "mode", modes, (set) => set.mode === mode),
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

/** @param {Scene} scene */
function deckSetting(scene) {
  const open = () => lazy.deckSheet.use(({ openDeckSheet }) => openDeckSheet());
  return h(
    "div",
    { class: "deck-setting" },
    h("p", {}, h("b", {}, t("deck.title")), " ", deckName(scene.view)),
    scene.can("configure") && button(t("deck.change"), open, { class: "small" }),
  );
}

/** @param {Scene["view"]} view */
export function deckName({ deck }) {
  const count = deck?.cards;
  const name = deck && say("deck.named", { name: deck.name || t("deck.custom"), count });
  return h("span", { class: "deck-name" }, name ?? t("deck.builtin"));
}
