/** The recap's sentences, apart from the other pages' so that those don't load them. */

import { translator } from "../common/language.js";

const en = {
  loading: "Loading the recap…",
  missing: "This recap isn’t here",
  "missing.why": "It has expired, the host deleted it, or the link is wrong.",
  incomplete: "This link is incomplete",
  "incomplete.why": "Copy all of it, up to the end of the letters and digits after the #.",
  start_one: "Start a game",
  minutes: "{minutes} min",
  honours: "Honours",
  story: "How it went",
  claimed: "{name} takes {former}’s place.",
  taken_back: "{name} is back in their seat.",
  inherited: "It comes with {count} token.|It comes with {count} tokens.",
  watch: "Watch the replay",
  watch_from: "Watch the replay from moment {number}",
  back: "Recap",
  play: "Play",
  pause: "Pause",
  again: "Again",
  speed: "Speed",
  position: "Position in the game",
};

/** @type {typeof en} */
const fr = {
  loading: "Chargement du récap…",
  missing: "Ce récap est introuvable",
  "missing.why": "Il a expiré, l’hôte l’a supprimé, ou le lien est faux.",
  incomplete: "Ce lien est incomplet",
  "incomplete.why": "Copie-le en entier, jusqu’au bout des lettres et des chiffres après le #.",
  start_one: "Lancer une partie",
  minutes: "{minutes} min",
  honours: "Palmarès",
  story: "Le fil de la partie",
  claimed: "{name} remplace {former}.",
  taken_back: "{name} reprend sa place.",
  inherited: "La place a {count} jeton.|La place a {count} jetons.",
  watch: "Revoir la partie",
  watch_from: "Revoir la partie à partir du moment {number}",
  back: "Récap",
  play: "Lecture",
  pause: "Pause",
  again: "Revoir",
  speed: "Vitesse",
  position: "Position dans la partie",
};

export const { t, say } = translator({ en, fr });
