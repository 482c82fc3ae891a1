/** How to play the room's game. */

import { h } from "../common/dom.js";
import { gameOf } from "../common/games.js";

/** @param {import("../common/scene.js").Scene} scene */
export function rules({ view }) {
  return h(
    "ol",
    { class: "rules" },
    gameOf(view)
      .ownWord("rules")
      ?.split("\n")
      .map((rule) => h("li", {}, rule)),
  );
}
