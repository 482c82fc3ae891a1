/**
 * Where the chat goes on the play page.
 *
 * A wide screen gives it a column. A phone gives it no place of its own: its controls take the
 * bar's row while it is open, and its lines take the room that the cards leave.
 */

import { h, icon } from "../common/dom.js";
import { app, change } from "../play/app.js";
import { button } from "../play/controls.js";
import { focus } from "../play/draw.js";
import { composer, hasDraft } from "./composer.js";
import { chatLine, chatLog } from "./lines.js";
import { chat, isVeiled, unreadLines, visibleLines } from "./reading.js";
import { author, hideLineButton, openChatSheet } from "./sheet.js";
import { tray } from "./tray.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

const DESKTOP = matchMedia("(min-width: 840px) and (min-height: 480px)");
const TELEVISION = matchMedia(
  "(min-width: 800px) and (min-height: 480px) and (min-aspect-ratio: 5/4)",
);
for (const screen of [DESKTOP, TELEVISION]) screen.addEventListener("change", () => change());

/** @param {Scene} scene */
const isWide = (scene) => (scene.seat ? DESKTOP : TELEVISION).matches;

/** @type {(scene: Scene) => "chat-column" | "chat-row" | null} */
export function chatLayout(scene) {
  if (!isWide(scene)) return chat.wish ? "chat-row" : null;
  // A table in one living room never chats, so its television keeps its whole width.
  const isWanted = scene.seat ? !isVeiled(scene) : visibleLines(scene).length > 0;
  return (chat.wish ?? isWanted) ? "chat-column" : null;
}

/** @param {Partial<typeof chat>} fields */
function show(fields) {
  Object.assign(chat, fields);
  change();
  focus(chat.wish ? ".talk :is(input, .tray button)" : ".to-chat");
}

/** @type {(scene: Scene, look: string, onclick: () => void) => HTMLElement} */
function chatButton(scene, look, onclick) {
  const count = unreadLines(scene).length;
  return button([icon("💬"), count > 0 && h("b", { class: "unread" }, count)], onclick, {
    class: `round ${look}`,
    "data-key": look,
    "aria-label": count > 0 ? t("chat.unread", { count }) : t("chat"),
  });
}

/** For the bar. @param {Scene} scene */
export const openChatButton = (scene) =>
  chatLayout(scene) !== "chat-column" &&
  chatButton(scene, "to-chat", () => {
    const canWrite = scene.you && scene.view.moderation.chat;
    show({ wish: true, reacting: !canWrite || (chat.reacting && !hasDraft()) });
  });

/** @type {(picture: string, label: string, onclick: () => void, look: string) => HTMLElement} */
const roundButton = (picture, label, onclick, look) =>
  button(icon(picture), onclick, { class: `round ${look}`, "data-key": look, "aria-label": label });

/** It is the same element in both layouts, so a field keeps its keyboard. @param {Scene} scene */
export function chatPanel(scene) {
  const layout = chatLayout(scene);
  if (!layout || !app.room) return null;
  const reactions = tray(app.room);
  const close = () => show({ wish: false });
  const more = roundButton("⋯", t("chat.more"), openChatSheet, "to-history");
  const closer = roundButton("✕", t("chat.close"), close, "close-chat");
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, isComposing }) => key === "Escape" && !isComposing && close();
  function row() {
    if (!scene.you) return [more, reactions, closer];
    if (chat.reacting)
      return [chatButton(scene, "to-field", () => show({ reacting: false })), reactions, closer];
    const react = roundButton("😀", t("chat.reactions"), () => show({ reacting: true }), "to-tray");
    return [!hasDraft() && [react, more], composer(scene), closer];
  }
  function column() {
    const rows = visibleLines(scene).map((line) =>
      chatLine(scene, line, author(scene, line.player), hideLineButton(scene, line)),
    );
    return [
      h("header", {}, h("h2", {}, t("chat")), more, closer),
      chatLog(rows) || h("p", { class: "no-lines" }, t(emptyWord(scene))),
      reactions,
      scene.you && composer(scene),
    ];
  }
  return h("section", { class: "talk", onkeydown }, layout === "chat-row" ? row() : column());
}

/** @param {Scene} scene */
const emptyWord = ({ view }) => (view.moderation.chat ? "chat.empty" : "error.chat_off");

/**
 * The lines, where there is no column. In play they take no tap, as a ballot may come in their place.
 * @param {Scene} scene
 */
export function inlineLog(scene) {
  if (isWide(scene)) return null;
  const rows = visibleLines(scene).map((line) => chatLine(scene, line));
  return chatLog(rows, { onclick: !scene.inGame && openChatSheet });
}
