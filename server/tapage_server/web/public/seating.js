/** Taking a seat by `#play`, at whichever public table suits, or by `#play/CODE`, at that one. */

import { h } from "../common/dom.js";
import { explain, language } from "../common/language.js";
import { remember } from "../common/preferences.js";
import { currentPath } from "../play/address-bar.js";
import { app, change } from "../play/app.js";
import { draft } from "../play/controls.js";
import { client, enterRoom, go } from "../play/current-room.js";
import { notice, page, siteBanNotice } from "../play/entrance.js";
import { joinWithSecret, quickPlayWithSecret } from "../play/join-secret.js";
import { t } from "./home-words.js";
import { madeUpName, makeUpAnother } from "./made-up-name.js";
import { playNowForm } from "./play-now.js";

/** @import { Room } from "../sdk/tapage.js" */

/** @type {Record<string, ["full" | "gone" | "banned", string]>} By a refusal's reason or code. */
const MISSED = {
  room_full: ["full", "🪑"],
  room_not_found: ["gone", "🌙"],
  room_locked: ["gone", "🔒"],
  wrong_password: ["gone", "🔒"],
  banned: ["banned", "🚪"],
};
const NAME_REFUSALS = [
  "name_taken",
  "filtered",
  "hidden",
  "too_long",
  "blank",
  "control_character",
];

/** @type {(code: string | null, name: string) => Promise<Room>} */
const enter = (code, name) =>
  code
    ? joinWithSecret(client, { code, name, password: null })
    : quickPlayWithSecret(client, { name, language });

/** @type {(error: any) => boolean} */
const isAboutName = ({ code, reason }) =>
  NAME_REFUSALS.some((one) => one === code || one === reason);

/** Nobody is asked to mend a name that they didn't choose. @param {string | null} code */
const enterByAnyName = (code) =>
  enter(code, madeUpName()).catch((error) =>
    isAboutName(error) ? enter(code, makeUpAnother()) : Promise.reject(error),
  );

/** As a screen of its own, it has the tap guard hold back the second tap of a double tap. */
function seeking() {
  const screen = notice("🪑", t("seeking"), null, null, "status");
  screen.dataset.screen = "seeking";
  return screen;
}

/** @param {string | null} code */
export async function sitAtPublicTable(code) {
  const screen = () => seeking();
  const typed = draft("name");
  change({ screen });
  try {
    await enterRoom(() => (typed ? enter(code, typed) : enterByAnyName(code)));
    remember("name", typed);
  } catch (error) {
    if (app.screen === screen) change({ screen: () => refusal(error, code) });
  }
}

/** @type {(error: any, code: string | null) => HTMLElement} */
function refusal(error, code) {
  const missed = code && (MISSED[error.reason] ?? MISSED[error.code]);
  if (missed) return notice(missed[1], t(`missed.${missed[0]}`), t("missed.why"));
  // With no code, the server passes over the tables that have banned them.
  if (error.reason === "banned") return siteBanNotice();
  if (!isAboutName(error)) return notice("🪑", t("refused"), explain(error));
  const why = error.code === "name_taken" ? t("name_taken") : explain(error);
  return page(
    h("h1", {}, t("refused")),
    playNowForm(() => go(currentPath()), why),
  );
}
