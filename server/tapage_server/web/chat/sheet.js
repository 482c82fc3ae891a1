/** The sheet with every line, where none moves under a thumb, and with whoever is muted. */

import { classes, h } from "../common/dom.js";
import { MASK } from "../common/hiding.js";
import { t as pageWord } from "../common/language.js";
import { site } from "../common/site.js";
import { openSheet } from "../play/app.js";
import { button } from "../play/controls.js";
import { chatSwitch, hideButton, moderating } from "../play/moderation.js";
import { steadyRows } from "../play/steady-rows.js";
import { openPersonSheet } from "../public/person-sheet.js";
import { keyOf, linesOf, signature, speaker } from "./lines.js";
import { hasMuted, roomName, setMuted } from "./mute.js";
import { audibleLines } from "./reading.js";
import { t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { ChatLine } from "../sdk/protocol.js" */

/** It leads to muting and reporting. @type {(scene: Scene, id: string) => Child} */
export function author(scene, id) {
  const person = speaker(scene, id);
  return person.id !== scene.you && (roomName() || site.reports)
    ? button(signature(scene, id), () => openPersonSheet(person.id, person), { class: "author" })
    : h("span", { class: "author" }, signature(scene, id));
}

/** The text as the server has it, since this screen may mask a part. @type {(scene: Scene, line: ChatLine) => Child} */
export function hideLineButton(scene, line) {
  const original = scene.view.chat.find((one) => keyOf(one) === keyOf(line));
  return moderating(scene) && hideButton((original ?? line).text);
}

/** @param {Scene} scene */
function lineList(scene) {
  const rows = steadyRows("chat", audibleLines(scene), keyOf);
  const early = rows.filter(({ late }) => !late).reverse();
  const parts = { early, late: rows.filter(({ late }) => late) };
  if (rows.length === 0) return h("p", {}, t("chat.empty"));
  return Object.entries(parts).map(([name, part]) => {
    // One that has gone may have been hidden or erased, so it only keeps its place.
    const items = part.map(({ item, gone }) =>
      h(
        "li",
        { class: classes("screened", gone && "withheld"), "data-key": keyOf(item) },
        author(scene, item.player),
        h("bdi", { class: "text" }, item.text),
        gone ? h("small", {}, MASK) : hideLineButton(scene, item),
      ),
    );
    const title = name === "late" && h("h3", {}, pageWord("mod.latest"));
    return items.length > 0 && h("section", { class: "chat-history" }, title, h("ul", {}, items));
  });
}

/** @param {Scene} scene */
function mutedList(scene) {
  const ids = [
    ...scene.view.players.map(({ id }) => id),
    ...linesOf(scene).map(({ player }) => player),
  ];
  const muted = ids.map((id) => speaker(scene, id).id).filter((id) => hasMuted(scene, id));
  const rows = steadyRows("muted", muted, String).map(({ item, gone }) =>
    h(
      "li",
      { class: "screened", "data-key": item },
      signature(scene, item),
      button(t("chat.unmute"), () => setMuted(scene, item, false), {
        class: "small",
        disabled: gone,
      }),
    ),
  );
  return rows.length > 0 && h("section", {}, h("h3", {}, t("chat.muted")), h("ul", {}, rows));
}

export const openChatSheet = () =>
  openSheet((scene) => ({
    title: t("chat"),
    body: [chatSwitch(scene), mutedList(scene), lineList(scene)],
  }));
