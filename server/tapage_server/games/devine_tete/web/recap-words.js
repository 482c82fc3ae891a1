/** The sentences of Devine Tête's story and honours. */

import { translator } from "../../../kit/board.js";
import { words } from "./words.js";

const en = {
  was: "{name} was",
  found: "✓ Found",
  given_up: "✗ Given up",
  unsolved: "Never found",
  unanswered: "No answer",
  not_understood: "Didn’t understand",
  handed_over: "The seat changed hands, and got a new card",
  tried: "Guess: {text}",
  "honour.sharpest": "Sharpest sleuth",
  "honour.sharpest.why": "{card}, after {count} question|{card}, after {count} questions",
  "honour.sharpest.at_once": "{card}, at the first try",
  "honour.run": "On fire",
  "honour.run.why": "{count} celebrities in one turn",
  "honour.dogged": "Got there in the end",
  "honour.dogged.why": "{card}, after {count} questions",
  "honour.guesses": "Shots in the dark",
  "honour.guesses.why": "{count} wrong names",
  "honour.maybes": "On the fence",
  "honour.maybes.why": "Answered “maybe” {count} times",
  "honour.questions": "Most curious",
  "honour.questions.why": "Asked {count} questions",
};

/** @type {typeof en} */
const fr = {
  was: "{name} était",
  found: "✓ Carte trouvée",
  given_up: "✗ Carte abandonnée",
  unsolved: "Carte jamais trouvée",
  unanswered: "Sans réponse",
  not_understood: "Pas compris",
  handed_over: "La place a changé de mains, et de carte",
  tried: "Tentative : {text}",
  "honour.sharpest": "Fin limier",
  "honour.sharpest.why": "{card}, en {count} question|{card}, en {count} questions",
  "honour.sharpest.at_once": "{card}, du premier coup",
  "honour.run": "En feu",
  "honour.run.why": "{count} célébrités en un tour",
  "honour.dogged": "Mieux vaut tard",
  "honour.dogged.why": "{card}, en {count} questions",
  "honour.guesses": "Au petit bonheur",
  "honour.guesses.why": "{count} noms à côté",
  "honour.maybes": "Réponse de Normand",
  "honour.maybes.why": "{count} fois « peut-être »",
  "honour.questions": "Moulin à questions",
  "honour.questions.why": "{count} questions posées",
};

/** @typedef {keyof typeof en | import("./words.js").Word} Word */

/** @type {import("../../../kit/board.js").Translator<Word>} */
export const { t, say } = translator({ en, fr }, words);
