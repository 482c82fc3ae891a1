/** The story and the honours of a finished game of Poing. */

import { best, h, icon, listed, mostFrequent } from "../../../kit/recap.js";
import { criterion, SHAPES } from "./card-face.js";
import { say, t } from "./recap-words.js";
import { fistsOf, passedOver, turnsOf } from "./turns.js";

/** @import { Honour } from "../../../kit/recap.js" */
/** @import { Word } from "./recap-words.js" */
/** @import { Recap, Teller } from "./types.js" */
/** @import { Turn } from "./turns.js" */

/** @type {Teller["story"]} */
export function story(recap) {
  const passes = passedOver(recap).map(({ step, player }) => ({
    step,
    body: h("p", {}, icon("💤"), " ", say("passed_over", { name: recap.name(player) })),
  }));
  const turns = turnsOf(recap)
    .filter((turn) => turn.proposal || turn.motion || turn.payment || turn.eliminated)
    .map((turn) => ({ step: turn.step, body: chapter(turn, recap) }));
  // A step passes players over before it turns the next card.
  return [...passes, ...turns].sort((one, other) => one.step - other.step);
}

/** @type {(turn: Turn, recap: Recap) => import("../../../kit/board.js").Child} */
function chapter(turn, { name, steps }) {
  const { active, proposal, motion, challenger, payment, eliminated } = turn;
  /** @type {(picture: string, word: Word, blanks: Parameters<typeof say>[1]) => HTMLElement} */
  const line = (picture, word, blanks) => h("p", {}, icon(picture), " ", say(word, blanks));
  /** @type {(picture: string, word: Word, players: string[]) => HTMLElement | false} */
  const roll = (picture, word, players) =>
    players.length > 0 &&
    line(picture, word, { names: listed(players.map(name)), count: players.length });
  const cards = turn.cards.map((card) =>
    h("li", { class: card.color, dir: "auto" }, icon(SHAPES[card.color]), " ", criterion(card)),
  );
  const heading = proposal
    ? say("proposes", { name: name(proposal.player) })
    : say("turn_of", { name: name(active) });
  const motionWord = motion?.passed === undefined ? "open" : motion.passed ? "passed" : "rejected";
  const paid = payment && {
    ...payment,
    name: name(payment.receiver ?? ""),
    giver: name(payment.giver ?? ""),
  };
  const ruling = proposal
    ? proposal.accepted !== undefined && (proposal.accepted ? "accepted" : "refused")
    : (payment || eliminated === active) && "too_slow";
  const good = ruling === "accepted";
  return [
    h(
      "div",
      {},
      h("p", {}, turn.final && [icon("🏆"), " ", t("final"), " · "], heading),
      h("h3", {}, h("bdi", {}, proposal ? (proposal.text ?? t("aloud")) : t("no_answer"))),
    ),
    h("ul", { class: "criteria", lang: steps[0].view.settings.language }, cards),
    motion && line("⚖️", `motion.${motionWord}`, { name: name(motion.player), text: motion.text }),
    challenger && line("⏱️", "countdown", { challenger: name(challenger), name: name(active) }),
    !proposal && roll("🕺", "danced", [...turn.dancers]),
    proposal && [
      roll("👊", "banged", [...proposal.fists.keys()]),
      proposal.defense &&
        line("💬", proposal.defense.text ? "defense" : "defended_aloud", proposal.defense),
      roll("✋", "lifted", fistsOf(proposal, false)),
    ],
    h(
      "p",
      {},
      ruling &&
        h("b", { class: `ruling ${good ? "green" : "pink"}` }, good ? "✓ " : "✗ ", t(ruling)),
      " ",
      paid && say(payment.giver ? "tokens.given" : "tokens.taken", paid),
      eliminated && say("eliminated", { name: name(eliminated) }),
    ),
  ];
}

/** @typedef {"defence" | "feat" | "duels" | "flop" | "fists" | "quick" | "dances"} Title */

/** @type {Teller["honours"]} */
export function honours(recap) {
  const turns = turnsOf(recap);
  const proposals = turns.flatMap((turn) => (turn.proposal ? [{ ...turn, ...turn.proposal }] : []));
  const accepted = proposals.filter(({ accepted }) => accepted);
  /** @type {(picture: string, word: Title, player: string, count: number, quote?: string | null) => Honour} */
  const honour = (picture, word, player, count, quote) => ({
    picture,
    player,
    quote,
    title: t(`honour.${word}`),
    reason: t(`honour.${word}.why`, { count }),
  });
  /** @type {(picture: string, word: Title, players: string[], least: number) => Honour | undefined} */
  function forMost(picture, word, players, least) {
    const most = mostFrequent(players, least);
    return most && honour(picture, word, most.player, most.count);
  }
  /** @param {import("./turns.js").Proposal} proposal */
  const lifted = (proposal) => fistsOf(proposal, false).length;
  const defence = best(
    accepted.filter((one) => one.defense && lifted(one) > 0),
    lifted,
  );
  const feat = best(
    accepted.filter(({ cards }) => cards.length >= 3),
    ({ cards }) => cards.length,
  );
  const flop = best(
    proposals.filter((one) => one.accepted === false && fistsOf(one, true).length >= 2),
    (one) => fistsOf(one, true).length,
  );
  const quick = best(
    accepted.filter(({ afterMs }) => afterMs <= 5000),
    ({ afterMs }) => -afterMs,
  );
  const duels = accepted.filter(({ player, challenger }) => player === challenger);
  const dances = turns.filter(({ payment }) => payment?.reason === "danced");
  return [
    defence &&
      honour(
        "🎓",
        "defence",
        defence.player,
        lifted(defence),
        defence.defense?.text ?? defence.text,
      ),
    feat && honour("🎯", "feat", feat.player, feat.cards.length, feat.text),
    forMost(
      "⏱️",
      "duels",
      duels.map(({ player }) => player),
      1,
    ),
    flop && honour("🍅", "flop", flop.player, fistsOf(flop, true).length, flop.text),
    forMost(
      "👊",
      "fists",
      proposals.flatMap(({ fists }) => [...fists.keys()]),
      2,
    ),
    quick && honour("⚡", "quick", quick.player, Math.floor(quick.afterMs / 1000) + 1, quick.text),
    forMost(
      "🕺",
      "dances",
      dances.flatMap(({ dancers }) => [...dancers]),
      2,
    ),
  ];
}
