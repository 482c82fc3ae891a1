/**
 * A dock as a fixed set of places, so that a late tap never finds another control that moves a token.
 *
 * Three rows are measured from the bottom of the screen, whatever is above them. The room puts its
 * own buttons in `low`, so a game keeps that row for what moves no token. Above them all is the
 * place of a second press.
 */

import { classes, h, icon } from "../common/dom.js";
import { t } from "../common/language.js";
import { app, send } from "./app.js";
import { arm, button, form, isArmed } from "./controls.js";

/** @import { Child } from "../common/dom.js" */
/** @import { RoomCommand } from "../sdk/tapage.js" */

/**
 * @param {{low?: Child, middle?: Child, high?: Child}} rows In the order that Tab visits them.
 * @param {() => unknown} [submit] What Enter does in a field.
 */
export function places(rows, submit = () => {}) {
  // An empty row still holds up the ones above it.
  const middle = rows.middle || (rows.high && []);
  const drawn = Object.entries({ ...rows, middle, low: rows.low || [] }).map(
    ([name, content]) => content && h("div", { class: name }, content),
  );
  return form({ class: "places", "data-fixed": true }, submit, drawn);
}

/** A label for a narrow place: a picture over a word. @type {(picture: string, word: Child) => Child} */
export const pictured = (picture, word) =>
  h("span", { class: "pictured" }, icon(picture), h("span", {}, word));

/**
 * For what gives away a token or a card with no vote. Its press only offers a second button, in a
 * place of its own, whose label `props.sure` names what it will do. The offer goes with its card,
 * or sooner if `props.subject` changes.
 * @type {(label: Child, command: RoomCommand, props: import("./controls.js").ConfirmProps) => Child}
 */
export function twoPresses(label, command, { sure, subject, ...props }) {
  const key = JSON.stringify([command, app.toastSubject(), subject]);
  const offered = isArmed(key) && !props.disabled;
  function confirm() {
    arm(null);
    send(command);
  }
  return [
    button(label, () => arm(key), {
      ...props,
      class: classes("first-press", props.class),
      "data-key": command.type,
      "aria-expanded": `${offered}`,
    }),
    offered &&
      h(
        "div",
        { class: "second-press", role: "alert", "data-fixed": true },
        button(sure, confirm, { class: "armed" }),
        button(icon("✕"), () => arm(null), { class: "round", "aria-label": t("close") }),
      ),
  ];
}
