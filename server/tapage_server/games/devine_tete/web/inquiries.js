/** A finished game of Devine Tête, read back from its events as the questions about each card. */

/** @import { Celebrity, QuestionAnswered } from "../../../sdk/protocol.js" */
/** @import { Recap } from "./types.js" */

/**
 * @typedef {object} Question
 * @property {string | null} text
 * @property {boolean} guess Whether it is a guess that missed.
 * @property {QuestionAnswered} [reply]
 *
 * @typedef {object} Inquiry
 * @property {number} step Where its wearer first acted on it.
 * @property {number} turn The number of the last turn that was spent on it.
 * @property {string} player
 * @property {Question[]} questions
 * @property {Celebrity} [card] A log holds only the cards that came off a forehead.
 * @property {boolean} [found]
 * @property {boolean} [handedOver] Whether the card went because its seat changed hands.
 */

/** In the order that they began. @param {Recap} recap */
export function inquiriesOf({ steps }) {
  /** @type {Inquiry[]} */
  const inquiries = [];
  /** @type {Map<string, Inquiry>} */
  const open = new Map();
  /** @type {Question | undefined} */
  let question;
  let turn = 0;
  steps.forEach(({ events }, step) => {
    for (const event of events) {
      if (!("player" in event)) continue;
      const { type, player } = event;
      if (type === "turn_started") turn++;
      const seat = type === "seat_claimed" ? event.seat : type === "seat_reissued" && player;
      const left = seat && open.get(seat);
      if (left) left.handedOver = true;
      if (type === "card_dealt") open.delete(player);
      if (type === "question_answered" && question) question.reply = event;
      if (type !== "question_asked" && type !== "card_found" && type !== "card_given_up") continue;
      /** @type {Inquiry} */
      const inquiry = open.get(player) ?? { step, turn, player, questions: [] };
      if (!open.has(player)) inquiries.push(inquiry);
      open.set(player, inquiry);
      if (type === "question_asked") {
        question = { text: event.text, guess: events.some(({ type }) => type === "guess_made") };
        inquiry.questions.push(question);
      } else Object.assign(inquiry, { turn, card: event.card, found: type === "card_found" });
    }
  });
  return inquiries;
}
