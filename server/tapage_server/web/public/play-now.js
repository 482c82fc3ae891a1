/** "Play now", and the name that goes with it. */

import { h, icon } from "../common/dom.js";
import { site } from "../common/site.js";
import { PLAY_NOW } from "../play/address-bar.js";
import { change } from "../play/app.js";
import { button, form, labelled, setDraft } from "../play/controls.js";
import { go } from "../play/current-room.js";
import { t } from "./home-words.js";
import { madeUpName, makeUpAnother } from "./made-up-name.js";

/** @import { Child } from "../common/dom.js" */

export const playNow = () => go(PLAY_NOW);

export const playNowButton = (look = "primary") =>
  site.public && button(t("play"), playNow, { class: `play-now ${look}` });

function suggestName() {
  makeUpAnother();
  setDraft("name", "");
  change();
}

/** The made-up name is a placeholder, so there is nothing to delete before typing. */
export function playNowForm(submit = playNow, /** @type {Child} */ problem = null) {
  const name = { placeholder: madeUpName(), autocomplete: "nickname", enterkeyhint: "go" };
  return form(
    { class: "quick-play panel", "aria-label": t("play") },
    submit,
    labelled("name", t("name"), name),
    button(icon("🎲"), suggestName, { class: "round", "aria-label": t("name.other") }),
    problem && h("p", { class: "problem", role: "alert" }, problem),
    h("button", { class: "play-now primary" }, t("play"), h("small", {}, t("play.help"))),
  );
}
