/** The operator's console: it asks for the API key, then draws its tabs and refreshes them. */

import "../common/tap-guard.js";
import { classes, h, patch } from "../common/dom.js";
import { site } from "../common/site.js";
import { request, savedKey, saveKey } from "./api.js";
import { bansTab } from "./bans.js";
import { button, confirmationDialog, field, form, problem } from "./controls.js";
import { erasureTab } from "./erasure.js";
import { currentNotice, noticeTab } from "./notice.js";
import { reportsTab } from "./reports.js";
import { resultsTab } from "./results.js";
import { roomsTab } from "./rooms.js";
import { change, goTo, navigate, place, refresh, signOut, state, TAB_NAMES } from "./state.js";
import { explain, t } from "./words.js";

const REFRESH_MS = 3000;
const TABS = {
  rooms: roomsTab,
  reports: reportsTab,
  results: resultsTab,
  bans: bansTab,
  notice: noticeTab,
  erasure: erasureTab,
};

const title = t("title", { site: site.name });
const root = /** @type {HTMLElement} */ (document.getElementById("admin"));

/** @param {Record<string, string>} fields */
async function signIn({ key }) {
  try {
    const totals = await request("GET", "totals", { key });
    saveKey(key);
    navigate({ totals, problem: "" });
  } catch (error) {
    change({ problem: explain(error) });
  }
}

const signInScreen = () =>
  form(
    { class: "sign-in panel" },
    signIn,
    h("h1", {}, title),
    field("key", t("key"), { type: "password", required: true, autofocus: true }),
    h("p", { class: "hint" }, t("key.hint")),
    problem(state.problem),
    h("button", { class: "primary" }, t("sign_in")),
  );

function header() {
  const { totals } = state;
  const counts = totals && [
    t("totals.rooms", { count: totals.rooms }),
    " · ",
    t("totals.reports", { count: totals.reports }),
    " · ",
    t("totals.connections", { count: totals.connections }),
  ];
  return h(
    "header",
    {},
    h(
      "div",
      { class: "heading" },
      h("h1", {}, title),
      button(t("sign_out"), () => signOut(), { class: "link" }),
    ),
    h("p", { class: "totals" }, counts),
  );
}

function consoleScreen() {
  const { tab, outcome, confirmation } = state;
  const links = TAB_NAMES.map((name) =>
    button(t(`tab.${name}`), () => navigate({ tab: name }), {
      "aria-current": name === tab && "page",
    }),
  );
  // The other tabs are only hidden, so they keep what is typed in them.
  const tabs = TAB_NAMES.map((name) =>
    h(
      "div",
      {
        class: classes("tab", name === "rooms" && state.roomId && "split"),
        "data-key": name,
        hidden: name !== tab,
      },
      TABS[name](),
    ),
  );
  const toast =
    outcome &&
    !confirmation &&
    h("p", { class: classes("toast", outcome.failed && "alarming") }, outcome.text);
  return [
    header(),
    h("nav", {}, links),
    problem(state.problem),
    currentNotice(),
    h("main", {}, tabs),
    h("div", { class: "toasts", role: "status" }, toast),
    confirmation && confirmationDialog(confirmation),
  ];
}

state.draw = () => {
  if (location.hash !== place()) history.replaceState(null, "", place());
  // Closing a dialog before it is removed gives the focus back to the button that opened it.
  if (!state.confirmation) root.querySelector("dialog")?.close();
  patch(root, savedKey() ? consoleScreen() : signInScreen());
  const dialog = root.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
};

async function keepRefreshing() {
  if (!document.hidden) await refresh();
  setTimeout(keepRefreshing, REFRESH_MS);
}

document.title = title;
addEventListener("hashchange", () => goTo(location.hash));
goTo(location.hash);
setTimeout(keepRefreshing, REFRESH_MS);
