/** Who typed a text, and the sheet that removes or bans them. */

import { speaker } from "../chat/lines.js";
import { h } from "../common/dom.js";
import { MASK } from "../common/hiding.js";
import { t as pageWord } from "../common/language.js";
import { face } from "../common/seats.js";
import { openSheet } from "../play/app.js";
import { button, confirmButton } from "../play/controls.js";
import { isNeeded } from "../play/handover.js";
import { onlineOnly } from "./online.js";
import { t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { HiddenText } from "../sdk/protocol.js" */

/** @param {HiddenText} label */
export const hint = ({ initial, length }) => `${initial}${MASK}${length > 0 ? ` (${length})` : ""}`;

/** What tells one hidden name from another. @type {(scene: Scene, id: string) => string} */
export function hiddenName({ view }, id) {
  const labels = view.moderation.hidden.filter((one) => one.is_name && one.player === id);
  return labels.map(hint).at(-1) ?? MASK;
}

/** Their name comes from the live view, so hiding it takes it off here too. @type {(scene: Scene, id: string) => Child} */
export function byline(scene, id) {
  const person = speaker(scene, id);
  const name = person.name === MASK ? hiddenName(scene, person.id) : person.name;
  return [face(person), " ", h("span", { dir: "auto", translate: "no" }, name)];
}

/**
 * A text, which leads to its author if the room knows them.
 * @param {string | null | undefined} id
 * @param {() => void} back Opens the list of texts.
 * @param {Child[]} content
 */
export const authored = (id, back, ...content) =>
  id
    ? button(content, () => openSheet((scene) => authorSheet(scene, id, back)), {
        class: "typed to-author",
        title: t("author.open"),
        "data-meaning": id,
      })
    : h("span", { class: "typed" }, content);

/** @type {(scene: Scene, id: string, back: () => void) => import("../play/app.js").Sheet} */
const authorSheet = (scene, id, back) => ({
  title: byline(scene, id),
  body: [button(t("author.back"), back, { class: "to-texts" }), removal(scene, id)],
});

/** @type {(scene: Scene, author: string) => Child} */
function removal(scene, author) {
  const { view } = scene;
  // During a game, someone who has come back is also listed in the seat that they left.
  const returned = view.players.find((one) => !one.left && one.former_ids.includes(author));
  const { id, bot, left } = returned ?? speaker(scene, author);
  const isAway = view.players.some((one) => one.id === id && one.away);
  /** @param {string} why */
  const status = (why) => h("p", { role: "status" }, why);
  if (id === view.host || (id === view.creator && !isAway)) return status(t("author.kept"));
  if (!scene.can("kick_player"))
    return status(left ? t("author.gone") : pageWord("error.not_host"));
  /** @param {boolean} ban */
  const remove = (ban) =>
    confirmButton(
      pageWord(ban ? "host.ban" : "host.kick"),
      { type: "kick_player", player: id, ban },
      {
        sure: pageWord("sure.short"),
        warning: !left && isNeeded(scene, id) && pageWord("host.too_few"),
        done: ban ? t("author.banned") : undefined,
      },
    );
  const isLent = view.players.some((one) => one.id === id && one.lent);
  const canBan = (!bot || isLent) && id !== view.creator;
  return onlineOnly(
    left && status(t("author.gone")),
    h("div", { class: "row" }, !left && remove(false), canBan && remove(true)),
    canBan && h("p", {}, t("author.help")),
  );
}
