/** The reports of players, newest first, and what the operator can do about each. */

import { h } from "../common/dom.js";
import { request } from "./api.js";
import { bannedMark, confirmPlayerBan } from "./bans.js";
import { button, dateAndTime, pager, textRow } from "./controls.js";
import { confirm, openRoom, state } from "./state.js";
import { say, t } from "./words.js";

/** @import { Report } from "./api.js" */

const TEXTS_UNFOLDED = 5;

/** @param {Report} report */
function confirmDismissal({ id, name }) {
  confirm({
    title: say("dismiss.title", { name }),
    body: h("p", {}, t("dismiss.why")),
    label: t("dismiss"),
    async run() {
      await request("DELETE", `reports/${id}`);
      return t("dismiss.done");
    },
  });
}

/** @param {Report} report */
function evidence({ texts }) {
  if (!texts.length) return h("small", {}, t("texts.none"));
  const rows = texts.map((text) => textRow(text)).reverse();
  const older = rows.slice(TEXTS_UNFOLDED);
  return [
    h("ul", { class: "evidence" }, rows.slice(0, TEXTS_UNFOLDED)),
    older.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("texts.older", { count: older.length })),
        h("ul", { class: "evidence" }, older),
      ),
  ];
}

/** @param {Report} report */
function row(report) {
  const { id, at, room, room_id, game, name, user, reason, reporter } = report;
  const by = reporter.name ? say("report.by", { name: reporter.name }) : t("report.by_watcher");
  return h(
    "li",
    { "data-key": id, "data-meaning": id },
    h(
      "div",
      {},
      h("b", {}, h("bdi", {}, name)),
      bannedMark(report),
      user && h("small", {}, say("user.named", { user })),
      h("small", {}, `${room} · ${game} · ${dateAndTime(at)}`),
      h("p", { class: "reason" }, h("small", {}, by), reason && h("bdi", {}, reason)),
      evidence(report),
    ),
    button(t("ban"), () => confirmPlayerBan(report, { report: id })),
    button(t("room.open"), () => openRoom(room_id)),
    button(t("dismiss"), () => confirmDismissal(report)),
  );
}

export function reportsTab() {
  const reports = state.reports?.items;
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t(reports ? (reports.length ? "reports.list" : "reports.none") : "loading")),
    h("ul", { class: "reports rows" }, reports?.map(row)),
    pager("reports"),
  );
}
