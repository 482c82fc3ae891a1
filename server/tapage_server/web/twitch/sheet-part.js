/** The streaming sheet's part for a chat: its channel, its reader, and what to copy for it. */

import { here, SOCKET_URL } from "../common/address.js";
import { h } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { language } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";
import { app, change, toast } from "../play/app.js";
import { button, draft, form, labelled, setDraft } from "../play/controls.js";
import { copy } from "../play/invitation.js";
import { copied, copyWithKey, obtainKey, revokeButton } from "../play/streaming-keys.js";
import { channelName } from "./channel.js";
import { config } from "./config.js";
import { reader, startReading, stopReading } from "./own-reader.js";
import { counts, stateLine } from "./status.js";
import { t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */

app.drafts.set("channel", recall("channel") ?? "");

/** @param {Scene} scene */
export function chatPart({ view }) {
  const words = wordsForChat(view);
  if (!words && !reader?.running) return null;
  return h(
    "section",
    { class: "link-to for-chat", "data-key": "chat" },
    h("h3", {}, t("title")),
    config.url && reading(),
    words && [
      h("p", { class: "hint" }, h("q", {}, words)),
      h(
        "div",
        { class: "row" },
        button(t("copy.words"), () => copy(words, { done: copied() })),
      ),
    ],
    config.url && reader?.running && h("p", { class: "hint" }, t("keep_open")),
    h(
      "div",
      { class: "row", "data-key": "dock" },
      config.url && button(t("copy.dock"), () => copyForChannel(dockLink)),
      revokeButton("chat"),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("others")),
      h("p", { class: "hint" }, t("others.help")),
      h(
        "div",
        { class: "row" },
        button(t("copy.key"), () => copyWithKey("chat", (key) => key)),
        config.url && button(t("copy.command"), () => copyForChannel(command)),
      ),
    ),
  );
}

function reading() {
  if (!reader) return [h("p", { class: "hint" }, t("help")), channelForm()];
  const stop = reader.running && button(t("stop"), stopReading, { class: "small" });
  const state = h("div", { class: "chat-head" }, stateLine(reader), stop);
  return stop && reader.state !== "no_channel" ? [state, counts(reader)] : [state, channelForm()];
}

function channelForm() {
  const props = { autocapitalize: "none", spellcheck: "false", enterkeyhint: "go" };
  return form(
    { class: "chat-head" },
    start,
    labelled("channel", t("channel"), props),
    h("button", { class: "primary small" }, t("start")),
  );
}

/** The channel in the field, or else null, and the streamer is told. */
function typedChannel() {
  const channel = channelName(draft("channel"));
  if (channel) {
    remember("channel", channel);
    setDraft("channel", channel);
  } else toast(t("channel.wrong"), true);
  return channel;
}

async function start() {
  const [{ room }, channel] = [app, typedChannel()];
  const key = channel && (await obtainKey("chat"));
  if (!key || !room || room !== app.room) return;
  startReading(room, key, channel);
  change();
}

/** @param {(key: string, channel: string) => string} textOf */
function copyForChannel(textOf) {
  const isTyping = document.querySelector("[name=channel]") !== null;
  const channel = isTyping ? typedChannel() : reader?.channel;
  return channel && copyWithKey("chat", (key) => textOf(key, channel));
}

/** @type {(key: string, twitch: string) => string} */
const dockLink = (key, twitch) => here(`chat#${new URLSearchParams({ key, twitch })}`).href;

/** @type {(key: string, channel: string) => string} */
const command = (key, channel) => `tapage twitch ${channel} --key ${key} --url ${SOCKET_URL}`;

/** How to play this game from a chat, or "" if one can't. @param {Scene["view"]} view */
function wordsForChat(view) {
  const { hasPolls, hasGuessing } = gameOf(view).board;
  const words = { ...config.words, ...(language !== "en" && config.own_words[view.game]) };
  const sentences = [hasPolls && t("tell.vote", words), hasGuessing && t("tell.guess", words)];
  return sentences.filter(Boolean).join(" ");
}
