/** How long an open sheet, a toast and a draft last: until the game moves on, even through a reload. */

import { recall, remember } from "../common/preferences.js";
import { app, sceneOf, toastsAbout } from "./app.js";
import { setDraft } from "./controls.js";
import { awaitsControls, controlsOf, fetchControls } from "./game-controls.js";
import { mustShowUp } from "./idleness.js";
import { idOf } from "./saved-rooms.js";
import { clearStartOptions } from "./settings.js";

const SECRET = /password|secret/;

const saved = JSON.parse(recall("drafts", "tab") ?? "{}");

/** What each draft was typed about, such as a card. @type {Map<string, string>} */
const draftSubjects = new Map(saved.subjects);

function save() {
  const texts = [...app.drafts].filter(([name]) => !SECRET.test(name));
  remember("drafts", JSON.stringify({ texts, subjects: [...draftSubjects] }), "tab");
}

/** They stay in the tab, and no password is among them. */
export function keepDrafts() {
  for (const [name, text] of saved.texts ?? []) if (text) app.drafts.set(name, text);
  // A phone may discard a hidden page with no other event.
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}

/** @param {import("../sdk/tapage.js").Room} room */
export function expireWithTheGame(room) {
  /** @type {Map<string, unknown>} */
  const last = new Map();
  /** @type {(name: string, value: unknown) => boolean} */
  function changed(name, value) {
    const before = last.get(name);
    last.set(name, value);
    return before !== value;
  }
  const scene = () => sceneOf(room);
  app.toastSubject = () => scene().inGame && controlsOf(room.view).toastSubject(room.view);

  function expire() {
    const { view } = room;
    if (awaitsControls(view))
      return void fetchControls(view).then(() => app.room === room && expire());
    const controls = controlsOf(view);
    const newGame = changed("game", view.game);
    if (newGame) clearStartOptions();
    const { inGame } = scene();
    const decision = inGame && controls.pendingDecision(scene());
    // No sheet should hide the start of a game, its result, or a decision that awaits its owner.
    const reasons = [changed("inGame", inGame), changed("decision", decision) && decision];
    const called = changed("called", mustShowUp(scene())) && mustShowUp(scene());
    const pinned = app.sheet === app.pinnedSheet;
    if (!pinned && (newGame || called || reasons.some(Boolean))) app.sheet = null;
    app.toasts = toastsAbout(app.toastSubject());
    for (const [name, about] of Object.entries(controls.draftSubjects(scene()))) {
      // A page that was reloaded may be in another room or another game, at a card like the last.
      const subject = JSON.stringify([idOf(room), view.past_games.at(-1)?.id, inGame && about]);
      if (draftSubjects.get(name) !== subject) setDraft(name, "");
      draftSubjects.set(name, subject);
    }
  }
  room.subscribe(expire);
}
