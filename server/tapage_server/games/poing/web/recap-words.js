/** The sentences of Poing's story and honours. */

import { translator } from "../../../kit/board.js";
import { words } from "./words.js";

const en = {
  turn_of: "{name}’s turn",
  no_answer: "No answer",
  passed_over: "{name} is away, and takes 1 token.",
  banged: "Fist: {names}|Fists: {names}",
  lifted: "Lifted by {names}",
  danced: "{names} danced",
  defended_aloud: "Defended aloud",
  "motion.open": "{name}’s motion: “{text}”",
  "motion.passed": "{name}’s motion passed: “{text}”",
  "motion.rejected": "{name}’s motion was rejected: “{text}”",
  "honour.defence": "Best defence",
  "honour.defence.why": "{count} fist lifted|{count} fists lifted",
  "honour.feat": "Bullseye",
  "honour.feat.why": "Fitted {count} cards at once",
  "honour.duels": "Duellist",
  "honour.duels.why": "{count} challenge won|{count} challenges won",
  "honour.flop": "Finest flop",
  "honour.flop.why": "Flattened by {count} fists",
  "honour.fists": "Iron fist",
  "honour.fists.why": "Banged on {count} answers",
  "honour.quick": "Quickest draw",
  "honour.quick.why": "In under {count} second|In under {count} seconds",
  "honour.dances": "Dance-floor star",
  "honour.dances.why": "Danced {count} turns to their end",
};

/** @type {typeof en} */
const fr = {
  turn_of: "Au tour de {name}",
  no_answer: "Pas de réponse",
  passed_over: "{name} n’est pas là, et prend 1 jeton.",
  banged: "Poing : {names}|Poings : {names}",
  lifted: "Retiré par {names}|Retirés par {names}",
  danced: "{names} a dansé|{names} ont dansé",
  defended_aloud: "Défense à voix haute",
  "motion.open": "Motion de {name} : « {text} »",
  "motion.passed": "Motion de {name}, adoptée : « {text} »",
  "motion.rejected": "Motion de {name}, rejetée : « {text} »",
  "honour.defence": "Meilleure défense",
  "honour.defence.why": "{count} poing retiré|{count} poings retirés",
  "honour.feat": "Dans le mille",
  "honour.feat.why": "{count} cartes d’un coup",
  "honour.duels": "As du duel",
  "honour.duels.why": "{count} défi remporté|{count} défis remportés",
  "honour.flop": "Plus beau bide",
  "honour.flop.why": "Sous {count} poings",
  "honour.fists": "Poing de fer",
  "honour.fists.why": "A tapé sur {count} mots",
  "honour.quick": "Du tac au tac",
  "honour.quick.why": "En moins de {count} seconde|En moins de {count} secondes",
  "honour.dances": "Star de la piste",
  "honour.dances.why": "{count} tours finis en dansant",
};

/** @typedef {keyof typeof en | import("./words.js").Word} Word */

/** @type {import("../../../kit/board.js").Translator<Word>} */
export const { t, say } = translator({ en, fr }, words);
