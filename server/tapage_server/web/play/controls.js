/** Buttons and fields. */

import { classes, h } from "../common/dom.js";
import { t } from "../common/language.js";
import { app, change, send, toast } from "./app.js";

/** @import { Child, Props } from "../common/dom.js" */
/** @import { RoomCommand } from "../sdk/tapage.js" */
/** @typedef {Props & {class?: string, sure?: Child, warning?: Child, done?: Child}} ConfirmProps */

/** @type {(label: Child, onclick: (event: Event) => unknown, props?: Props) => HTMLElement} */
export const button = (label, onclick, props = {}) =>
  h("button", { type: "button", onclick, ...props }, label);

/** @type {(label: Child, command: RoomCommand, props?: Props) => HTMLElement} */
export const commandButton = (label, command, props = {}) =>
  button(label, () => send(command), {
    "data-key": command.type,
    "data-meaning": JSON.stringify(command),
    ...props,
  });

/** How long a button waits for its second press. On a phone, no blur would ever cancel it. */
const ARMED_MS = 8000;
/** The button that awaits its second press. @type {string | null} */
let armed = null;
let disarming = 0;

/** @param {string} key */
export const isArmed = (key) => armed === key;

/** @param {string | null} key */
export function arm(key) {
  armed = key;
  clearTimeout(disarming);
  if (key) disarming = window.setTimeout(() => arm(null), ARMED_MS);
  // The button may be losing its focus because a redraw is removing it.
  queueMicrotask(change);
}

/**
 * For what can't be undone: it takes a second press. `props.sure` asks for it in other words,
 * `props.warning` is said at the first press, and `props.done` once it has worked.
 * @type {(label: Child, command: RoomCommand, props?: ConfirmProps) => HTMLElement}
 */
export function confirmButton(label, command, { sure = t("sure"), warning, done, ...props } = {}) {
  const key = JSON.stringify(command);
  async function press() {
    const confirmed = armed === key;
    arm(confirmed ? null : key);
    if (!confirmed && warning) toast(warning, true);
    if (confirmed && (await send(command)) && done) toast(done);
  }
  return button(armed === key ? sure : label, press, {
    ...props,
    class: classes("grave", props.class, armed === key && "armed"),
    onblur: () => armed === key && arm(null),
    "data-key": key,
    "data-meaning": key,
  });
}

/** @type {(label: Child, on: boolean, flip: ((on: boolean) => unknown) | null) => HTMLElement} */
export const toggle = (label, on, flip) =>
  button(label, () => flip?.(!on), {
    class: "toggle",
    role: "switch",
    "aria-checked": `${on}`,
    disabled: !flip,
  });

/**
 * A text field whose content is kept in `app.drafts`.
 * @param {string} name
 * @param {Props} props
 */
export function field(name, props) {
  /** @param {Event & {target: HTMLInputElement}} event */
  const oninput = (event) => app.drafts.set(name, event.target.value);
  const basics = { name, "data-key": name, dir: "auto", autocomplete: "off", oninput };
  return h("input", { ...basics, value: app.drafts.get(name), ...props });
}

/** @type {(name: string, label: string, props?: Props) => HTMLElement} */
export const labelled = (name, label, props = {}) =>
  h("label", { class: "labelled", "data-key": name }, label, field(name, props));

/** @type {(name: string, hint: string, props?: Props) => HTMLElement} */
export const textBox = (name, hint, props = {}) =>
  field(name, { placeholder: hint, "aria-label": hint, enterkeyhint: "send", ...props });

/**
 * The same, but it grows to show a long text whole. Enter still sends it.
 * @type {(name: string, hint: string, props?: Props) => HTMLElement}
 */
export function growingTextBox(name, hint, props = {}) {
  /** @param {Event & {target: HTMLTextAreaElement}} event */
  function oninput({ target }) {
    setDraft(name, target.value.replaceAll("\n", " "));
  }
  /** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    /** @type {HTMLElement | null | undefined} */
    const submit = event.target.form?.querySelector("button:not([type=button])");
    submit?.click();
  }
  const text = app.drafts.get(name);
  const basics = { name, rows: 1, dir: "auto", enterkeyhint: "send", oninput, onkeydown };
  const box = h("textarea", { ...basics, placeholder: hint, "aria-label": hint, ...props }, text);
  // The style sheet sizes the box by a hidden copy of its text.
  return h("div", { class: "growing", "data-key": name, "data-text": text }, box);
}

/** @param {string} name */
export const draft = (name) => app.drafts.get(name)?.trim() ?? "";

/** @type {(name: string, text: string) => void} */
export function setDraft(name, text) {
  app.drafts.set(name, text);
  /** @type {HTMLInputElement | HTMLTextAreaElement | null} */
  const input = document.querySelector(`:is(input, textarea)[name="${name}"]`);
  if (input && input.value !== text) input.value = text;
  input?.closest(".growing")?.setAttribute("data-text", text);
}

/**
 * Send what is typed in a field. It is cleared only once the server has accepted it.
 * @param {string} name
 * @param {(text: string) => RoomCommand} command
 */
export async function sendDraft(name, command) {
  const text = draft(name);
  const ack = await send(command(text));
  if (ack && draft(name) === text) setDraft(name, "");
  return ack;
}

/** @type {(props: Props, submit: () => unknown, ...children: Child[]) => HTMLElement} */
export function form(props, submit, ...children) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }
  return h("form", { ...props, onsubmit }, children);
}
