/** Who is at the table, who waits on the bench, and how many viewers queue for a seat. */

import { h, icon } from "../common/dom.js";
import { language } from "../common/language.js";
import { Scene } from "../common/scene.js";
import { t } from "./words.js";

/** @import { Player } from "../sdk/protocol.js" */
/** @import { View } from "../sdk/tapage.js" */

/** A finished game's table is those who played it. @type {(view: View, player: Player) => boolean} */
function isAtTable({ status, result }, { id, former_ids, waiting }) {
  if (status !== "finished" || !result) return !waiting;
  return result.standings.some(({ player }) => player === id || former_ids.includes(player));
}

/** The same scene without its bench. @param {Scene} scene */
export function tableOf({ view, now }) {
  const players = view.players.filter((player) => isAtTable(view, player));
  return new Scene({ ...view, players }, null, now);
}

/** @param {Player[]} people */
const names = (people) =>
  h(
    "ul",
    {},
    people.map(({ id, name }) => h("li", { "data-key": id }, h("bdi", {}, name))),
  );

/** @type {(picture: string, word: "bench" | "invited", people: Player[]) => HTMLElement} */
const heading = (picture, word, people) =>
  h("h2", {}, icon(picture), " ", t(word, { count: people.length }));

/**
 * The others, by when they play, then those who haven't yet taken their offer. A game leaves room
 * only for the next ones.
 * @param {Scene} scene
 */
export function bench({ view, inGame }) {
  const people = view.players.filter((one) => !one.left && !one.away && !isAtTable(view, one));
  if (people.length === 0) return null;
  const invited = people.filter(({ offered_until }) => offered_until);
  const seated = people.filter(({ offered_until }) => !offered_until);
  const waits = [...new Set(seated.map(({ sits_out }) => sits_out))].sort((a, b) => a - b);
  /** @param {number} count */
  const group = (count) => [
    h("h3", {}, t(count ? "bench.later" : "bench.next", { count })),
    names(seated.filter(({ sits_out }) => sits_out === count)),
  ];
  return h(
    "div",
    { class: "benched" },
    seated.length > 0 && heading("🪑", "bench", seated),
    (inGame ? waits.slice(0, 1) : waits).map(group),
    invited.length > 0 && [heading("🎟️", "invited", invited), names(invited)],
  );
}

/** @type {(scene: Scene, extras: {queued: number}) => HTMLElement | false} */
export const queue = ({ view }, { queued }) =>
  view.queue_open &&
  h(
    "p",
    { class: "queue-call" },
    icon("🎟️"),
    t("queue.open"),
    queued > 0 && h("b", {}, t("queue.waiting", { number: queued.toLocaleString(language) })),
  );
