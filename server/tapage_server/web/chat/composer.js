/** The chat's field. It is a form of its own, so Enter there can only ever post a line. */

import { classes, h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { explain } from "../common/language.js";
import { app, change } from "../play/app.js";
import { draft, form, setDraft, textBox } from "../play/controls.js";
import { draftSubjects } from "../play/drafts.js";
import { mustShowUp } from "../play/idleness.js";
import { roomName } from "./mute.js";
import { chat, preview } from "./reading.js";
import { t, words } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

const FIELD = "chat";

let sending = false;
/** Why the line in the field wasn't posted. @type {(() => string) | null} */
let problem = null;

export const hasDraft = () => draft(FIELD) !== "";

/** Whether a line for this room was being typed. One for another room is dropped. */
export function resumeDraft() {
  const room = roomName() ?? "";
  if (draftSubjects.get(FIELD) !== room) setDraft(FIELD, "");
  draftSubjects.set(FIELD, room);
  problem = null;
  return hasDraft();
}

async function post() {
  const [{ room }, text] = [app, draft(FIELD)];
  if (!room || !text || sending) return;
  // Queued through an outage, it would come out of context, and ahead of the player's next move.
  problem = room.state === "connected" ? null : () => t("chat.offline");
  if (problem) return change();
  sending = true;
  try {
    await room.send({ type: "say", text });
    // The next line may have been started before the reply.
    const typed = app.drafts.get(FIELD)?.trimStart() ?? "";
    if (typed.startsWith(text)) setDraft(FIELD, typed.slice(text.length).trimStart());
  } catch (error) {
    problem = () => explain(error, words);
  }
  sending = false;
  change();
}

/** One line inside the field, so that it moves nothing. @param {Scene} scene */
function caption(scene) {
  const { moderation, status } = scene.view;
  const wrong = problem?.() ?? (!moderation.chat && t("error.chat_off"));
  const awaited = mustShowUp(scene) || (status === "playing" && awaitsYou(scene));
  if (wrong) return { look: "refused", text: wrong };
  if (awaited) return { look: "awaited", text: t("chat.awaited") };
  return { text: preview(scene) ?? (moderation.chat_on_air && t("chat.is_on_air")) };
}

/** @param {Scene} scene */
const awaitsYou = (scene) => gameOf(scene.view).board.awaitsYou(scene);

/** @param {Scene} scene */
export function composer(scene) {
  const { look, text } = caption(scene);
  /** @param {Event & {target: HTMLInputElement}} event */
  function oninput({ target }) {
    app.drafts.set(FIELD, target.value);
    problem = null;
    change();
  }
  /** It must stay open if the keyboard leaves a tablet too little height for a column. */
  function onfocus() {
    chat.wish = true;
  }
  const box = textBox(FIELD, t("chat.field"), {
    oninput,
    onfocus,
    "aria-invalid": look === "refused" && "true",
    "aria-describedby": "chat-caption",
  });
  /** The focus stays in the field, or the keyboard would drop and bare the dock. @param {Event} event */
  const onmousedown = (event) => event.preventDefault();
  return form(
    { class: classes("chat-form", look, text && "captioned") },
    post,
    box,
    h("small", { id: "chat-caption" }, text),
    h("span", { class: "unseen", role: "alert" }, look === "refused" && text),
    h("button", { class: "round", "aria-label": t("chat.send"), onmousedown }, icon("➤")),
  );
}
