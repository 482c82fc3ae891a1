/** Drawing the toasts, in a place where they cover no control and move none. */

import { classes, h, patch } from "../common/dom.js";
import { t } from "../common/language.js";
import { app } from "./app.js";

const CONTROLS = "button, input, textarea, summary, a[href]";

const box = h("div", { class: "toasts", role: "status" });

/** @param {HTMLDialogElement | null} dialog A modal one covers everything else, so they go in it. */
export function drawToasts(dialog) {
  const { toasts, slowCommands } = app;
  const parent = dialog ?? document.body;
  if (box.parentNode !== parent) parent.append(box);
  const look = classes("toast", toasts.some(({ alarming }) => alarming) && "alarming");
  const lines = toasts.map(({ text, alarming }) => h("p", { "data-urgent": alarming }, text));
  patch(box, [
    lines.length > 0 && h("div", { class: look }, lines),
    slowCommands > 0 && h("p", { class: "sending" }, t("sending")),
  ]);
  place();
}

function place() {
  const scroller = document.querySelector("dialog") ?? document.querySelector("main.lobby");
  const shown = box.hasChildNodes();
  Object.assign(box.style, { top: "", left: "", width: "" });
  for (const line of box.querySelectorAll("p")) line.classList.remove("unseen");
  if (shown && scroller) placeUnder(scroller);
  else makeRoom(0);
  if (shown && !scroller) placeOverBar();
}
// The page takes its new size some time after the window does, so it is the page that is watched.
new ResizeObserver(place).observe(document.body);

/** @param {number} height How much of its bottom edge a sheet or a lobby gives up. */
const makeRoom = (height) => document.documentElement.style.setProperty("--toasts", `${height}px`);

/** Controls pass everywhere in what scrolls, so it is made shorter. @param {Element} scroller */
function placeUnder(scroller) {
  const { left, width } = scroller.getBoundingClientRect();
  Object.assign(box.style, { left: `${left}px`, width: `${width}px` });
  makeRoom(box.offsetHeight);
  // The warning of a first press mustn't hide the button that awaits the second.
  scroller.querySelector(".armed")?.scrollIntoView({ block: "nearest" });
  // A sheet may yet grow, so its toasts go under the most that it can take.
  box.style.top =
    scroller.localName === "dialog"
      ? "calc(var(--height, 100vh) - var(--toasts))"
      : `${scroller.getBoundingClientRect().bottom}px`;
}

/** Beside the bar's buttons if they fit there, or else under whatever is in their way. */
function placeOverBar() {
  const controls = [...document.querySelectorAll(CONTROLS)].map((one) =>
    one.getBoundingClientRect(),
  );
  const row = document.querySelector(".chat-row > .talk")?.getBoundingClientRect();
  if (row?.width) {
    const [top, left, width] = [row.bottom, row.left, row.width].map((length) => `${length}px`);
    return void Object.assign(box.style, { top, left, width });
  }
  const bar = document.querySelector(".bar")?.getBoundingClientRect();
  const firstButton = document.querySelector(".bar button")?.getBoundingClientRect();
  if (!bar?.width || !firstButton) return;
  const width = `${firstButton.left - bar.left}px`;
  Object.assign(box.style, { top: `${bar.top}px`, left: `${bar.left}px`, width });
  queueWhatOverflows(bar.bottom);
  for (const control of controls.sort((one, other) => one.top - other.top)) {
    const { top, bottom, left, right, height } = box.getBoundingClientRect();
    const across = control.left < right - 1 && left < control.right;
    const covered = across && control.top < bottom && top < control.bottom;
    if (covered && control.bottom + height <= innerHeight) box.style.top = `${control.bottom}px`;
  }
}

/** The status line is under the bar, so later lines wait for the earlier to go. @param {number} limit */
function queueWhatOverflows(limit) {
  const lines = [...box.querySelectorAll(".toast p:not([data-urgent])")];
  const queueable = box.querySelector("[data-urgent]") ? lines : lines.slice(1);
  for (const line of queueable.reverse())
    if (Number(line.parentElement?.getBoundingClientRect().bottom) > limit)
      line.classList.add("unseen");
}
