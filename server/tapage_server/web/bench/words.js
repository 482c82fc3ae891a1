/** The bench's sentences. */

import { pageWords, translator } from "../common/language.js";

const en = {
  "group.next": "Next game",
  "group.after": "After {count} game|After {count} games",
  "group.later": "Later",
  "group.away": "Away",
  turns: "This game seats {most}, so you take turns.",
  next_up: "Next game: {names}",
  on_bench: "{count} on the bench",
  "you.next": "You play the next game.",
  "you.after": "You sit out {count} game, then play.|You sit out {count} games, then play.",
  "you.after_this":
    "You sit out this game and the next, then play.|You sit out this game and {count} more, then play.",
  dealt_in: "You’re off the bench: you play this game!",
  "vote.waiting": "Meanwhile, you vote with the audience.",
  "vote.open": "Your vote on “{text}”",
  "vote.aloud": "Your vote on what was just said",
  "vote.counted": "Counted with the audience’s. You can change it.",
  more_winners: "and {count} more",
};
/** @type {typeof en} */
const fr = {
  "group.next": "Prochaine partie",
  "group.after": "Après {count} partie|Après {count} parties",
  "group.later": "Plus tard",
  "group.away": "Absent·es",
  turns: "Ce jeu a {most} places : chacun son tour.",
  next_up: "Prochaine partie : {names}",
  on_bench: "{count} sur le banc",
  "you.next": "Tu joues la prochaine partie.",
  "you.after": "Tu joues après {count} partie.|Tu joues après {count} parties.",
  "you.after_this":
    "Tu joues après cette partie et la suivante.|Tu joues après cette partie et {count} autres.",
  dealt_in: "Tu quittes le banc : à toi de jouer cette partie !",
  "vote.waiting": "En attendant, tu votes avec le public.",
  "vote.open": "Ton vote sur « {text} »",
  "vote.aloud": "Ton vote sur ce qui vient d’être dit",
  "vote.counted": "Compté avec le public. Tu peux changer.",
  more_winners: "et {count} autre|et {count} autres",
};

export const { t, say } = translator(/** @type {typeof pageWords} */ ({ en, fr }), pageWords);
