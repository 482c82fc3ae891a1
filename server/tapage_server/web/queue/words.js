/** What the table is told about the viewers' queue. */

import { translator } from "../common/language.js";

const en = {
  title: "Viewers’ queue",
  help: "Viewers queue on the audience’s link, and play without ever seeing the code. Opening it clears the players’ chat.",
  no_link: "Viewers need the audience’s link, which is in Streaming.",
  open: "Open queue",
  close: "Close queue",
  "close.warning": "{count} viewer will lose their place.|{count} viewers will lose their places.",
  empty: "Nobody is waiting yet",
  waiting: "{count} waiting",
  count: "How many to seat",
  fill: "Full table",
  some: "{count} viewer|{count} viewers",
  next: "Seat the next",
  draw: "Draw lots",
  in_game: "You can seat them after this game.",
  no_seat: "No seat is free until these players have had a game.",
  full: "The room is full, and those who came by the code keep their seats.",
  offered: "Not seated yet:",
  start_anyway: "{count} viewer isn’t seated yet. Start?|{count} viewers aren’t seated yet. Start?",
  not_taken: "{name} didn’t take the seat.",
};
/** @type {typeof en} */
const fr = {
  title: "File d’attente",
  help: "Le public fait la queue sur son lien, et joue sans jamais voir le code. L’ouvrir efface la discussion du salon.",
  no_link: "Le public a besoin de son lien, qui est dans Streaming.",
  open: "Ouvrir la file",
  close: "Fermer la file",
  "close.warning": "{count} personne perdra sa place.|{count} personnes perdront leur place.",
  empty: "Personne n’attend encore",
  waiting: "{count} en attente",
  count: "Combien en faire entrer",
  fill: "Table pleine",
  some: "{count} place|{count} places",
  next: "Aux suivants",
  draw: "Tirer au sort",
  in_game: "Tu pourras les faire entrer après cette partie.",
  no_seat: "Aucune place n’est libre avant que cette table ait joué.",
  full: "Le salon est plein, et les personnes venues avec le code gardent leur place.",
  offered: "Pas encore à table :",
  start_anyway:
    "{count} place pas encore prise. Lancer ?|{count} places pas encore prises. Lancer ?",
  not_taken: "{name} n’a pas pris sa place.",
};

export const { t } = translator({ en, fr });
