/** What the overlay's address asks for. A mistake goes to the console, never on air. */

import { parameter, parameters } from "../common/address.js";
import { allGames } from "../common/games.js";
import { language } from "../common/language.js";
import { widgetNames } from "./widgets.js";

const SCENE_OPTIONS = ["lobby_scene", "game_scene", "result_scene"];
const NAMES = ["key", "lang", "theme", "sound", "delay", "show", ...SCENE_OPTIONS];
const THEMES = ["night", "day", "studio"];
const YES = ["1", "on", "true", "yes"];
const NO = ["0", "off", "false", "no"];
const LONGEST_DELAY_SECONDS = 600;

/** @param {string} problem */
export const warn = (problem) => console.warn(`Tapage overlay: ${problem}`);

export function readOptions() {
  for (const name of parameters().keys()) {
    if (!NAMES.includes(name)) warn(`${name} isn't one of the options: ${NAMES.join(", ")}.`);
  }
  const lang = parameter("lang");
  if (lang && !lang.toLowerCase().startsWith(language)) warn(`lang=${lang} isn't one of en, fr.`);
  const [lobby, game, result] = SCENE_OPTIONS.map(parameter);
  return {
    key: parameter("key"),
    theme: chosen("theme", THEMES)[0] ?? THEMES[0],
    sound: YES.includes(chosen("sound", [...YES, ...NO])[0]),
    delayMs: delaySeconds() * 1000,
    show: shownWidgets(),
    scenes: { lobby, game, result },
  };
}

function shownWidgets() {
  const known = widgetNames();
  const named = chosen("show", known);
  // An unknown name may belong to a board that is still to download. Until then, a source that is
  // sized for that one widget mustn't show them all.
  const mayBeLate = parameter("show") && allGames().some(({ problem }) => problem === "broken");
  return named.length > 0 || mayBeLate ? named : known;
}

/** @type {(name: string, known: string[]) => string[]} */
function chosen(name, known) {
  const values = new Set(
    parameter(name)
      ?.toLowerCase()
      .match(/[^\s,]+/g),
  );
  for (const value of values) {
    if (!known.includes(value)) warn(`${name}=${value} isn't one of ${known.join(", ")}.`);
  }
  return [...values].filter((value) => known.includes(value));
}

function delaySeconds() {
  const text = parameter("delay") ?? "0";
  const seconds = Number(text.replace(",", ".").replace(/s$/i, ""));
  if (seconds >= 0 && seconds <= LONGEST_DELAY_SECONDS) return seconds;
  warn(`delay=${text} isn't a number of seconds from 0 to ${LONGEST_DELAY_SECONDS}.`);
  return 0;
}
