/** The sound and the sentence of each of Poing's events. */

import { has, t } from "./words.js";

/** @import { Sound } from "../../../kit/board.js" */
/** @import { Board, Event } from "./types.js" */

/** @type {Sound} */
const FIST = {
  tones: [
    [160, 35, 0.25, "sine"],
    [90, 40, 0.07, "square"],
  ],
  vibration: 60,
};

/** @type {Partial<Record<Event["type"], Sound>>} */
const SOUNDS = {
  card_revealed: "card",
  proposal_made: "pop",
  countdown_started: "alarm",
  defense_started: "alarm",
  dance_changed: "drum",
  proposal_accepted: "good",
  proposal_refused: "bad",
};

/** @type {Board["soundOf"]} */
export function soundOf(event, { you }) {
  const beginsTurn = event.type === "card_revealed" || event.type === "countdown_ended";
  if (beginsTurn && event.player === you) return "turn";
  if (event.type === "fist_vote") return event.fist ? FIST : "pop";
  return SOUNDS[event.type];
}

/** @type {Board["toastEvents"]} */
export const toastEvents = ["motion_decided", "final_started"];

/** @type {Board["narrate"]} */
export function narrate(event, scene) {
  const blanks = {
    name: scene.name("player" in event ? event.player : null),
    text: "text" in event ? event.text : null,
    card: "card" in event ? event.card.text : null,
  };
  if (event.type === "fist_vote") return event.fist ? t("event.fist", blanks) : null;
  if (event.type === "motion_decided")
    return t(event.passed ? "event.motion_passed" : "event.motion_rejected");
  const word = `event.${event.type}`;
  return has(word) ? t(word, blanks) : null;
}
