/** The sentences of the chat and its reactions. */

import { translator } from "../common/language.js";

const en = {
  chat: "Chat",
  "chat.unread": "Chat: {count} new line|Chat: {count} new lines",
  "chat.field": "In the chat…",
  "chat.send": "Send to the chat",
  "chat.close": "Close the chat",
  "chat.more": "All lines, mute and report",
  "chat.empty": "Nobody has said anything yet.",
  "chat.said": "{name}: {text}",
  "chat.host": "The host",
  "chat.gone": "A former player",
  "chat.awaited": "The game awaits",
  "chat.offline": "Offline: not sent",
  "chat.allow": "Allow the chat",
  "chat.allow.help": "Players can write to each other.",
  "chat.on_air": "Show the chat on air",
  "chat.on_air.help": "On the overlay and the audience’s page. The delay and approvals apply.",
  "chat.is_on_air": "Chat is on air",
  "chat.mute": "Mute in the chat",
  "chat.mute.help": "Only on this device. They aren’t told.",
  "chat.muted": "Muted",
  "chat.unmute": "Unmute",
  "chat.reactions": "Reactions",
  "chat.react": "React with {emoji}",
  // These fit on one line, inside the field.
  "error.chat_off": "The chat is off",
  "error.chat_rate": "Too fast: wait a moment",
  "error.rate_limited": "Too fast: wait a moment",
  "error.filtered": "Refused by the word filter",
  "error.gives_away": "That gives a secret away",
  "error.too_long": "Too long: not sent",
  "error.timeout": "No answer: try again",
  "error.unknown": "Not sent: try again",
};

/** @type {Record<keyof typeof en, string>} */
const fr = {
  chat: "Chat",
  "chat.unread": "Chat : {count} nouveau message|Chat : {count} nouveaux messages",
  "chat.field": "Dans le chat…",
  "chat.send": "Envoyer dans le chat",
  "chat.close": "Fermer le chat",
  "chat.more": "Tous les messages, sourdine et signalement",
  "chat.empty": "Personne n’a encore rien dit.",
  "chat.said": "{name} : {text}",
  "chat.host": "L’hôte",
  "chat.gone": "Un ancien joueur",
  "chat.awaited": "Le jeu t’attend",
  "chat.offline": "Hors ligne : pas envoyé",
  "chat.allow": "Autoriser le chat",
  "chat.allow.help": "Les joueurs peuvent s’écrire.",
  "chat.on_air": "Montrer le chat à l’antenne",
  "chat.on_air.help":
    "Sur l’overlay et la page du public. Le délai et les validations s’appliquent.",
  "chat.is_on_air": "Chat à l’antenne",
  "chat.mute": "Mettre en sourdine dans le chat",
  "chat.mute.help": "Sur cet appareil seulement. Personne n’est prévenu.",
  "chat.muted": "En sourdine",
  "chat.unmute": "Rétablir",
  "chat.reactions": "Réactions",
  "chat.react": "Réagir avec {emoji}",
  "error.chat_off": "Le chat est coupé",
  "error.chat_rate": "Trop vite : attends un peu",
  "error.rate_limited": "Trop vite : attends un peu",
  "error.filtered": "Refusé par le filtre",
  "error.gives_away": "Ça vendrait la mèche",
  "error.too_long": "Trop long : pas envoyé",
  "error.timeout": "Pas de réponse : réessaie",
  "error.unknown": "Pas envoyé : réessaie",
};

export const words = translator(/** @type {Record<string, Record<string, string>>} */ ({ en, fr }));
/** @type {import("../common/language.js").Translator<keyof typeof en>["t"]} */
export const t = words.t;
