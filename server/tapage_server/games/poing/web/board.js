/** Le Poing sur la Table, as anyone sees it. */

import { badge, classes, clock, h, icon } from "../../../kit/board.js";
import { criterion, SHAPES } from "./card-face.js";
import { has, say, t } from "./words.js";

/** @import { Child } from "../../../kit/board.js" */
/** @import { Card, Player, PoingView, Tally, Verdict } from "../../../sdk/protocol.js" */
/** @import { Board, Scene } from "./types.js" */

export { narrate, soundOf, toastEvents } from "./events.js";
export { words } from "./words.js";

export const picture = "👊";
export const titleLanguage = "fr";
export const styles = {
  board: "board.css",
  play: "play.css",
  overlay: "overlay.css",
  recap: "recap.css",
};
export const loadControls = () => import("./controls.js");
export const loadRecap = () => import("./recap.js");
/** @type {Board["unloggedFields"]} */
export const unloggedFields = { used_words: [], poll_cards: [] };
export const hasTokens = true;
export const hasPolls = true;
export const pollWidget = "proposal";

/** @param {PoingView} view */
export const typedTexts = ({ used_words, proposal, motion }) => [
  ...used_words,
  proposal?.text,
  proposal?.defense,
  motion?.text,
];

/** @param {PoingView} view */
export const showsPollSubject = ({ phase }) => phase === "verdict";

/** @param {Scene} scene */
export const awaitsYou = (scene) =>
  ["propose", "vote", "defend"].some((action) => scene.can(action));

/** @param {Scene} scene */
export function status(scene) {
  const { view, you } = scene;
  const name = scene.name(view.active);
  const proposer = view.proposal?.player;
  const fistDown = view.vote?.fists.includes(you ?? "");
  const voted = fistDown || view.vote?.approvals.includes(you ?? "");
  switch (view.phase) {
    case "thinking":
      return view.active === you ? t("your_turn") : say("thinking", { name });
    case "countdown":
      if (view.active === you) return t("hurry");
      return say("countdown", { name, challenger: scene.name(view.countdown?.player) });
    case "voting":
      if (view.speaking_until && proposer === you) return t("speak");
      if (view.speaking_until) return say("listen", { name: scene.name(proposer) });
      if (voted) return t("voted");
      return scene.can("vote") ? t("your_vote") : t("voting");
    case "defending":
      if (scene.can("defend")) return t("defend_yourself");
      if (view.proposal?.defended) return t(fistDown ? "convinced" : "suspense");
      return say("defending", { name: scene.name(proposer) });
    case "motion":
      if (voted) return t("voted");
      return t(scene.can("vote") ? "your_motion_vote" : "motion_vote");
    default:
      if (view.finalists.length === 1) return t("final.over");
      return t(view.cards_left || view.finalists.length ? "next_card" : "last_card");
  }
}

/** What a full ring stands for. @param {PoingView} view */
export function phaseMs({ phase, settings, proposal, speaking_until }) {
  if (speaking_until) return null;
  if (phase === "thinking") return settings.turn_limit_ms;
  if (phase === "defending" && !proposal?.defended) return settings.defense_ms;
  return phase === "verdict" || phase === "countdown" ? null : settings.vote_ms;
}

/** @param {PoingView} view */
export function progress({ finalists, series, cards_left }) {
  if (finalists.length) return t("final");
  const left = t(cards_left ? "cards_left" : "no_cards_left", { count: cards_left });
  return [placeInSeries(series), left].filter(Boolean).join(" · ");
}

/** @param {PoingView["series"]} series */
const placeInSeries = (series) =>
  series && series.games > 1 ? t("series", { game: series.game, games: series.games }) : null;

/** @param {PoingView} view */
export const standings = ({ players, series }) => ({
  played: players.filter(({ id }) => !series || id in series.totals),
  totals: series && series.game > 1 ? series.totals : null,
});

/** @param {Scene} scene */
export function epilogue({ view: { series, result } }) {
  if (result?.won_by === "final") return t("won_by.final");
  if (!series || series.games === 1) return t("goal");
  return series.game < series.games
    ? placeInSeries(series)
    : t("series.over", { games: series.games });
}

/** @type {(scene: Scene, player: Player) => Child} */
export function badgeOf({ view }, { id }) {
  if (view.vote?.fists.includes(id)) return badge("👊", t("fist_down"), "slam");
  if (view.vote?.shrugs?.includes(id)) return badge("🤷", t("shrugs"));
  if (view.vote?.approvals.includes(id)) return badge("👍", t("approves"));
  if (view.dance?.dancers.includes(id)) return badge("🕺", t("dances"), "wiggle");
  if (view.countdown?.player === id) return badge("⏱️", t("challenger"));
  return view.finalists.includes(id) && badge("🏆", t("finalist"));
}

/** @param {Scene} scene */
export const pollSubject = ({ view }) =>
  view.poll_cards.length > 0 && cardList(view, view.poll_cards, false);

/** @param {Scene} scene */
function cards({ view }) {
  const swept = view.verdict !== null && view.table.length === 0;
  return cardList(view, view.verdict?.cards ?? view.table, swept);
}

