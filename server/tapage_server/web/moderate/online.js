/** Moderating takes a connection: a tap that waited for one would act on a room that has moved on. */

import { h } from "../common/dom.js";
import { app } from "../play/app.js";
import { t } from "./words.js";

/** @import { Child } from "../common/dom.js" */

export const isOffline = () => app.room?.state !== "connected";

/**
 * Controls that are disabled while offline. They say why, since a sheet covers the page's banner.
 * @param {Child[]} controls
 */
export const onlineOnly = (...controls) => [
  isOffline() && h("p", { class: "offline-note", role: "alert" }, t("offline")),
  h("fieldset", { class: "online-only", disabled: isOffline() }, controls),
];
