/** Streamer mode's switch. */

import { h } from "../common/dom.js";
import { t } from "../common/language.js";
import { remember } from "../common/preferences.js";
import { currentPath, inStreamerMode, showPath } from "./address-bar.js";
import { app, change } from "./app.js";
import { toggle } from "./controls.js";

export function streamerSwitch() {
  /** @param {boolean} on */
  function flip(on) {
    remember("streamer", `${on}`);
    showPath(currentPath());
    change();
    app.later.then((later) => later.unlistForStreaming());
  }
  const label = h("span", {}, t("stream.mode"), h("small", {}, t("stream.mode.help")));
  return toggle(label, inStreamerMode(), flip);
}
