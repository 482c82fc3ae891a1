/** Banning a user or a player, and the list of bans. */

import { h } from "../common/dom.js";
import { request } from "./api.js";
import { button, dateAndTime, duration, field, form, SECONDS, select } from "./controls.js";
import { confirm, state, tell } from "./state.js";
import { explain, say, t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Ban, Suspect } from "./api.js" */

/**
 * @param {string} name
 * @param {Child} explanation
 * @param {(fields: Record<string, string>) => object} subjectOf The fields that say who is banned.
 */
function confirmBan(name, explanation, subjectOf) {
  const durations = [duration(1, "hour"), ...[1, 7, 30, 365].map((days) => duration(days, "day"))];
  confirm({
    title: say("ban.title", { name }),
    body: [
      explanation,
      select("seconds", t("duration"), durations, SECONDS.day),
      field("note", t("ban.note"), { maxlength: 500 }),
    ],
    label: t("ban"),
    async run(fields) {
      const terms = { seconds: Number(fields.seconds), reason: fields.note || null };
      await request("POST", "bans", { body: { ...subjectOf(fields), ...terms } });
      return t("ban.done", { name });
    },
  });
}

/** @type {(suspect: Suspect, source: {report: string} | {room: string, player: string}) => void} */
export function confirmPlayerBan({ name, user, address_hash }, source) {
  /** @type {[string, string][]} */
  const subjects = [];
  if (user) subjects.push(["user", t("user.named", { user })]);
  if (address_hash) subjects.push(["address", t("ban.address")]);
  if (!subjects.length) return tell(t("ban.nothing", { name }), true);
  const explanation = [
    h("p", {}, `${t("ban.why")} ${t("ban.shared")}`),
    select("by", t("ban.by"), subjects),
  ];
  confirmBan(name, explanation, ({ by }) => ({ ...source, by }));
}

/**
 * The server bans any `user`, even before their first visit, so a typed name would pass for one.
 * @param {Record<string, string>} fields
 */
async function confirmUserBan({ user }) {
  try {
    const { known } = await request("GET", `users/${encodeURIComponent(user)}`);
    if (known) confirmBan(user, h("p", {}, t("ban.why")), () => ({ user }));
    else tell(t("ban.unknown", { user }), true);
  } catch (error) {
    tell(explain(error), true);
  }
}

/** @param {Suspect} suspect */
export const bannedMark = ({ banned }) =>
  banned && [" ", h("span", { class: "banned" }, t("banned"))];

/** @param {Ban} ban */
function describe({ name, room, user, address_hash }) {
  const subject = user
    ? say("user.named", { user })
    : t("address.named", { hash: address_hash?.slice(0, 8) });
  if (!name) return h("b", {}, subject);
  return [h("b", {}, h("bdi", {}, name)), h("small", {}, t("ban.room", { room }), " · ", subject)];
}

/** @param {Ban} ban */
function confirmLifting(ban) {
  confirm({
    title: t("lift.title"),
    body: h("p", {}, describe(ban)),
    label: t("lift"),
    async run() {
      await request("DELETE", `bans/${ban.id}`);
      return t("lift.done");
    },
  });
}

/** @param {Ban} ban */
const row = (ban) =>
  h(
    "li",
    { "data-key": ban.id },
    h(
      "div",
      {},
      describe(ban),
      h("small", {}, t("until", { time: dateAndTime(ban.until) })),
      h("small", { dir: "auto" }, ban.reason),
    ),
    button(t("lift"), () => confirmLifting(ban)),
  );

export const bansTab = () =>
  h(
    "section",
    { class: "panel" },
    form(
      { class: "composer" },
      confirmUserBan,
      field("user", t("user"), { required: true, maxlength: 200, autocapitalize: "none" }),
      h("button", {}, t("ban")),
    ),
    h("p", { class: "hint" }, t("bans.hint")),
    h("h2", {}, t(state.bans ? (state.bans.length ? "bans.list" : "bans.none") : "loading")),
    h("ul", { class: "bans rows" }, state.bans?.map(row)),
  );
