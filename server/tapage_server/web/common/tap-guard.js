/**
 * Holds back the stray taps that no layout can prevent. Importing this module guards the page.
 *
 * A control takes no input for a moment after a sheet opens or closes, or `data-screen` changes.
 * Nor does one in a sheet or under a `data-meaning`, when it appears, moves or changes meaning,
 * unless it is under `data-fixed`, where a place has only one meaning.
 */

import { expose } from "./expose.js";

export const timing = { settleMs: 600 };
expose({ tapGuard: timing });

const CONTROLS = "button, a[href], summary, dialog";
/** Smaller moves than this, in pixels, put nothing else under a thumb. */
const NUDGE = 8;

/** @type {Map<HTMLElement, {meaning: string, top: number, changedAt: number}>} */
let sightings = new Map();
/** The open sheet, or else the name of the screen. @type {unknown} */
let layer;
let settling = 0;

/** Shows that a tap was seen, and did nothing. @param {Element} control */
export function shake(control) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const transform = [0, -6, 6, -4, 0].map((x) => `translateX(${x}px)`);
  control.animate(still ? { opacity: [0.2, 1] } : { transform }, { duration: 250, id: "shake" });
}

/** @param {HTMLElement} control */
function meaningOf(control) {
  const parts = control.matches("dialog") ? [] : [control.textContent];
  for (let node = /** @type {HTMLElement | null} */ (control); node; node = node.parentElement) {
    parts.push(node.dataset.meaning ?? "");
  }
  return JSON.stringify([parts, control.getAttribute("aria-checked")]);
}

/** How far down it is, whatever is scrolled or animated. @type {(node: Element | null) => number} */
const topOf = (node) =>
  node instanceof HTMLElement ? node.offsetTop + topOf(node.offsetParent) : 0;

function look() {
  const [now, before, layerBefore] = [performance.now(), sightings, layer];
  const sheet = document.querySelector("dialog[open]");
  layer = sheet ?? document.querySelector("[data-screen]")?.getAttribute("data-screen");
  sightings = new Map();
  const controls = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(CONTROLS));
  for (const control of controls) {
    if (control.offsetWidth === 0 || (sheet && !sheet.contains(control))) continue;
    const watched = control.closest("dialog, [data-meaning]") && !control.closest("[data-fixed]");
    const [meaning, top] = watched ? [meaningOf(control), topOf(control)] : ["", 0];
    const last = before.get(control) ?? { meaning: "", top, changedAt: -Infinity };
    const same = layer === layerBefore && meaning === last.meaning;
    const changedAt = same && Math.abs(top - last.top) <= NUDGE ? last.changedAt : now;
    sightings.set(control, { meaning, top, changedAt });
  }
  for (const control of before.keys()) if (!sightings.has(control)) mark(control, false);
  markSettling();
}

function markSettling() {
  clearTimeout(settling);
  const waits = [];
  for (const [control, { changedAt }] of sightings) {
    const wait = changedAt + timing.settleMs - performance.now();
    if (wait > 0) waits.push(wait);
    mark(control, wait > 0);
  }
  if (waits.length > 0) settling = window.setTimeout(markSettling, Math.min(...waits) + 1);
}

/** @type {(control: HTMLElement, settling: boolean) => void} */
function mark(control, settling) {
  if (control.matches("dialog")) return;
  control.toggleAttribute("data-settling", settling);
  if (settling) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, timeStamp } = event;
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  // A dialog stands for its backdrop, not for what is in it.
  if (!(control instanceof HTMLElement) || (control.matches("dialog") && control !== target))
    return;
  // A key goes to the focus, not to a place. Only a confirmation can be passed by pressing it twice.
  if (event.detail === 0 && !control.matches(".armed")) return;
  const changedAt = sightings.get(control)?.changedAt ?? -Infinity;
  if (Math.max(0, timeStamp - changedAt) >= timing.settleMs) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  shake(control);
}

new MutationObserver(look).observe(document.documentElement, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "open", "hidden", "aria-checked", "data-meaning", "data-screen"],
});
addEventListener("click", onClick, true);
look();
