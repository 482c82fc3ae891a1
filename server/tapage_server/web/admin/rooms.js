/** The list of rooms, page by page, and the search by code. */

import { h } from "../common/dom.js";
import { codeIn } from "../play/room-code.js";
import { button, field, form, nameList, pager } from "./controls.js";
import { gameAndStatus, roomPanel } from "./room.js";
import { openRoom, state, tell } from "./state.js";
import { t } from "./words.js";

/** @param {Record<string, string>} fields */
function search(fields) {
  const code = codeIn(fields.code);
  if (code) openRoom(code);
  else tell(t("search.malformed"), true);
}

/** @param {import("./api.js").RoomSummary} room */
function row(room) {
  const { room_id, code, connected, players, names } = room;
  return h(
    "li",
    { "data-key": room_id },
    h(
      "div",
      {},
      h("b", {}, gameAndStatus(room)),
      h("small", {}, t("rooms.online", { connected, players })),
      h("small", {}, nameList(names)),
    ),
    button(code, () => openRoom(room_id), { "aria-current": room_id === state.roomId && "true" }),
  );
}

export function roomsTab() {
  const rooms = state.rooms?.items;
  return [
    h(
      "section",
      { class: "room-list panel" },
      form(
        { class: "composer", role: "search" },
        search,
        field("code", t("search.code"), {
          required: true,
          autocapitalize: "characters",
          spellcheck: "false",
        }),
        h("button", {}, t("search")),
      ),
      !rooms?.length && h("p", {}, t(rooms ? "rooms.none" : "loading")),
      h("ul", { class: "rows" }, rooms?.map(row)),
      pager("rooms"),
    ),
    state.roomId && roomPanel(),
  ];
}
