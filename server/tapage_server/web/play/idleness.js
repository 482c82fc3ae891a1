/** Showing the server that someone is there: after a clock ran out, when idle, and when nudged. */

import { clock } from "../common/clock.js";
import { h, icon } from "../common/dom.js";
import { t } from "../common/language.js";
import { t as publicWord } from "../public/words.js";
import { app, closeSheet, currentScene, sceneOf, send, sendQuietly } from "./app.js";
import { button } from "./controls.js";
import { controlsOf } from "./game-controls.js";

/** @import { Scene } from "../common/scene.js" */

const NUDGE_MS = 30_000;

/** Whether a decision of yours has ended with no command from you, and no touch since. */
let missedDecision = false;
let marking = false;

/** @param {Scene} scene */
const isNudged = ({ you, view }) => Boolean(view.nudge_ends_at) && you === view.host;

/** A public table doesn't pass over the idle: it drops them. @param {Scene} scene */
const risksSeat = ({ view, seat, inGame }) => Boolean(view.listed && inGame && seat?.nearly_idle);

/** Whether the room is waiting for a sign from you. @param {Scene} scene */
export const mustShowUp = (scene) =>
  Boolean(scene.seat?.idle) || isNudged(scene) || risksSeat(scene);

async function markActive() {
  const scene = currentScene();
  if (marking || !scene || !(missedDecision || mustShowUp(scene))) return;
  [marking, missedDecision] = [true, false];
  await sendQuietly({ type: "mark_active" });
  marking = false;
}
addEventListener("pointerdown", markActive, true);
addEventListener("keydown", markActive, true);

/** @param {import("../sdk/tapage.js").Room} room */
export function noteMissedDecisions(room) {
  /** @type {unknown} */
  let pending = null;
  let sentBefore = 0;
  missedDecision = false;
  room.subscribe((view) => {
    const scene = sceneOf(room);
    const decision = scene.inGame && controlsOf(view).pendingDecision(scene);
    if (decision === pending) return;
    if (pending && app.commandsSent === sentBefore) missedDecision = true;
    [pending, sentBefore] = [decision, app.commandsSent];
  });
}

/** It takes the place of the dock's controls. @param {Scene} scene */
export function showUpButton(scene) {
  const word = isNudged(scene) ? "nudge" : "idle";
  const [why, answer] = risksSeat(scene)
    ? [publicWord("idle.why"), publicWord("idle.answer")]
    : [t(`${word}.why`), t(`${word}.answer`)];
  return [
    h("p", { class: "waiting", role: "alert" }, why),
    button([icon("👋"), " ", answer], markActive, { class: "show-up primary wide" }),
  ];
}

/** @param {Scene} scene */
export function nudgeButton({ you, view }) {
  if (!you || !view.host || view.listed || you === view.host || view.status === "playing")
    return null;
  function nudge() {
    closeSheet();
    send({ type: "nudge_host" });
  }
  const label = [t("nudge.ask"), h("small", {}, t("nudge.help"))];
  return button(label, nudge, { class: "nudge", disabled: Boolean(view.nudge_ends_at) });
}

/** @param {Scene} scene */
export function nudgeCountdown(scene) {
  const endsAt = scene.view.nudge_ends_at;
  if (!endsAt) return null;
  const ring = clock(scene, endsAt, NUDGE_MS);
  // This clock runs even while the game is paused.
  delete ring.dataset.pausedAt;
  const why = h("span", { role: "status" }, t(isNudged(scene) ? "nudge.yours" : "nudge.running"));
  return h("p", { class: "nudge-countdown" }, why, ring);
}
