/**
 * What the bench does during a game: it votes and guesses with the audience.
 *
 * Its controls keep to the dock's low row, where nothing moves a token, since the host may hand
 * their owner a seat at any moment.
 */

import { Ballot } from "../audience/ballot.js";
import { Guessing } from "../audience/guessing.js";
import { h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { isOpen } from "../common/poll.js";
import { app, change, sceneOf, tell } from "../play/app.js";
import { button } from "../play/controls.js";
import { playAndVibrate } from "../play/reactions.js";
import { idOf } from "../play/saved-rooms.js";
import { hasBench } from "./capacity.js";
import { say, t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { Room } from "../sdk/tapage.js" */

/** Those of the page's room. @type {{ballot: Ballot, guessing: Guessing}} */
let bench;

/** @param {Room} room */
export function followBench(room) {
  const redraw = () => change();
  const ballot = new Ballot(room, `${idOf(room)}:${room.you}`, redraw);
  bench = { ballot, guessing: new Guessing(room, redraw) };
  redrawWhenPollsClose(room);
  tellWhenDealtIn(room);
}

/** No update says that a poll's time is up. @param {Room} room */
function redrawWhenPollsClose(room) {
  let closing = 0;
  room.subscribe(({ poll }) => {
    clearTimeout(closing);
    const left = (poll?.closes_at ?? 0) - room.now();
    if (left >= 0 && sceneOf(room).seat?.waiting) closing = window.setTimeout(change, left + 1);
  });
}

/** It goes by the view, since a phone in a pocket may have missed the events. @param {Room} room */
function tellWhenDealtIn(room) {
  /** The game that you last sat out, named by the one before it. @type {string | null} */
  let satOut = null;
  room.subscribe((view) => {
    const { seat, inGame } = sceneOf(room);
    const game = `${view.past_games.at(-1)?.id}`;
    if (seat?.waiting) satOut = hasBench(view) ? (inGame ? game : "") : satOut;
    if (!inGame || !seat || seat.waiting || satOut === null) return;
    // Whoever takes a seat in mid-game is told so already.
    const isNewGame = satOut !== game;
    satOut = null;
    if (!isNewGame) return;
    playAndVibrate("turn");
    tell(t("dealt_in"));
  });
}

/** @type {(scene: Scene) => Child} */
export function benchControls(scene) {
  const { board } = gameOf(scene.view);
  if (scene.view.paused_by) return null;
  return [
    board.hasGuessing && bench.guessing.draw(scene, board.isGuessable(scene.view)),
    board.hasPolls && ballot(scene),
  ];
}

/** @param {Scene} scene */
function ballot(scene) {
  const { words } = gameOf(scene.view);
  const { poll: latest } = scene.view;
  const poll = latest && isOpen(latest, scene.now()) ? latest : null;
  const yours = poll && bench.ballot.on(poll);
  /** @param {boolean} fist */
  const choice = (fist) =>
    button(
      [icon(fist ? "👊" : "👍"), " ", words.t(fist ? "poll.fist" : "poll.approve")],
      () => poll && bench.ballot.cast(poll, fist),
      {
        class: fist ? "against" : "approve",
        disabled: !poll || app.room?.state !== "connected",
        "aria-pressed": `${yours?.fist === fist}`,
      },
    );
  function hint() {
    if (!poll || !yours) return t("vote.waiting");
    if (yours.problem || yours.counted) return yours.problem ?? t("vote.counted");
    return poll.text ? say("vote.open", { text: poll.text }) : t("vote.aloud");
  }
  return [
    h("p", { class: "bench-hint", role: "status" }, hint()),
    h(
      "div",
      { class: "bench-ballot places", "data-meaning": poll?.step },
      h("div", { class: "low" }, choice(false), choice(true)),
    ),
  ];
}
