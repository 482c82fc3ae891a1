/** Reporting a player to the site's operator. */

import { h, icon } from "../common/dom.js";
import { t as pageWord } from "../common/language.js";
import { site } from "../common/site.js";
import { app, change, closeSheet, send, tell } from "../play/app.js";
import { button, draft, form, growingTextBox } from "../play/controls.js";
import { idOf } from "../play/saved-rooms.js";
import { say, t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @typedef {{id: string, name: string}} Person */

/** @type {(person: Person) => Child} */
export const reportButton = (person) =>
  site.reports &&
  button([icon("🚩"), " ", t("report")], () => openReportSheet(person), { class: "to-report" });

/** The game doesn't close it, or nobody could finish a sentence. @param {Person} person */
function openReportSheet({ id, name }) {
  const field = `reason:${app.room && idOf(app.room)}:${id}`;
  let isSent = false;
  async function submit() {
    if (!(await send({ type: "report", player: id, reason: draft(field) || null }))) return;
    isSent = true;
    app.drafts.delete(field);
    if (app.sheet === sheet) change();
    else tell(t("report.sent"));
  }
  const thanks = () => [
    h("p", { class: "report-sent", role: "status" }, t("report.sent")),
    button(pageWord("close"), closeSheet, { class: "primary" }),
  ];
  const question = () =>
    form(
      { class: "report" },
      submit,
      h("p", { class: "hint" }, t("report.help")),
      growingTextBox(field, t("report.reason")),
      h("button", { class: "primary" }, t("report.send")),
    );
  const sheet = () =>
    isSent
      ? { title: t("report.thanks"), body: thanks() }
      : { title: say("report.title", { name }), body: question() };
  change({ sheet, pinnedSheet: sheet });
}
