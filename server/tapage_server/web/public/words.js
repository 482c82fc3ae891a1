/** The sentences of a public table, and of the sheet behind a player's name. */

import { translator } from "../common/language.js";

const en = {
  table: "Public table",
  "starts.first": "The game starts soon",
  "starts.next": "The next game starts soon",
  "starts.bots": "Bots fill in if you are too few.",
  "starts.sooner": "To start sooner:",
  "starts.never": "Waiting for more players",
  waits: "You take the first seat that comes free, or play the next game.",
  "paused.next": "It goes on when they are back, or when someone new sits down.",
  took_over: "You take over mid-game, from a bot or someone who left.",
  "took_over.go": "Let’s play",
  "idle.why": "Still there? Miss more turns, and you lose your seat.",
  "idle.answer": "I’m here",

  list: "Public table",
  "list.help":
    "Strangers can find it and sit down. Games start by themselves, bots fill in, and idle players are dropped. The word filter stays on, with the built-in cards.",
  "list.off": "The room is private again. Strangers may know its code: you can change it in ☰.",
  "list.deck": "Fixed at a public table.",

  people: "Mute or report someone",
  "people.or_vote": "Mute, report or vote out",
  "person.open": "Options for {name}",
  "person.left": "They have left the table.",

  report: "Report",
  "report.title": "Report {name}",
  "report.help":
    "The site’s operator gets their name and what they wrote lately. They aren’t told.",
  "report.reason": "Why? (optional)",
  "report.send": "Send the report",
  "report.thanks": "Thank you",
  "report.sent": "Your report has gone to the site’s operator.",

  "vote.question": "Remove {name}?",
  "vote.start": "Vote to remove them",
  "vote.help": "It takes {needed} votes. They can’t come back to this table.",
  "vote.count": "{count} of {needed} votes to remove {name}",
  "vote.yours": "You have voted.",
  "vote.one_address":
    "These votes all come from one network. It takes one more, from somewhere else.",
  "vote.too_few": "With only two people here, nobody can be voted out. You can leave, in ☰.",
  "vote.cast": "{voter} votes to remove {name} ({count}/{needed}). You can too, in ☰.",

  "event.vote": "{name} was voted out.",
  "event.idleness": "{name} wasn’t playing, and lost their seat.",
  "farewell.vote": "You were voted out",
  "farewell.vote.why":
    "Most of the people at that table voted to remove you. There are other tables.",
  "farewell.idleness": "You lost your seat",
  "farewell.idleness.why":
    "You missed several turns or were offline too long, so the table went on without you.",
  "farewell.over": "That table has moved on",
  "farewell.over.why": "A public table only keeps a seat for a short while.",
};

/** @type {typeof en} */
const fr = {
  table: "Table publique",
  "starts.first": "La partie va commencer",
  "starts.next": "La suivante va commencer",
  "starts.bots": "Des bots complètent si besoin.",
  "starts.sooner": "Pour aller plus vite :",
  "starts.never": "On attend d’autres joueurs",
  waits: "Tu prends la première place libre, ou tu joues la prochaine partie.",
  "paused.next": "Elle reprendra à leur retour, ou quand quelqu’un s’assiéra.",
  took_over: "Tu reprends en cours de partie la place d’un bot ou d’un absent.",
  "took_over.go": "C’est parti",
  "idle.why": "Toujours là ? Si tu rates d’autres tours, tu perds ta place.",
  "idle.answer": "Je suis là",

  list: "Table publique",
  "list.help":
    "Tout le monde peut la trouver et s’y asseoir. Les parties se lancent seules, des bots complètent, et qui ne joue plus perd sa place. Le filtre reste actif, avec les cartes d’origine.",
  "list.off": "Le salon redevient privé. Son code a pu circuler : tu peux le changer dans ☰.",
  "list.deck": "Imposé à une table publique.",

  people: "Sourdine et signalement",
  "people.or_vote": "Sourdine, signaler, exclure",
  "person.open": "Options pour {name}",
  "person.left": "Cette personne a quitté la table.",

  report: "Signaler",
  "report.title": "Signaler {name}",
  "report.help":
    "L’équipe du site reçoit son nom et ses derniers textes. Cette personne n’en saura rien.",
  "report.reason": "Pourquoi ? (facultatif)",
  "report.send": "Envoyer le signalement",
  "report.thanks": "Merci",
  "report.sent": "Ton signalement est parti à l’équipe du site.",

  "vote.question": "Exclure {name} ?",
  "vote.start": "Voter son exclusion",
  "vote.help": "Il faut {needed} voix. Cette table lui sera ensuite fermée.",
  "vote.count": "{count} voix sur {needed} pour exclure {name}",
  "vote.yours": "Tu as voté.",
  "vote.one_address":
    "Ces voix viennent toutes du même réseau. Il en faut une de plus, venue d’ailleurs.",
  "vote.too_few": "À deux, on ne peut exclure personne. Tu peux quitter la table, dans ☰.",
  "vote.cast": "{voter} veut exclure {name} ({count}/{needed}). Pour voter : ☰.",

  "event.vote": "La table a voté l’exclusion de {name}.",
  "event.idleness": "{name} ne jouait plus, et perd sa place.",
  "farewell.vote": "La table a voté ton exclusion",
  "farewell.vote.why": "La majorité n’a pas voulu continuer avec toi. Il y a d’autres tables.",
  "farewell.idleness": "Tu as perdu ta place",
  "farewell.idleness.why":
    "Après plusieurs tours ratés ou une trop longue coupure, la table a continué sans toi.",
  "farewell.over": "Cette table a continué sans toi",
  "farewell.over.why": "Une table publique ne garde une place que peu de temps.",
};

export const { t, say, has } = translator({ en, fr });
