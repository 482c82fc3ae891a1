/** The sheets that ask for a name: to sit down, or to go by another. */

import { h } from "../common/dom.js";
import { t } from "../common/language.js";
import { remember } from "../common/preferences.js";
import { app, closeSheet, send } from "./app.js";
import { draft, form, textBox } from "./controls.js";

/** @type {(type: "take_seat" | "rename", field: string, title: string, label: string) => import("./app.js").Sheet} */
function nameSheet(type, field, title, label) {
  async function submit() {
    const name = draft(field);
    if (!(await send({ type, name }))) return;
    remember("name", name);
    app.drafts.delete(field);
    app.drafts.set("name", name);
    closeSheet();
  }
  const box = textBox(field, t("form.name"), { required: true, autofocus: true });
  const go = h("button", { class: "primary" }, label);
  return { title, body: form({ class: "composer" }, submit, box, go) };
}

export const seatSheet = () => nameSheet("take_seat", "name", t("lobby.sit"), t("form.join"));

export const renameSheet = () => nameSheet("rename", "new_name", t("rename"), t("rename.done"));
