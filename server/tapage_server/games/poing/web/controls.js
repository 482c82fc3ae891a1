/** A Poing player's controls. */

import {
  button,
  choice,
  classes,
  clock,
  closeSheet,
  commandButton,
  configure,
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
  startSwitch,
  stepper,
  switchOf,
  textBox,
  twoPresses,
} from "../../../kit/controls.js";
import { t } from "./words.js";

/** @import { Sound } from "../../../kit/board.js" */
/** @import { Scene } from "./board.js" */

/** @type {Sound} */
const TICK = { tones: [[1000, 1000, 0.05, "square"]] };

/** Any faster, and drumming would use up the player's allowance of commands. */
const DRUM_MS = 150;
let drummedAt = 0;

/**
 * The ballot has the high row. The dance, the countdown and the proposal have a third each of the
 * middle one. The drum is the board, where none of them comes.
 * @param {Scene} scene
 */
export function dock(scene) {
  if (scene.can("concede")) return [defense(scene), drumSkin(scene)];
  const open = ["thinking", "countdown"].includes(scene.view.phase ?? "");
  const rows = {
    low: [asides(scene), answerBox(scene)],
    middle: open && (isMyTurn(scene) ? proposing(scene) : rivalry(scene)),
    high: scene.can("vote") && ballot(scene),
  };
  return [places(rows, sendAnswer), drumSkin(scene)];
}

/** @param {Scene} scene */
export const seatsInDock = (scene) => scene.can("vote");

/** @param {Scene} scene */
const isMyTurn = ({ view, you }) => view.active === you;

/** In the Final, the others only vote, dance and drum. @param {Scene} scene */
const contends = ({ view: { finalists }, you }) =>
  finalists.length === 0 || finalists.includes(you ?? "");

/** @param {Scene} scene */
export const pendingDecision = (scene) =>
  ["vote", "defend", "propose"].some((action) => scene.can(action)) &&
  `${scene.view.step} ${scene.view.phase}`;

/** Names the card in play. @param {Scene["view"]} view */
const card = ({ active, cards_left }) => `${active} ${cards_left}`;

export const toastSubject = card;

/** @param {Scene} scene */
export function draftSubjects({ view }) {
  return { answer: card(view), defense: card(view), motion: card(view) };
}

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
  const count = used_words.length;
  return [
    button(pictured("✋", t("motion")), () => openSheet(motion), {
      class: "narrow",
      "data-key": "motion",
      disabled: !scene.can("raise_motion"),
    }),
    (settings.mode === "typed" || count > 0) &&
      button(pictured("📜", t("used.short", { count })), () => openSheet(usedWords), {
        class: "narrow",
        "data-key": "used",
      }),
  ];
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
  return { title: t("motion"), body: [h("p", {}, t("motion_help")), composer] };
}

function drum() {
  playAndVibrate("drum");
  if (performance.now() - drummedAt < DRUM_MS) return;
  drummedAt = performance.now();
  sendQuietly({ type: "drum" });
}

/** Tick each second of a countdown. @param {any} event */
export async function onEvent({ type, ends_at }) {
  if (type !== "countdown_started") return;
  const msLeft = () => ends_at - (currentScene()?.now() ?? ends_at);
  while (msLeft() > 1050) {
    await new Promise((resolve) => setTimeout(resolve, msLeft() % 1000 || 1000));
    const view = currentScene()?.view;
    if (view?.phase !== "countdown" || view.deadline !== ends_at) return;
    playAndVibrate(TICK);
  }
}

/** The countdown swells with the drumming. @param {{drums: number}} pulse */
export function onPulse({ drums }) {
  if (drums === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const swell = `scale(${1 + Math.min(drums, 6) * 0.04})`;
  document.querySelector(".countdown")?.animate({ transform: [swell, "none"] }, 220);
}

/** @param {Scene["view"]} view */
export const startLabel = ({ winners, series }) =>
  winners.length > 0 && series && series.game < series.games ? t("lobby.next") : null;

export const roomSettings = ["mode", "language", "deck"];

export const initialSettings = { pack: "sharp" };

/** @param {Scene} scene */
export const packSetting = (scene) =>
  choice(
    scene,
    t("setting.pack"),
    /** @type {const} */ (["sharp", "classic"]).map((pack) => [
      t(`setting.pack.${pack}`),
      pack === scene.view.settings.pack,
      () => configure({ pack }),
    ]),
  );

export const lengths = { short: { cards_per_color: 3 }, full: { cards_per_color: 8 } };

/** @param {"typed" | "spoken"} mode */
export function paces(mode) {
  const [lockout_ms, vote_ms] = mode === "typed" ? [8000, 8000] : [3000, 4000];
  const normal = {
    lockout_ms,
    vote_ms,
    countdown_ms: 5000,
    defense_ms: 20_000,
    dance_after_ms: 30_000,
    turn_limit_ms: 90_000,
  };
  return {
    normal,
    relaxed: Object.fromEntries(Object.entries(normal).map(([key, ms]) => [key, 2 * ms])),
  };
}

/** @param {Scene} scene */
export function moreSettings(scene) {
  const { settings, used_words } = scene.view;
  return [
    switchOf(scene, "challenge"),
    switchOf(scene, "final"),
    stepper(scene, t("setting.games"), {
      value: settings.games,
      least: 1,
      most: 100,
      set: (games) => ({ games }),
    }),
    stepper(scene, t("setting.cards_per_color"), {
      value: settings.cards_per_color,
      least: 1,
      most: 24,
      set: (cards_per_color) => ({ cards_per_color }),
    }),
    scene.can("configure") &&
      used_words.length > 0 &&
      startSwitch(t("setting.forget_words"), "forget_words"),
  ];
}
