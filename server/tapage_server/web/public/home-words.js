/** The sentences of finding a public table. They come with the first screen. */

import { translator } from "../common/language.js";

const en = {
  play: "Play now",
  "play.help": "With people, or else bots",
  name: "You play as",
  "name.other": "Suggest another name",
  tables: "Open tables",
  "tables.all": "Show all {count}",
  "tables.none": "No table is open yet. Play now to open one: others can join you as you play.",
  "tables.failed": "The list can’t be reached. It will come back by itself.",
  "table.players": "{count} of {capacity} seats taken",
  "table.soon": "Starting soon",
  "table.playing": "Playing",
  "table.gone": "Full, or closed",
  join: "Or join your friends",

  seeking: "Finding you a seat…",
  refused: "You couldn’t be seated",
  "missed.full": "That table has just filled up",
  "missed.gone": "That table is no longer open",
  "missed.banned": "You can’t sit at that table",
  "missed.why": "Play now finds you another, or opens one.",
  name_taken: "Someone at that table has this name. Pick another.",
};

/** @type {typeof en} */
const fr = {
  play: "Jouer maintenant",
  "play.help": "Avec des gens, ou des bots",
  name: "Tu t’appelles",
  "name.other": "Proposer un autre nom",
  tables: "Tables ouvertes",
  "tables.all": "Voir les {count}",
  "tables.none":
    "Aucune table pour l’instant. Joue pour en ouvrir une : d’autres pourront s’y asseoir.",
  "tables.failed": "La liste est injoignable. Elle reviendra toute seule.",
  "table.players": "{count} place prise sur {capacity}|{count} places prises sur {capacity}",
  "table.soon": "Ça va commencer",
  "table.playing": "Partie en cours",
  "table.gone": "Complète, ou fermée",
  join: "Ou rejoins tes proches",

  seeking: "On te cherche une place…",
  refused: "Impossible de te placer",
  "missed.full": "Cette table vient de se remplir",
  "missed.gone": "Cette table n’est plus ouverte",
  "missed.banned": "Tu ne peux pas t’asseoir à cette table",
  "missed.why": "On peut t’en trouver une autre, ou en ouvrir une.",
  name_taken: "Quelqu’un porte ce nom à cette table. Choisis-en un autre.",
};

export const { t } = translator({ en, fr });
