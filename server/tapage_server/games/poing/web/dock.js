/** What a Poing player can press during a game. */

import {
  button,
  classes,
  clock,
  closeSheet,
  commandButton,
  currentScene,
  form,
  h,
  icon,
  openSheet,
  pictured,
  places,
  playAndVibrate,
  sendDraft,
  sendQuietly,
  shake,
  textBox,
  twoPresses,
} from "../../../kit/controls.js";
import { t } from "./words.js";

/** @import { Scene } from "./types.js" */

/** Any faster, and drumming would use up the player's allowance of commands. */
const DRUM_MS = 150;
let drummedAt = 0;

/**
 * The ballot has the high row. The dance, the countdown and the proposal have a third each of the
 * middle one. The drum is the board, where none of them comes. A motion moves no token, so its
 * ballot has the low row.
 * @param {Scene} scene
 */
export function dock(scene) {
  if (scene.can("concede")) return [defense(scene), drumSkin(scene)];
  if (scene.can("vote") && scene.view.motion)
    return places({ low: [motionBallot(scene), answerBox(scene)] }, sendAnswer);
  const typed = scene.view.settings.mode === "typed";
  const open = ["thinking", "countdown"].includes(scene.view.phase ?? "");
  const rows = {
    low: [asides(scene), answerBox(scene)],
    middle: open && (isMyTurn(scene) ? proposing(scene) : rivalry(scene)),
    high: scene.can("vote") && [typed && usedWordsButton(scene), ballot(scene)],
  };
  return [places(rows, sendAnswer), drumSkin(scene)];
}

/** @param {Scene} scene */
const isMyTurn = ({ view, you }) => view.active === you;

/** In the Final, the others only vote, dance and drum. @param {Scene} scene */
const contends = ({ view: { finalists }, you }) =>
  finalists.length === 0 || finalists.includes(you ?? "");

/** @param {Scene} scene */
function ballot({ view, you }) {
  const down = view.vote?.fists.includes(you ?? "") ?? false;
  const approved = view.vote?.approvals.includes(you ?? "") ?? false;
  return [
    commandButton(
      pictured("👍", t(down ? "withdraw" : "approve")),
      { type: "vote", fist: false },
      { class: "approve", "aria-pressed": `${approved}` },
    ),
    commandButton(
      [icon("👊"), " ", t("fist")],
      { type: "vote", fist: true },
      { class: "fist", "aria-pressed": `${down}` },
    ),
  ];
}

/** @param {Scene} scene */
function motionBallot({ view, you }) {
  return [false, true].map((fist) => {
    const cast = view.vote?.[fist ? "fists" : "approvals"].includes(you ?? "") ?? false;
    return commandButton(
      [icon(fist ? "👊" : "👍"), " ", t(fist ? "motion.against" : "motion.for")],
      { type: "vote", fist },
      { class: "motion-vote", "aria-pressed": `${cast}` },
    );
  });
}

/** The active player's proposal, or the one that a rival launches a countdown with. @param {Scene} scene */
function answerBox(scene) {
  const { settings, phase } = scene.view;
  if (!contends(scene)) return null;
  if (settings.mode === "typed")
    return textBox("answer", t(isMyTurn(scene) ? "answer" : "rival_answer"), { required: true });
  return phase === "thinking" && !isMyTurn(scene) && h("p", { class: "waiting" }, t("launch.how"));
}

function sendAnswer() {
  const scene = /** @type {Scene} */ (currentScene());
  const { settings, launch_opens_at } = scene.view;
  const type = isMyTurn(scene) ? "propose" : "start_countdown";
  // The button's own clock reaches zero before the server's word of it arrives.
  if (scene.can(type) || scene.now() >= (launch_opens_at ?? Infinity))
    return sendDraft("answer", (text) => ({ type, text: settings.mode === "typed" ? text : null }));
  for (const early of document.querySelectorAll(".soon")) shake(early);
}

