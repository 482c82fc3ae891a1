/** The streaming sheet: streamer mode, and the creator's links. No key is ever drawn. */

import { here } from "../common/address.js";
import { h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { language, t } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { queueSection } from "../queue/panel.js";
import { reader } from "../twitch/own-reader.js";
import { chatPart } from "../twitch/sheet-part.js";
import { stateIcon, stateText } from "../twitch/status.js";
import { app, change } from "./app.js";
import { button } from "./controls.js";
import { chatOnAirSwitch } from "./moderation.js";
import { streamerSwitch } from "./streaming.js";
import { copyWithKey, keyOf, obtainKey, revokeButton } from "./streaming-keys.js";

/** @import { Child, Props } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @typedef {Exclude<import("./streaming-keys.js").Scope, "chat">} Scope */

const THEMES = /** @type {const} */ (["night", "day", "studio"]);

/** @param {Scene} scene */
function streamingSheet(scene) {
  const links =
    scene.you === scene.view.creator
      ? [
          overlay(scene),
          chatPart(scene),
          audience(scene),
          queueSection(scene),
          moderator(),
          spoiler(scene),
        ]
      : h("p", { class: "hint" }, t("stream.creator_only"));
  return { title: t("stream.title"), body: [streamerSwitch(), links] };
}

const theme = () => THEMES.find((name) => name === recall("overlay_theme")) ?? THEMES[0];

/** @param {string} key */
function overlayLink(key) {
  const options = new URLSearchParams({ key, lang: language });
  if (theme() !== THEMES[0]) options.set("theme", theme());
  return here(`overlay#${options}`).href;
}

/** A sentence that the room's game may word in its own way. @param {string} word */
const gameText = (word) => app.room && gameOf(app.room.view).words.t(word);

/** @type {(scope: Scope, ...children: Child[]) => HTMLElement} */
const part = (scope, ...children) =>
  h(
    "section",
    { class: `link-to for-${scope}`, "data-key": scope },
    h("h3", {}, t(`stream.${scope}`)),
    h(
      "p",
      { class: scope === "spoiler" ? "problem hint" : "hint" },
      gameText(`stream.${scope}.help`),
    ),
    children,
  );

/** @type {(scope: Scope, onclick: () => unknown, props?: Props) => HTMLElement} */
function copyOrRevoke(scope, onclick, props = {}) {
  return h(
    "div",
    { class: "row" },
    button(t(`stream.${scope}.copy`), onclick, { class: "copy", ...props }),
    revokeButton(scope),
  );
}

/** @param {Scene} scene */
function overlay(scene) {
  /** @param {string} name */
  function choose(name) {
    remember("overlay_theme", name);
    change();
  }
  const themes = THEMES.map((name) =>
    button(t(`stream.theme.${name}`), () => choose(name), {
      "aria-pressed": `${name === theme()}`,
    }),
  );
  return part(
    "overlay",
    preview(),
    h(
      "fieldset",
      { class: "setting" },
      h("legend", {}, t("stream.theme")),
      h("div", { class: "choice" }, themes),
    ),
    chatOnAirSwitch(scene),
    copyOrRevoke("overlay", () => copyWithKey("overlay", overlayLink), { class: "copy primary" }),
  );
}

/** Only ever of the `overlay` key: the spoiler's would show players their own card. */
function preview() {
  const key = keyOf("overlay");
  const src = key && overlayLink(key);
  return h(
    "div",
    { class: "preview" },
    src
      ? h("iframe", { src, "data-key": src, title: t("stream.preview"), inert: true })
      : button(t("stream.preview.show"), () => obtainKey("overlay"), { class: "small" }),
  );
}

/** @param {Scene["view"]} view */
const audiencePlays = (view) => gameOf(view).board.hasPolls || gameOf(view).board.hasGuessing;

/** @param {Scene} scene */
function audience({ view }) {
  /** @param {string} key */
  const link = (key) => here(`audience#${new URLSearchParams({ key })}`).href;
  const row = copyOrRevoke("audience", () => copyWithKey("audience", link));
  return part(
    "audience",
    audiencePlays(view) && h("p", { class: "hint" }, gameText("stream.advice")),
    row,
  );
}

function moderator() {
  /** @param {string} key */
  const link = (key) => here(`moderate#${new URLSearchParams({ key })}`).href;
  return part(
    "moderator",
    copyOrRevoke("moderator", () => copyWithKey("moderator", link)),
  );
}

/** @param {Scene} scene */
function spoiler({ view }) {
  if (!gameOf(view).board.hasSpoilers || view.listed) return null;
  return part(
    "spoiler",
    copyOrRevoke("spoiler", () => copyWithKey("spoiler", overlayLink)),
  );
}

export function streamingButton() {
  const chat = reader && h("small", {}, stateIcon(reader.state), " ", stateText(reader));
  return button(
    [icon("🎥"), " ", t("stream.title"), chat],
    () => change({ sheet: streamingSheet }),
    {
      class: "to-streaming",
    },
  );
}
