/** Keeping what is typed through a reload. */

import { recall, remember } from "../common/preferences.js";
import { app } from "./app.js";

const SECRET = /password|secret/;

const saved = JSON.parse(recall("drafts", "tab") ?? "{}");

/** What each draft was typed about, such as a card. @type {Map<string, string>} */
export const draftSubjects = new Map(saved.subjects);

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
