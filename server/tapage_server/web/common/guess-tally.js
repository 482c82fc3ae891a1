/** How many viewers had the card that was last shown. */

import { h, icon } from "./dom.js";
import { gameOf } from "./games.js";
import { language, translator } from "./language.js";

/** @import { GuessTally } from "../sdk/protocol.js" */
/** @import { Scene } from "./scene.js" */

/** How long it is shown. */
export const TALLY_MS = 12_000;

const { t, say } = translator({
  en: {
    share: "{right} of {guessers}",
    found: "had it before {name}",
    given_up: "had the card that {name} gave up",
    it_was: "It was {card}",
    audience: "Audience",
  },
  fr: {
    share: "{right} sur {guessers}",
    found: "a trouvé avant {name}|ont trouvé avant {name}",
    given_up: "a trouvé là où {name} a séché|ont trouvé là où {name} a séché",
    it_was: "C’était {card}",
    audience: "Public",
  },
});

/** Whether its time isn't up, and no card has been shown since its own. @type {(scene: Scene, tally: GuessTally) => boolean} */
export const isFresh = ({ view, now }, { at }) =>
  now() < at + TALLY_MS && gameOf(view).board.lastShownAt(view) <= at;

/** @type {(scene: Scene, tally: GuessTally, ...more: import("./dom.js").Child[]) => HTMLElement} */
export function guessTally(scene, { player, found, at, guessers, right }, ...more) {
  const { format } = new Intl.NumberFormat(language);
  const share = t("share", { right: format(right), guessers: format(guessers) });
  // Giving up passes the turn, and the next question takes that card off the board.
  const card = !found && gameOf(scene.view).board.shownCard(scene.view, player);
  return h(
    "div",
    { class: "guess-tally", "data-key": at },
    h("small", {}, t("audience")),
    h("b", {}, icon("🔮"), " ", share),
    h("p", {}, say(found ? "found" : "given_up", { name: scene.name(player), count: right })),
    card && h("p", { class: "card-name" }, say("it_was", { card })),
    more,
  );
}
