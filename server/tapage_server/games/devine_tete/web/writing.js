/** A player's controls while names are being written. */

import {
  button,
  currentScene,
  draft,
  h,
  icon,
  places,
  send,
  sendDraft,
  setDraft,
  textBox,
} from "../../../kit/controls.js";
import { t } from "./words.js";

const FIELD = "own_name";
const MAX_LENGTH = 60;
/** How long before the writing time ends a name that is still in the field is sent. */
const LAST_CALL_MS = 1000;
let lastCall = 0;

const write = () => sendDraft(FIELD, (text) => ({ type: "write_name", text }));

/**
 * It goes back in the field, to be corrected. A name that was there takes its place in the list.
 * @param {{id: string, name: string}} card
 */
async function withdraw({ id, name }) {
  if (!(await send({ type: "withdraw_name", card: id }))) return;
  if (["", name].includes(draft(FIELD)) || (await write())) setDraft(FIELD, name);
}

/** @param {import("./board.js").Scene} scene */
function writeAtLastCall({ view: { deadline }, now }) {
  clearTimeout(lastCall);
  const left = (deadline ?? 0) - LAST_CALL_MS - now();
  lastCall = window.setTimeout(
    () => draft(FIELD) && currentScene()?.can("write_name") && write(),
    left,
  );
}

/** @param {import("./board.js").Scene} scene */
export function writingDock(scene) {
  writeAtLastCall(scene);
  const { your_names, settings } = scene.view;
  const hasRoom = scene.can("write_name");
  const hint = t("name", { number: your_names.length + 1, count: settings.own_names });
  /** A name that is typed but not added yet is meant to count. */
  async function finish() {
    if (!(hasRoom && draft(FIELD)) || (await write())) send({ type: "finish_writing" });
  }
  const names = your_names.map((card) =>
    button([h("bdi", {}, card.name), icon("✏️")], () => withdraw(card), {
      "data-key": card.id,
      "aria-label": t("withdraw", { card: card.name }),
    }),
  );
  const writing = scene.can("finish_writing");
  const advice = names.length > 0 ? "writing.change" : "writing.first";
  const done =
    writing && button(t("finish"), finish, { class: hasRoom ? "finish" : "finish primary" });
  const composer = [
    textBox(FIELD, hint, { required: true, maxlength: MAX_LENGTH, autocapitalize: "words" }),
    h("button", { class: "add primary" }, t("add")),
  ];
  const rows = {
    low: hasRoom ? composer : done,
    middle: h("p", { class: "waiting" }, t(writing ? advice : "finished")),
    high: [h("div", { class: "own-names" }, names), hasRoom && done],
  };
  return places(rows, write);
}
