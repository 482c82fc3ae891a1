/** A finished game of Poing, read back from its events as a list of turns. */

/** @import { Card, TokensMoved } from "../../../sdk/protocol.js" */
/** @import { Event, Recap } from "./types.js" */

/**
 * @typedef {object} Turn
 * @property {number} step
 * @property {number} startedAt
 * @property {string} active
 * @property {Card[]} cards
 * @property {boolean} final Whether it belongs to the Poing Final.
 * @property {Set<string>} dancers
 * @property {string} [challenger] Who launched a countdown.
 * @property {Proposal} [proposal]
 * @property {{player: string, text: string, passed?: boolean}} [motion]
 * @property {TokensMoved} [payment]
 * @property {string} [eliminated]
 *
 * @typedef {object} Proposal
 * @property {string} player
 * @property {string | null} text
 * @property {number} afterMs From the card's reveal.
 * @property {Map<string, boolean>} fists Whoever banged one, and whether it stayed down.
 * @property {{text: string | null}} [defense]
 * @property {boolean} [accepted] Missing if the game was stopped first.
 */

/** @param {Recap} recap */
export function turnsOf({ steps }) {
  /** @type {Turn[]} */
  const turns = [];
  /** @type {Card[]} */
  let cards = [];
  let final = false;
  steps.forEach(({ at, events }, step) => {
    for (const event of events) {
      if (event.type === "round_ended") cards = [];
      else if (event.type === "final_started") final = true;
      else if (event.type === "card_revealed") {
        cards = [...cards.filter(({ color }) => color !== event.card.color), event.card];
        turns.push({ step, startedAt: at, active: event.player, cards, final, dancers: new Set() });
      } else if (turns.length > 0) note(turns[turns.length - 1], event, at);
    }
  });
  return turns;
}

/** @type {(turn: Turn, event: Event, at: number) => void} */
function note(turn, event, at) {
  const { type } = event;
  const { proposal } = turn;
  const open = proposal?.accepted === undefined;
  if (type === "countdown_started") turn.challenger = event.player;
  else if (type === "dance_changed") turn.dancers[event.on ? "add" : "delete"](event.player);
  else if (type === "motion_raised") turn.motion = { player: event.player, text: event.text };
  else if (type === "motion_decided" && turn.motion) turn.motion.passed = event.passed;
  else if (type === "tokens_moved" && event.reason !== "away") turn.payment = event;
  // A second elimination is that of an absent finalist, on the way to the next turn.
  else if (type === "player_eliminated") turn.eliminated ??= event.player;
  else if (type === "proposal_made")
    turn.proposal = {
      player: event.player,
      text: event.text,
      afterMs: at - turn.startedAt,
      fists: new Map(),
    };
  else if (!proposal || !open) return;
  else if (type === "fist_vote" && (event.fist || proposal.fists.has(event.player)))
    proposal.fists.set(event.player, event.fist);
  else if (type === "defense_made") proposal.defense = { text: event.text };
  else if (type === "proposal_accepted") proposal.accepted = true;
  else if (type === "proposal_refused") proposal.accepted = false;
}

/** The turns of absent players, which cost a token and turn no card. @param {Recap} recap */
export const passedOver = ({ steps }) =>
  steps.flatMap(({ events }, step) =>
    events.flatMap((event) =>
      event.type === "tokens_moved" && event.reason === "away" && event.receiver
        ? { step, player: event.receiver }
        : [],
    ),
  );

/** Who kept a fist down, or who lifted theirs. @type {(proposal: Proposal, down: boolean) => string[]} */
export const fistsOf = ({ fists }, down) =>
  [...fists.keys()].filter((player) => fists.get(player) === down);
