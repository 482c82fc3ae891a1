/** The chat's lines, as every page draws them. */

import { classes, h } from "../common/dom.js";
import { MASK } from "../common/hiding.js";
import { face } from "../common/seats.js";
import { t } from "./words.js";

/** @import { Child, Props } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { ChatLine, Player } from "../sdk/protocol.js" */

/** The oldest first. One that is hidden, erased or held leaves no trace. @param {Scene} scene */
export const linesOf = ({ view }) =>
  view.moderation.chat ? view.chat.filter(({ text }) => text !== MASK) : [];

/** @param {ChatLine} line */
export const keyOf = ({ player, at }) => `${player} ${at}`;

/** A host on a television has no seat, and so no name. @type {(scene: Scene, id: string) => Pick<Player, "id" | "name" | "bot" | "left">} */
export const speaker = ({ view }, id) =>
  view.players.find((player) => player.id === id || player.former_ids.includes(id)) ?? {
    id,
    name: t(id === view.host ? "chat.host" : "chat.gone"),
    bot: false,
    left: id !== view.host,
  };

/** @type {(scene: Scene, id: string) => Child} */
export function signature(scene, id) {
  const player = speaker(scene, id);
  return [face(player), " ", h("bdi", { class: "speaker" }, player.name)];
}

/** @type {(scene: Scene, line: ChatLine, author?: Child, ...more: Child[]) => HTMLElement} */
export const chatLine = (scene, line, author = signature(scene, line.player), ...more) =>
  h(
    "li",
    { class: classes("chat-line", line.player === scene.you && "own"), "data-key": keyOf(line) },
    h("p", {}, author, " ", h("bdi", { class: "text" }, line.text)),
    more,
  );

/**
 * It takes only the room that is left over, and it stays scrolled to its latest line.
 * @type {(rows: Child[], props?: Props) => HTMLElement | false}
 */
export const chatLog = (rows, props = {}) =>
  rows.length > 0 &&
  h(
    "div",
    { class: "chat-log", role: "region", "aria-label": t("chat"), tabindex: 0, ...props },
    h("ol", {}, rows),
  );
