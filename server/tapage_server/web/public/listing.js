/** The host's switch that makes a room a public table. */

import { h } from "../common/dom.js";
import { inStreamerMode } from "../play/address-bar.js";
import { currentScene, send, tell } from "../play/app.js";
import { toggle } from "../play/controls.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

/** @param {boolean} listed */
async function list(listed) {
  if ((await send({ type: "list_room", listed })) && !listed) tell(t("list.off"));
}

/** A list gives out the code, which streamer mode is there to hide. @param {Scene} scene */
export const listingSwitch = (scene) =>
  scene.can("list_room") &&
  (scene.view.listed || !inStreamerMode()) &&
  h(
    "div",
    { class: "listing" },
    toggle(h("span", {}, t("list"), h("small", {}, t("list.help"))), scene.view.listed, list),
  );

export function unlistForStreaming() {
  const scene = currentScene();
  if (inStreamerMode() && scene?.view.listed && scene.can("list_room")) list(false);
}
