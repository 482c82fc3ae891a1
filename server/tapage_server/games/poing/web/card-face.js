/** What is printed on a card, on the board and in the recap. */

import { h } from "../../../kit/board.js";

/** @import { Card } from "../../../sdk/protocol.js" */

/** Each colour also has a shape and a name, for those who can't tell colours apart. */
export const SHAPES = { green: "●", pink: "▲", blue: "■", yellow: "★", purple: "◆" };

/** A card's text. On a purple one, the last lone letter is the one required. @param {Card} card */
export function criterion({ color, text }) {
  if (color !== "purple") return text;
  const pieces = text.normalize().split(/([\p{L}\p{N}]+(?:['’][\p{L}\p{N}]+)*)/u);
  const last = pieces.map((piece) => /^\p{L}$/u.test(piece)).lastIndexOf(true);
  return pieces.map((piece, i) => (i === last ? h("b", { class: "letter" }, piece) : piece));
}
