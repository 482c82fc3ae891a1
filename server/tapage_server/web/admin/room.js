/** One room: its table, its recent texts, and what the operator can do to it. */

import { h } from "../common/dom.js";
import { request } from "./api.js";
import { bannedMark, confirmPlayerBan } from "./bans.js";
import { button, field, problem, textRow } from "./controls.js";
import { confirmErasure } from "./erasure.js";
import { change, confirm, navigate, state } from "./state.js";
import { has, say, t } from "./words.js";

/** @import { Player } from "../sdk/protocol.js" */
/** @import { OpenRoom, Person } from "./api.js" */

/** A game goes by its name in the API. @param {{game: string, status: string}} room */
export function gameAndStatus({ game, status }) {
  const word = `status.${status}`;
  return `${game} · ${has(word) ? t(word) : status}`;
}

/** @param {OpenRoom} room */
function confirmClosing({ room_id, view: { code } }) {
  confirm({
    title: t("close.title", { code }),
    body: [h("p", {}, t("close.why")), field("reason", t("close.reason"), { maxlength: 200 })],
    label: t("close"),
    async run({ reason }) {
      await request("DELETE", `rooms/${room_id}${reason && `?${new URLSearchParams({ reason })}`}`);
      change({ roomId: null, room: null });
      return t("close.done", { code });
    },
  });
}

/** @type {(room: OpenRoom, id: string, name: string) => void} */
function confirmKick({ room_id }, id, name) {
  // With an id, a retry after a lost reply is applied once.
  const body = { type: "kick_player", player: id, id: `kick-${Math.random().toString(36)}` };
  confirm({
    title: say("kick.title", { name }),
    body: h("p", {}, t("kick.why")),
    label: t("kick"),
    async run() {
      await request("POST", `rooms/${room_id}/commands`, { body });
      return t("kick.done", { name });
    },
  });
}

/** @type {(room: OpenRoom, player?: Player, person?: Person) => string} */
function factsOf({ view }, player, person) {
  if (!player || player.left) return t(person?.removed_by ? "player.removed" : "player.left");
  const { id, bot, connected, tokens } = player;
  const facts = [
    id === view.host && t("player.host"),
    t(bot ? "player.bot" : connected ? "player.online" : "player.offline"),
    view.status !== "lobby" && t("player.tokens", { count: tokens }),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * A bot is a player and no person, and someone who has gone is a person and no longer a player.
 * @type {(room: OpenRoom, id: string) => HTMLElement}
 */
function playerRow(room, id) {
  const player = room.view.players.find((one) => one.id === id);
  const person = room.players.find((one) => one.id === id);
  const { name = "", user } = person ?? player ?? {};
  const seat = { room: room.room_id, player: id };
  return h(
    "li",
    { "data-key": id, "data-meaning": id },
    h(
      "div",
      {},
      h("b", {}, h("bdi", {}, name)),
      person && bannedMark(person),
      h("small", {}, factsOf(room, player, person)),
      player && player.name !== name && h("small", {}, t("player.hidden")),
      user && h("small", {}, say("user.named", { user })),
    ),
    player?.left === false &&
      button(t("kick"), () => confirmKick(room, id, name), { "data-key": "kick" }),
    person && button(t("ban"), () => confirmPlayerBan(person, seat), { "data-key": "ban" }),
    user && button(t("erase"), () => confirmErasure(user), { "data-key": "erase" }),
  );
}

/** @type {(room: OpenRoom, id: string) => string} */
function authorOf({ view, players }, id) {
  const author = [...players, ...view.players].find(
    (one) => one.id === id || one.former_ids?.includes(id),
  );
  return author?.name ?? t("player.gone");
}

/** @param {OpenRoom} room */
function contents(room) {
  const { view, texts } = room;
  const here = view.players.filter(({ left }) => !left).map(({ id }) => id);
  const gone = room.players.filter(({ left }) => left).map(({ id }) => id);
  const lines = texts.map((text) => textRow(text, authorOf(room, text.player)));
  return [
    h(
      "div",
      { class: "heading", "data-key": "status" },
      gameAndStatus(view),
      button(t("close"), () => confirmClosing(room), { class: "small armed" }),
    ),
    h("h3", {}, t("players", { count: here.length })),
    h(
      "ul",
      { class: "players rows" },
      [...here, ...gone.reverse()].map((id) => playerRow(room, id)),
    ),
    h("h3", {}, t(texts.length ? "texts" : "texts.none")),
    h("ul", { class: "texts rows" }, lines.reverse()),
  ];
}

export function roomPanel() {
  const { room, roomId } = state;
  const open = room !== "missing" && room;
  const back = button(t("back"), () => navigate({ roomId: null, room: null }));
  return h(
    "section",
    { class: "room-details panel", "data-meaning": roomId, tabindex: -1 },
    h("div", { class: "heading" }, h("h2", {}, open ? open.view.code : t("room")), back),
    open ? contents(open) : room ? problem(t("room.missing")) : t("loading"),
  );
}
