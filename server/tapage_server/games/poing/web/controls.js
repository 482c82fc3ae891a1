/** A Poing player's controls. */

import {
  choice,
  configure,
  currentScene,
  playAndVibrate,
  startSwitch,
  stepper,
  switchOf,
} from "../../../kit/controls.js";
import { t } from "./words.js";

/** @import { Sound } from "../../../kit/board.js" */
/** @import { Controls, Event, Scene } from "./types.js" */

/** @type {Sound} */
const TICK = { tones: [[1000, 1000, 0.05, "square"]] };

export { dock } from "./dock.js";

/** @param {Scene} scene */
export const seatsInDock = (scene) => scene.can("vote") && !scene.view.motion;

/** @param {Scene} scene */
export const pendingDecision = (scene) =>
  ["vote", "defend", "propose"].some((action) => scene.can(action)) &&
  `${scene.view.step} ${scene.view.phase}`;

/** Names the card in play. @param {Scene["view"]} view */
const card = ({ active, cards_left }) => `${active} ${cards_left}`;

export const toastSubject = card;

/** A motion may have to wait for a later turn, so it lasts the game. @param {Scene} scene */
export function draftSubjects({ view }) {
  return { answer: card(view), defense: card(view), motion: "game" };
}

/** Tick each second of a countdown. @param {Event} event */
export async function onEvent(event) {
  if (event.type !== "countdown_started") return;
  const { ends_at } = event;
  const msLeft = () => ends_at - (currentScene()?.now() ?? ends_at);
  while (msLeft() > 1050) {
    await new Promise((resolve) => setTimeout(resolve, msLeft() % 1000 || 1000));
    const view = currentScene()?.view;
    if (view?.phase !== "countdown" || view.deadline !== ends_at) return;
    playAndVibrate(TICK);
  }
}

/** The countdown swells with the drumming. @type {Controls["onPulse"]} */
export function onPulse({ drums }) {
  if (drums === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const swell = `scale(${1 + Math.min(drums, 6) * 0.04})`;
  document.querySelector(".countdown")?.animate({ transform: [swell, "none"] }, 220);
}

/** @param {Scene["view"]} view */
export const startLabel = ({ winners, series }) =>
  winners.length > 0 && series && series.game < series.games ? t("lobby.next") : null;

/** @type {Controls["roomSettings"]} */
export const roomSettings = ["mode", "language", "deck"];

/** @type {Controls["initialSettings"]} */
export const initialSettings = { pack: "sharp" };

/** @param {Scene} scene */
export const packSetting = (scene) =>
  choice(
    scene,
    t("setting.pack"),
    /** @type {const} */ (["sharp", "classic"]).map((pack) => [
      t(`setting.pack.${pack}`),
      pack === scene.view.settings.pack,
      () => configure({ pack }),
    ]),
  );

/** @type {Controls["lengths"]} */
export const lengths = { short: { cards_per_color: 3 }, full: { cards_per_color: 8 } };

/** @type {Controls["paces"]} */
export function paces(mode) {
  const [lockout_ms, vote_ms] = mode === "typed" ? [8000, 8000] : [3000, 4000];
  const normal = {
    lockout_ms,
    vote_ms,
    countdown_ms: 5000,
    defense_ms: 20_000,
    dance_after_ms: 30_000,
    turn_limit_ms: 90_000,
  };
  return {
    normal,
    relaxed: Object.fromEntries(Object.entries(normal).map(([key, ms]) => [key, 2 * ms])),
  };
}

/** @param {Scene} scene */
export function moreSettings(scene) {
  const { settings, used_words } = scene.view;
  return [
    switchOf(scene, "challenge"),
    switchOf(scene, "final"),
    stepper(scene, t("setting.games"), {
      value: settings.games,
      least: 1,
      most: 100,
      set: (games) => ({ games }),
    }),
    stepper(scene, t("setting.cards_per_color"), {
      value: settings.cards_per_color,
      least: 1,
      most: 24,
      set: (cards_per_color) => ({ cards_per_color }),
    }),
    scene.can("configure") &&
      used_words.length > 0 &&
      startSwitch(t("setting.forget_words"), "forget_words"),
  ];
}
