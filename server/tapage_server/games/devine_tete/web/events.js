/** The sound and the sentence of each of Devine Tête's events. */

import { has, t } from "./words.js";

/** @import { Scene, Sound } from "../../../kit/board.js" */

/** @type {Record<string, Sound>} */
const SOUNDS = {
  card_dealt: "card",
  writing_finished: "pop",
  question_asked: "pop",
  question_answered: "card",
  card_found: "good",
  card_given_up: "bad",
};

/** @type {(event: any, scene: Scene) => Sound | undefined} */
export function soundOf({ type, player, to }, { you }) {
  const awaited = type === "turn_started" ? player : to;
  return you && awaited === you ? "turn" : SOUNDS[type];
}

export const toastEvents = ["turn_ended", "question_passed", "question_answered", "card_given_up"];

/** @type {(event: any, scene: Scene) => string | null} */
export function narrate(event, scene) {
  const blanks = {
    name: scene.name(event.player),
    text: event.text,
    card: event.card?.name,
    answer: event.answer && t(event.shrug ? "shrug" : event.answer),
  };
  if (event.type === "turn_ended") return event.timed_out ? t("event.time_up", blanks) : null;
  if (event.type === "question_passed" && event.to === event.player) return null;
  const word = `event.${event.type}`;
  return has(word) ? t(word, blanks) : null;
}
