/** One client: its commands, its frames and its view. */

import { h } from "../common/dom.js";
import { commandForm } from "./form.js";
import { RawConnection } from "./raw-connection.js";

/** @typedef {import("./raw-connection.js").Fields} Fields */

const ENTRIES = ["create_room", "join_room", "watch_room", "rejoin_room"];
const ARROWS = { sent: "→", received: "←", note: "·" };
const FRAMES_KEPT = 300;

export class Panel {
  connection = new RawConnection((direction, text, frame) => this.#show(direction, text, frame));
  #status = h("span", { class: "status" });
  #allowed = h("div", { class: "allowed", role: "group", "aria-label": "Allowed commands" });
  #form = h("div");
  #frames = h("ol", { class: "frames", tabindex: 0, "aria-label": "Frames, newest first" });
  #view = h("pre", { class: "view", tabindex: 0 });
  #commands;
  #types;
  #hints;

  /**
   * @param {string} name
   * @param {Fields[]} commands Each command's schema. Two games may have one `type`.
   * @param {() => Fields} hints What the other clients know, such as the room's code.
   */
  constructor(name, commands, hints) {
    this.name = name;
    this.#commands = commands;
    this.#types = [...new Set(commands.map(({ properties }) => properties.type.const))];
    this.#hints = hints;
    const options = this.#types.map((type) => h("option", {}, type));
    const onchange = () => this.choose(this.menu.value);
    this.menu = h("select", { "aria-label": "Any command", onchange }, options);
    const drop = h("button", { onclick: () => this.connection.drop() }, "Drop link");
    /** @type {HTMLElement} */
    this.element = h(
      "section",
      { "aria-label": name },
      h("div", { class: "title" }, h("h2", {}, name), this.#status, drop),
      h("div", { class: "commands" }, this.#allowed, this.menu, this.#form),
      h("h3", {}, "Frames"),
      this.#frames,
      h("h3", {}, "View"),
      this.#view,
    );
    this.choose(hints().code ? "join_room" : "create_room");
    this.#draw();
  }

  /** @param {string} type */
  choose(type) {
    const { token, seq, view } = this.connection;
    const player = view?.players.map((/** @type {Fields} */ { id }) => id);
    const hints = { ...this.#hints(), name: this.name, token, after_seq: seq, player };
    const named = this.#commands.filter(({ properties }) => properties.type.const === type);
    // Those of Tapage's own games come first, and name no game.
    const schema = named.find((one) => one["x-game"] === view?.game) ?? named[0];
    const form = commandForm(schema, hints, (c) => this.connection.send(c));
    this.menu.value = type;
    this.#form.replaceChildren(form);
  }

  /**
   * @param {import("./raw-connection.js").Direction} direction
   * @param {string} text
   * @param {Fields} frame
   */
  #show(direction, text, frame) {
    const events = frame.events?.map((/** @type {Fields} */ event) => event.type);
    const gist = direction === "note" ? text : (events?.join(", ") ?? frame.message);
    const title = [ARROWS[direction], frame.type, frame.seq].join(" ");
    const summary = h("summary", {}, h("b", {}, title), " ", gist);
    const kind = frame.type === "error" ? "error" : direction;
    this.#frames.prepend(h("li", { class: kind }, h("details", {}, summary, h("code", {}, text))));
    this.#frames.children[FRAMES_KEPT]?.remove();
    if (frame.type === "welcome" || events?.includes("game_changed")) {
      this.choose(this.#roomCommands()[0] ?? "ping");
    }
    this.#draw();
  }

  /** The audience's commands change nothing in the room, so `actions` doesn't list them. */
  #roomCommands() {
    const { view, you } = this.connection;
    const ofAudience = this.#types.filter((type) => type.startsWith("audience_"));
    return [...new Set([...(view?.actions ?? []), ...(you ? [] : ofAudience)])];
  }

  #draw() {
    const { view, you, seq } = this.connection;
    this.#status.textContent = view ? `${you ?? "spectator"} · seq ${seq}` : "in no room";
    this.#view.textContent = view ? JSON.stringify(view, null, 2) : "";
    const allowed = view ? [...this.#roomCommands(), "leave_room"] : ENTRIES;
    if (allowed.join("") !== this.#allowed.textContent) {
      const buttons = allowed.map((type) =>
        h("button", { onclick: () => this.choose(type) }, type),
      );
      this.#allowed.replaceChildren(...buttons);
    }
  }
}