/** @type {(view: PoingView, visible: readonly Card[], swept: boolean) => HTMLElement} */
function cardList(view, visible, swept) {
  /** @param {Card} card The slot stays, so a new card lands on the one that it covers. */
  const slot = (card) =>
    h(
      "li",
      { class: `slot ${card.color}`, "data-key": card.color },
      h(
        "div",
        { class: "card", "data-key": card.id },
        h("small", {}, icon(SHAPES[card.color]), " ", t(`color.${card.color}`)),
        h("span", { lang: view.settings.language, dir: "auto" }, criterion(card)),
      ),
    );
  const props = { class: classes("cards", swept && "swept"), "aria-label": t("table") };
  return h("ul", props, visible.map(slot));
}

/** What is being put to the table. @param {Scene} scene */
function proposal(scene) {
  const { proposal, motion, vote, verdict, dance, finalists, phase } = scene.view;
  if (motion)
    return bubble(scene, "moves", motion.player, motion.text, [
      vote && tally(vote),
      h("small", {}, t("motion.effect")),
    ]);
  if (!proposal) {
    if (verdict) return stamp(scene, verdict);
    const count = dance?.dancers.length;
    return [
      finalists.length > 0 && phase === "thinking" && notice("🏆", t("final.rule")),
      dance && notice("🕺", t("dance_count", { count, needed: dance.needed })),
    ];
  }
  const warnings = proposal.warnings.map(({ kind, about }) => {
    const word = `warning.${kind}`;
    const sentence = say(has(word) ? word : "warning.variation", { about });
    return h("li", { class: kind }, icon("⚠️"), " ", sentence);
  });
  return [
    bubble(scene, "proposes", proposal.player, proposal.text ?? t("aloud"), [
      !verdict &&
        !proposal.defense &&
        warnings.length > 0 &&
        h("ul", { class: "warnings" }, warnings),
      proposal.defense && h("p", { class: "defense" }, say("defense", { text: proposal.defense })),
      !verdict && vote && tally(vote),
    ]),
    verdict && stamp(scene, verdict),
  ];
}

/** @param {Scene} scene */
function countdown(scene) {
  const { countdown, settings, sealed_text, speaking_until, proposal } = scene.view;
  return [
    speaking_until !== null &&
      proposal?.player === scene.you &&
      h("p", { class: "verdict speak" }, h("strong", {}, icon("🗣️"), " ", t("speak_now"))),
    countdown &&
      h(
        "div",
        { class: "countdown" },
        clock(scene, countdown.ends_at, settings.countdown_ms, "big-ring"),
        scene.can("drum") && h("p", { class: "drum-here" }, icon("🥁"), t("drum.here")),
      ),
    sealed_text && notice("🔒", say("sealed", { text: sealed_text })),
  ];
}

/** @type {(picture: string, words: Child) => HTMLElement} */
const notice = (picture, words) =>
  h("p", { class: "notice", "data-key": picture }, icon(picture), h("span", {}, words));

/**
 * @param {Scene} scene
 * @param {import("./words.js").Word} word
 * @param {string} player
 * @param {string} text
 * @param {Child} rest
 */
function bubble(scene, word, player, text, rest) {
  return h(
    "div",
    { class: "bubble", "data-key": word + player },
    h("small", {}, say(word, { name: scene.name(player) })),
    h("p", { class: classes("said", text.length > 40 && "long"), dir: "auto" }, text),
    rest,
  );
}

/** @param {Tally} vote */
function tally({ fists, needed }) {
  const holes = Array.from({ length: Math.max(needed, fists.length) }, (_, index) =>
    h("span", { class: "hole" }, fists[index] && h("span", { class: "slam" }, "👊")),
  );
  return h(
    "p",
    { class: "tally" },
    h("span", { "aria-hidden": "true" }, holes),
    t("fists", { count: fists.length, needed }),
  );
}

/** @type {(scene: Scene, verdict: Verdict) => HTMLElement} */
function stamp(scene, { outcome, giver, receiver, count, eliminated, player }) {
  const good = outcome.endsWith("accepted");
  const title = good ? "accepted" : outcome.endsWith("refused") ? "refused" : "too_slow";
  const blanks = { count, name: scene.name(receiver ?? eliminated), giver: scene.name(giver) };
  const payment = eliminated ? "eliminated" : giver ? "tokens.given" : "tokens.taken";
  return h(
    "div",
    { class: classes("verdict", good ? "good" : "bad") },
    h("strong", {}, good ? "✓ " : "✗ ", t(title)),
    h(
      "p",
      {},
      say(`why.${outcome}`, { name: scene.name(player) }),
      " ",
      (receiver || eliminated) && h("b", {}, say(payment, blanks)),
    ),
  );
}

export const widgets = { cards, proposal, countdown };

/** @type {Board["overlay"]} */
export const overlay = {
  cards: { edge: "left", draw: cards },
  countdown: { edge: "bottom", draw: countdown },
  proposal: { edge: "bottom", draw: proposal },
};
