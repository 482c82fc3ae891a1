/** The page that only reads a chat, for a dock in OBS. It never reloads itself. */

import { parameter } from "../common/address.js";
import { h, patch } from "../common/dom.js";
import { chooseLanguage } from "../common/language.js";
import { channelName } from "./channel.js";
import { config } from "./config.js";
import { Reader } from "./reader.js";
import { counts, stateLine } from "./status.js";
import { t } from "./words.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Reader | null} */
let reader = null;

function start() {
  reader?.stop();
  chooseLanguage();
  const [key, channel] = [parameter("key"), channelName(parameter("twitch") ?? "")];
  reader = config.url && key && channel ? new Reader(key, channel, draw) : null;
  draw();
}

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const button = (label, onclick) => h("button", { type: "button", class: "small", onclick }, label);

function draw() {
  const action = reader?.running
    ? button(t("stop"), () => reader?.stop())
    : reader?.state === "stopped" && button(t("start"), start);
  patch(root, [
    h("header", { class: "chat-head" }, h("h1", {}, t("title")), action),
    stateLine(reader ?? { state: config.url ? "incomplete" : "off" }),
    reader?.running && counts(reader),
  ]);
}

addEventListener("hashchange", start);
start();
