/** What a phone does to the page: laying a keyboard over it, and falling asleep. */

import { keepAwake } from "../common/wake-lock.js";
import { app } from "./app.js";

/** Under this height, the page drops all that typing can do without. */
const CRAMPED_PX = 480;
/** A keyboard leaves less than this share of the window. A browser's own bars leave more. */
const LEFT_BY_KEYBOARD = 0.8;

/** The window with no keyboard over it. An area, since that is the same when the phone turns. */
let fullArea = 0;

/** iOS lays its keyboard over the page, so the page shrinks to what is left. */
function fit() {
  const { width = innerWidth, height = innerHeight, scale = 1 } = visualViewport ?? {};
  if (scale > 1.01) return;
  const typing = isTextField(document.activeElement) && matchMedia("(pointer: coarse)").matches;
  const area = width * height;
  fullArea = typing ? Math.max(fullArea, area) : area;
  const cramped = height < CRAMPED_PX && area < fullArea * LEFT_BY_KEYBOARD;
  document.documentElement.style.setProperty("--height", `${height}px`);
  document.documentElement.classList.toggle("cramped", cramped);
  if (app.room) scrollTo(0, 0);
}

/** @param {Element | null} element */
const isTextField = (element) => element?.matches("input, textarea");

/** The keyboard leaves with the focus, so a resize follows every change that matters. */
export function fitAboveKeyboard() {
  visualViewport?.addEventListener("resize", fit);
  fit();
}

/** A phone that sleeps misses its turn, so a page in a room holds a lock. */
export const stayAwake = () => keepAwake(() => app.room !== null);
