/** The playground: several clients side by side, in one room. */

import "../common/tap-guard.js";
import { here } from "../common/address.js";
import { h } from "../common/dom.js";
import { Panel } from "./panel.js";

/** @typedef {import("./raw-connection.js").Fields} Fields */

const NAMES = ["Ana", "Bob", "Cleo", "Dan", "Eve", "Fred", "Gus", "Hana"];

const { $defs } = await (await fetch(here("schema.json"))).json();

/** @type {Fields[]} */
const commands = $defs.Command.anyOf.map(
  (/** @type {Fields} */ { $ref }) => $defs[$ref.split("/").pop()],
);
/** @type {string[]} */
const games = $defs.CreateRoom.properties.game.enum;

/** @type {Panel[]} */
const panels = [];

function hints() {
  return {
    game: games,
    code: panels.find(({ connection }) => connection.view?.code)?.connection.view?.code,
  };
}

function addPanel() {
  const panel = new Panel(NAMES[panels.length] ?? `Client ${panels.length + 1}`, commands, hints);
  panels.push(panel);
  document.getElementById("clients")?.append(panel.element);
  return panel;
}

/** @param {string} game */
async function seatTable(game) {
  for (const panel of panels.splice(0)) {
    panel.connection.drop();
    panel.element.remove();
  }
  const host = addPanel();
  const { view } = await host.connection.send({ type: "create_room", game, name: host.name });
  for (let seats = 1; seats < view?.min_players; seats++) {
    const guest = addPanel();
    await guest.connection.send({ type: "join_room", code: view.code, name: guest.name });
  }
  if (view) host.choose("start_game");
}

document
  .getElementById("tools")
  ?.append(
    ...games.map((game) => h("button", { onclick: () => seatTable(game) }, `New ${game} table`)),
    h("button", { onclick: addPanel }, "Add a client"),
  );
addPanel();
