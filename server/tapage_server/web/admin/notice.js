/** Posting and withdrawing the notice that all pages show. */

import { h } from "../common/dom.js";
import { request, serverNow } from "./api.js";
import { button, dateAndTime, duration, field, form, select } from "./controls.js";
import { confirm, perform, state } from "./state.js";
import { t } from "./words.js";

/** @type {(fields: Record<string, string>, element: HTMLFormElement) => void} */
function post({ text, seconds, refuse }, element) {
  async function run() {
    const until = seconds ? serverNow() + Number(seconds) * 1000 : null;
    await request("POST", "notice", { body: { text, until, refuse_new_rooms: Boolean(refuse) } });
    element.reset();
    return t("notice.posted");
  }
  if (!refuse) perform(run);
  else
    confirm({
      title: t("refuse.title"),
      body: h("p", {}, t("refuse.why")),
      label: t("notice.post"),
      run,
    });
}

function confirmWithdrawal() {
  confirm({
    title: t("withdraw.title"),
    body: h("p", {}, t("withdraw.why")),
    label: t("withdraw"),
    async run() {
      await request("POST", "notice", { body: { text: "" } });
      return t("withdraw.done");
    },
  });
}

/** The notice in force. Every tab shows it, so that it isn't forgotten. */
export function currentNotice() {
  if (!state.notice?.text) return null;
  const { text, until, refuse_new_rooms } = state.notice;
  return h(
    "section",
    { class: "current-notice panel heading" },
    h(
      "div",
      {},
      h("b", {}, "📢 ", h("bdi", {}, text)),
      h("small", {}, until ? t("until", { time: dateAndTime(until) }) : t("notice.no_end")),
      refuse_new_rooms && h("small", {}, t("refuse.on")),
    ),
    button(t("withdraw"), confirmWithdrawal),
  );
}

export const noticeTab = () =>
  form(
    { class: "panel" },
    post,
    field("text", t("notice.text"), { required: true, maxlength: 500, pattern: ".*\\S.*" }),
    select("seconds", t("duration"), [
      ["", t("notice.no_end")],
      ...[5, 15, 30].map((minutes) => duration(minutes, "minute")),
      ...[1, 6].map((hours) => duration(hours, "hour")),
      ...[1, 7].map((days) => duration(days, "day")),
    ]),
    select("refuse", t("refuse"), [
      ["", t("refuse.no")],
      ["yes", t("refuse.yes")],
    ]),
    h("button", { class: "primary" }, t("notice.post")),
  );