/** @param {Scene} scene */
function proposing({ view }) {
  const typed = view.settings.mode === "typed";
  return [
    h("p", { class: "waiting" }, t(typed ? "propose.how" : "said_it.how")),
    h("button", { class: "propose primary" }, t(typed ? "propose" : "said_it")),
  ];
}

/** @param {Scene} scene */
function rivalry(scene) {
  const { dance, launch_opens_at, phase } = scene.view;
  if (phase === "countdown") return null;
  const dancing = dance?.dancers.includes(scene.you ?? "") ?? false;
  const wait = launch_opens_at !== null && clock(scene, launch_opens_at, 1, "digits");
  return [
    commandButton(
      pictured("🕺", t("dance")),
      { type: "dance", on: !dancing },
      { class: "dance", "aria-pressed": `${dancing}`, disabled: !scene.can("dance") },
    ),
    contends(scene) &&
      h(
        "button",
        {
          class: classes("launch", wait && "soon"),
          disabled: !wait && !scene.can("start_countdown"),
        },
        wait ? [t("launch_in"), " ", wait] : pictured("⏱️", t("launch")),
      ),
  ];
}

/** @param {Scene} scene */
function defense(scene) {
  const { settings, proposal, finalists } = scene.view;
  const typed = settings.mode === "typed";
  const count = proposal?.stake === "challenge" ? 2 : 1;
  const sure = finalists.length > 0 ? t("concede.final") : t("concede.sure", { count });
  const low = [
    twoPresses(pictured("🏳️", t("concede")), { type: "concede" }, { class: "narrow", sure }),
    scene.can("defend")
      ? [
          typed && textBox("defense", t("argument"), { required: true }),
          h(
            "button",
            { class: classes("defend primary", typed && "beside") },
            t(typed ? "defend" : "argued"),
          ),
        ]
      : h("p", { class: "waiting" }, t("voting")),
  ];
  const defend = () =>
    sendDraft("defense", (text) => ({ type: "defend", text: typed ? text : null }));
  return places({ low }, defend);
}

/** @param {Scene} scene */
function asides(scene) {
  const { settings, used_words } = scene.view;
  return [
    button(pictured("✋", t("motion")), () => openSheet(motion), {
      class: "narrow",
      "data-key": "motion",
      disabled: !scene.can("raise_motion"),
    }),
    (settings.mode === "typed" || used_words.length > 0) && usedWordsButton(scene),
  ];
}

/** @param {Scene} scene */
function usedWordsButton({ view }) {
  const label = pictured("📜", t("used.short", { count: view.used_words.length }));
  return button(label, () => openSheet(usedWords), { class: "narrow", "data-key": "used" });
}

/** It lies over the board, and stays there after zero to take the last beats. @param {Scene} scene */
function drumSkin(scene) {
  const { phase, proposal } = scene.view;
  const lit = scene.can("drum");
  if (!lit && (phase === "countdown" || proposal?.stake !== "challenge")) return null;
  const props = { class: "drum", "aria-label": t("drum"), "data-fixed": true, disabled: !lit };
  return button(null, drum, props);
}

/** @param {Scene} scene */
function usedWords({ view }) {
  const words = [...view.used_words].reverse().map((word) => h("li", { dir: "auto" }, word));
  const body = words.length ? h("ul", { class: "words" }, words) : h("p", {}, t("none_used"));
  return { title: t("used", { count: words.length }), body };
}

function motion() {
  async function raise() {
    if (await sendDraft("motion", (text) => ({ type: "raise_motion", text }))) closeSheet();
  }
  const box = textBox("motion", t("motion_text"), { required: true, autofocus: true });
  const composer = form(
    { class: "composer" },
    raise,
    box,
    h("button", { class: "primary" }, t("motion_send")),
  );
  return {
    title: t("motion"),
    body: [h("p", {}, t("motion_help"), " ", t("motion.effect")), composer],
  };
}

function drum() {
  playAndVibrate("drum");
  if (performance.now() - drummedAt < DRUM_MS) return;
  drummedAt = performance.now();
  sendQuietly({ type: "drum" });
}
