/** The games' style sheets. Only those of the game on screen apply, so their classes can't clash. */

import { h } from "./dom.js";
import { downloadPauseMs } from "./retry.js";

const NO_MEDIA = "not all";
/** @type {Set<string>} */
const added = new Set();

/**
 * Add a sheet, switched off, unless it is there. It goes before a streamer's own CSS, which must win.
 * @param {string} game
 * @param {URL} url
 * @param {boolean} general A general sheet comes before the page's own, and the others after.
 * @returns {Promise<unknown>} Settles once it has loaded or failed. One that failed is tried again.
 */
export function addStyleSheet(game, url, general) {
  if (added.has(url.href)) return Promise.resolve();
  added.add(url.href);
  const link = h("link", { rel: "stylesheet", href: url, media: NO_MEDIA, "data-styles-of": game });
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")];
  const shared = sheets.find((sheet) => sheet.matches('[data-from="common/board.css"]'));
  ((general && shared) || sheets.at(-1))?.after(link);
  let failures = 0;
  const tryAgain = () => link.setAttribute("href", `${url}?attempt=${++failures}`);
  link.addEventListener("error", () => setTimeout(tryAgain, downloadPauseMs(failures)));
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}

/** Call before each redraw. @param {string | undefined} game */
export function applyStylesOf(game) {
  for (const link of document.querySelectorAll("link[data-styles-of]")) {
    const media = link.getAttribute("data-styles-of") === game ? "all" : NO_MEDIA;
    if (link.getAttribute("media") !== media) link.setAttribute("media", media);
  }
}
