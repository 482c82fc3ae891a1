/** The sound and the sentence of each of Devine Tête's events. */

import { has, t } from "./words.js";

/** @import { Sound } from "../../../kit/board.js" */
/** @import { Board, Event } from "./types.js" */

/** @type {Partial<Record<Event["type"], Sound>>} */
const SOUNDS = {
  card_dealt: "card",
  writing_finished: "pop",
  question_asked: "pop",
  question_answered: "card",
  card_found: "good",
  card_given_up: "bad",
};

/** @type {Board["soundOf"]} */
export function soundOf(event, { you }) {
  const awaited = event.type === "turn_started" ? event.player : "to" in event && event.to;
  return you && awaited === you ? "turn" : SOUNDS[event.type];
}

/** @type {Board["toastEvents"]} */
export const toastEvents = ["turn_ended", "question_passed", "question_answered", "card_given_up"];

/** @type {Board["narrate"]} */
export function narrate(event, scene) {
  const blanks = {
    name: scene.name("player" in event ? event.player : null),
    text: "text" in event ? event.text : null,
    card: "card" in event ? event.card?.name : null,
    answer: "answer" in event ? t(event.shrug ? "shrug" : event.answer) : null,
  };
  if (event.type === "turn_ended") return event.timed_out ? t("event.time_up", blanks) : null;
  if (event.type === "question_passed" && event.to === event.player) return null;
  const word = `event.${event.type}`;
  return has(word) ? t(word, blanks) : null;
}
