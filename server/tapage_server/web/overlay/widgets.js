/** The overlay's widgets, and the edge of the screen that each one keeps to. */

import { chatLine, linesOf } from "../chat/lines.js";
import { h } from "../common/dom.js";
import { allGames, gameOf } from "../common/games.js";
import { guessTally, isFresh } from "../common/guess-tally.js";
import { headline } from "../common/headline.js";
import { t } from "../common/language.js";
import { comparison, isOpen, tallyOf } from "../common/poll.js";
import { howItWasWon, outcome, ranking } from "../common/result.js";
import { seats } from "../common/seats.js";
import { bench, queue, tableOf } from "./bench.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { Audience, GuessTally } from "../sdk/protocol.js" */
/**
 * What isn't in the view.
 * @typedef {{audience: Audience | null, guesses: GuessTally | null, queued: number, honours: () => Child}} Extras
 */
/** @typedef {(scene: Scene, extras: Extras) => Child} Draw */

/** How long the audience's final tally stays up. */
export const LINGER_MS = 3000;
/** It floats behind the others, and keeps to no edge. */
export const REACTIONS_WIDGET = "reactions";
const CHAT_LINES = 6;

/** @type {Draw} */
function status(scene) {
  const { view } = scene;
  if (view.status === "finished") return null;
  const game = gameOf(view);
  const caption = scene.inGame ? (game.board.progress(view) ?? game.title) : t("overlay.soon");
  return [
    scene.inGame ? headline(scene) : h("div", { class: "headline" }, h("h1", {}, game.title)),
    h("p", { class: "caption" }, caption),
    game.problemNotice(),
  ];
}

/** @type {Draw} */
const scores = (scene) => (scene.view.status === "finished" ? ranking : seats)(tableOf(scene));

/** @type {Draw} */
function winner(scene) {
  const { status, winners } = scene.view;
  if (status !== "finished") return null;
  const look = winners.length === 1 ? "winner" : "winner modest";
  const how = howItWasWon(scene);
  return h(
    "h1",
    { class: look },
    winners.length > 0 && "👑 ",
    outcome(scene),
    how && h("small", {}, how),
  );
}

/** @type {Draw} */
function audience(scene, { audience: latest, guesses }) {
  const { poll } = scene.view;
  if (!poll && guesses && isFresh(scene, guesses)) return guessTally(scene, guesses);
  if (!poll || !isOpen(poll, scene.now() - LINGER_MS)) return null;
  const { fists, approvals } = tallyOf(poll, latest);
  if (fists + approvals === 0) return null;
  const game = gameOf(scene.view);
  const about = h("p", { class: "about", dir: "auto" }, poll.text ?? game.words.t("poll.aloud"));
  return h("div", { class: "poll", "data-key": poll.step }, about, comparison(game, poll, latest));
}

/** The server sends it no line unless the chat is on air. @type {Draw} */
function chat(scene) {
  const lines = linesOf(scene).slice(-CHAT_LINES).reverse();
  return (
    lines.length > 0 &&
    h(
      "ol",
      {},
      lines.map((line) => chatLine(scene, line)),
    )
  );
}

/** Those of every game. @type {Record<string, {edge: string, draw: Draw}>} */
const ROOM_WIDGETS = {
  status: { edge: "top", draw: status },
  queue: { edge: "top", draw: queue },
  scores: { edge: "right", draw: scores },
  honours: { edge: "bottom", draw: (_, { honours }) => honours() },
  winner: { edge: "bottom", draw: winner },
  audience: { edge: "right", draw: audience },
  bench: { edge: "left", draw: bench },
  chat: { edge: "left", draw: chat },
};

/** What `show=` may name, whichever game the room plays. */
export function widgetNames() {
  const groups = [ROOM_WIDGETS, ...allGames().map(({ board }) => board.overlay ?? {})];
  return [...new Set(groups.flatMap(Object.keys)), REACTIONS_WIDGET];
}

/** @type {(scene: Scene, extras: Extras, show: string[]) => Child} */
export function edges(scene, extras, show) {
  /** @type {typeof ROOM_WIDGETS} */
  const all = { ...ROOM_WIDGETS };
  for (const [name, { edge, draw }] of Object.entries(gameOf(scene.view).board.overlay ?? {})) {
    all[name] = { edge, draw: (scene) => scene.inGame && draw(scene) };
  }
  return ["top", "left", "right", "bottom"].map((edge) => {
    const widgets = Object.entries(all)
      .filter(([name, widget]) => widget.edge === edge && show.includes(name))
      .map(([name, { draw }]) =>
        h("section", { class: "widget", id: name, "data-key": name }, draw(scene, extras)),
      );
    return h("div", { class: `edge ${edge}`, "data-key": edge }, widgets);
  });
}
