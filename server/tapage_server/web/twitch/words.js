/** The sentences of the chat's reader. */

import { translator } from "../common/language.js";

const en = {
  title: "Twitch chat",
  help: "Your viewers play from your chat. It needs no account, and never writes there.",
  channel: "Your channel",
  "channel.wrong": "Type your channel’s name, as it is after twitch.tv/",
  start: "Read my chat",
  stop: "Stop",

  "state.joining": "Joining #{channel}…",
  "state.reading": "Reading #{channel}",
  "state.dropped": "Lost the chat. Reconnecting…",
  "state.unreachable": "Can’t reach Twitch. Trying again…",
  "state.no_channel": "Can’t join #{channel}. Check its name.",
  "state.offline": "Can’t reach the game. Reconnecting…",
  "state.stopped": "The chat isn’t being read.",
  "state.revoked": "The chat’s key no longer works. Start again from Streaming.",
  "state.wrong_key": "This isn’t a chat key. Copy the dock’s link from Streaming.",
  "state.closed": "The room is closed.",
  "state.incomplete": "This link is incomplete. Copy it again from Streaming.",
  "state.off": "This site doesn’t read Twitch’s chat.",
  slept:
    "The browser put this page to sleep, and some of the chat was missed. Keep it in view, or use the OBS dock.",
  keep_open: "Keep this page open, or give the dock’s link to OBS. With both, nobody counts twice.",

  "count.commands": "Commands",
  "count.poll": "Last vote",
  "count.card": "Last card",
  "count.fists": "{count} against",
  "count.approvals": "{count} in favour",
  "count.right": "{right} of {guessers}",

  "tell.vote": "Vote with !{fist} or !ok. To vote the same way again, add anything: !{fist} 2.",
  "tell.guess": "Find the card before its wearer: type !{guess} and a name. You have 3 tries.",
  "copy.words": "Copy this for chat",
  "copy.dock": "Copy dock link",
  "copy.command": "Copy the command",
  "copy.key": "Copy the chat key",
  others: "YouTube, Kick or a terminal",
  "others.help": "With the key, a chat tool can pass on any chat. Keep it off screen.",
};

/** @type {Record<keyof typeof en, string>} */
const fr = {
  title: "Chat Twitch",
  help: "Ton public joue depuis ton chat. Pas besoin de compte, et rien n’y est écrit.",
  channel: "Ta chaîne",
  "channel.wrong": "Écris le nom de ta chaîne, tel qu’il suit twitch.tv/",
  start: "Lire mon chat",
  stop: "Arrêter",

  "state.joining": "Connexion à #{channel}…",
  "state.reading": "Lecture de #{channel}",
  "state.dropped": "Chat perdu. Reconnexion…",
  "state.unreachable": "Twitch est injoignable. Nouvel essai…",
  "state.no_channel": "Impossible de rejoindre #{channel}. Vérifie son nom.",
  "state.offline": "Le jeu est injoignable. Reconnexion…",
  "state.stopped": "Le chat n’est pas lu.",
  "state.revoked": "La clé du chat ne marche plus. Recommence depuis Streaming.",
  "state.wrong_key": "Ce n’est pas une clé de chat. Copie le lien du dock dans Streaming.",
  "state.closed": "Le salon est fermé.",
  "state.incomplete": "Ce lien est incomplet. Recopie-le depuis Streaming.",
  "state.off": "Ce site ne lit pas le chat de Twitch.",
  slept:
    "Le navigateur a mis cette page en veille, et une partie du chat a été manquée. Garde-la visible, ou utilise le dock OBS.",
  keep_open:
    "Garde cette page ouverte, ou donne le lien du dock à OBS. Avec les deux, personne ne compte double.",

  "count.commands": "Commandes",
  "count.poll": "Dernier vote",
  "count.card": "Dernière carte",
  "count.fists": "{count} contre",
  "count.approvals": "{count} pour",
  "count.right": "{right} sur {guessers}",

  "tell.vote": "Vote avec !{fist} ou !ok. Pour revoter pareil, ajoute n’importe quoi : !{fist} 2.",
  "tell.guess": "Trouve la carte avant qui la porte : écris !{guess} et un nom. Tu as 3 essais.",
  "copy.words": "Copier pour le chat",
  "copy.dock": "Copier le lien du dock",
  "copy.command": "Copier la commande",
  "copy.key": "Copier la clé du chat",
  others: "YouTube, Kick ou un terminal",
  "others.help": "Avec la clé, un outil peut transmettre n’importe quel chat. Garde-la hors champ.",
};

export const { t } = translator({ en, fr });
