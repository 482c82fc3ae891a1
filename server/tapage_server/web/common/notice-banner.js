/** Drawing the operator's notice at the top of a page, until it ends or is dismissed. */

import { h, icon, patch } from "./dom.js";
import { translator } from "./language.js";
import { recall, remember } from "./preferences.js";

/** A browser runs a timer at once if it is set for longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** An empty notice waits this long, since each reconnection clears the notice and resends it. */
const WITHDRAWAL_MS = 500;

const { t } = translator({ en: { dismiss: "Dismiss" }, fr: { dismiss: "Masquer" } });

const banner = h("div", { class: "operator-notice", role: "status" });
// Pages that fill the screen leave this much room for it.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--notice-height", `${banner.offsetHeight}px`);
}).observe(banner);

let ending = 0;
const hide = () => patch(banner, null);

/**
 * @param {string} text Empty if there is no notice.
 * @param {number} leftMs
 */
export function showNotice(text, leftMs) {
  clearTimeout(ending);
  if (!text) {
    ending = window.setTimeout(() => {
      hide();
      remember("dismissed-notice", "", "tab");
    }, WITHDRAWAL_MS);
    return;
  }
  if (leftMs <= 0 || recall("dismissed-notice", "tab") === text) return hide();
  if (!banner.isConnected) document.body.prepend(banner);
  function onclick() {
    remember("dismissed-notice", text, "tab");
    hide();
  }
  patch(banner, [
    icon("📢"),
    h("p", { dir: "auto", tabindex: 0 }, text),
    h("button", { type: "button", "aria-label": t("dismiss"), onclick }, "✕"),
  ]);
  if (leftMs <= LONGEST_TIMER_MS) ending = window.setTimeout(hide, leftMs);
}
