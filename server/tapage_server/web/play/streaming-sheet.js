/** The streaming sheet: streamer mode, and the creator's links. No key is ever drawn. */

import { here, SOCKET_URL } from "../common/address.js";
import { h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { language, t } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { app, change, send, toast } from "./app.js";
import { button, confirmButton, draft, form, labelled } from "./controls.js";
import { copy } from "./invitation.js";
import { chatOnAirSwitch } from "./moderation.js";
import { streamerSwitch } from "./streaming.js";

/** @import { Child, Props } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @typedef {import("../sdk/protocol.js").Key["scope"]} Scope */

const THEMES = /** @type {const} */ (["night", "day", "studio"]);

/** A channel's name, or its address. Only the name reaches the command, which a shell will read. */
const CHANNEL = /^(?:(?:https?:\/\/)?(?:\w+\.)?twitch\.tv\/|[#@])?(\w{1,25})\/?(?:\?.*)?$/i;

app.drafts.set("channel", recall("channel") ?? "");

/** @param {Scene} scene */
function streamingSheet(scene) {
  const links =
    scene.you === scene.view.creator
      ? [overlay(scene), audience(scene), moderator(), chat(scene), spoiler(scene)]
      : h("p", { class: "hint" }, t("stream.creator_only"));
  return { title: t("stream.title"), body: [streamerSwitch(), links] };
}

/** @param {Scope} scope */
const keyOf = (scope) => app.room?.view.keys.find((key) => key.scope === scope)?.key;

/** @param {Scope} scope */
const obtainKey = async (scope) => keyOf(scope) ?? (await send({ type: "create_key", scope }))?.key;

/** @type {(scope: Scope, textOf: (key: string) => string) => Promise<void>} */
async function copyWithKey(scope, textOf) {
  const key = await obtainKey(scope);
  if (key) await copy(textOf(key), { secret: true, done: t("stream.copied") });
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
  const key = keyOf(scope);
  return h(
    "div",
    { class: "row" },
    button(t(`stream.${scope}.copy`), onclick, { class: "copy", ...props }),
    key && confirmButton(t("stream.revoke"), { type: "revoke_key", key }),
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
function chat({ view }) {
  if (!audiencePlays(view)) return null;
  function copyCommand() {
    const channel = CHANNEL.exec(draft("channel"))?.[1].toLowerCase();
    if (!channel) return toast(t("stream.channel.wrong"), true);
    remember("channel", channel);
    return copyWithKey(
      "chat",
      (key) => `tapage twitch ${channel} --key ${key} --url ${SOCKET_URL}`,
    );
  }
  const props = { autocapitalize: "none", spellcheck: "false" };
  return part(
    "chat",
    form({}, copyCommand, labelled("channel", t("stream.channel"), props)),
    copyOrRevoke("chat", copyCommand),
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

export const streamingButton = () =>
  button([icon("🎥"), " ", t("stream.title")], () => change({ sheet: streamingSheet }), {
    class: "to-streaming",
  });
