/** Whether a chat is being read, and what has been counted. Nothing that a viewer typed is here. */

import { h, icon } from "../common/dom.js";
import { language } from "../common/language.js";
import { t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Reader, State } from "./reader.js" */

/** @type {Record<string, string>} */
const PICTURES = { reading: "✅", joining: "⏳", stopped: "⏸️", closed: "🌙" };

/** @param {string} state */
export const stateIcon = (state) => icon(PICTURES[state] ?? "⚠️");

/** @param {{state: State | "incomplete" | "off", channel?: string}} reader */
export const stateText = ({ state, channel }) => t(`state.${state}`, { channel });

/** @param {Parameters<typeof stateText>[0]} reader */
export const stateLine = (reader) =>
  h(
    "p",
    { class: "chat-state", role: "status", "data-state": reader.state },
    stateIcon(reader.state),
    " ",
    stateText(reader),
  );

/** The vote and the card are the whole audience's, as on the overlay. @param {Reader} reader */
export function counts({ commands, vote, card, slept }) {
  const { format } = new Intl.NumberFormat(language);
  /** @type {(name: "commands" | "poll" | "card", figure: Child) => HTMLElement} */
  const entry = (name, figure) =>
    h("div", { "data-key": name }, h("dt", {}, t(`count.${name}`)), h("dd", {}, figure));
  /** @type {(picture: string, side: "fists" | "approvals", count: number) => HTMLElement} */
  const votes = (picture, side, count) =>
    h(
      "span",
      { role: "img", "aria-label": t(`count.${side}`, { count }) },
      `${picture}\u00a0${format(count)}`,
    );
  const right =
    card && t("count.right", { right: format(card.right), guessers: format(card.guessers) });
  return [
    h(
      "dl",
      { class: "chat-counts" },
      entry("commands", format(commands)),
      vote &&
        entry("poll", [
          votes("👊", "fists", vote.fists),
          " ",
          votes("👍", "approvals", vote.approvals),
        ]),
      right && entry("card", right),
    ),
    slept && h("p", { class: "problem hint" }, t("slept")),
  ];
}
