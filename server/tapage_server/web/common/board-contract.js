/** The default of each export of a game's `board.js`. `kit/hooks.d.ts` says what each is for. */

import { say, t } from "./language.js";

/** @type {import("../kit/hooks.js").Board} */
export const DEFAULT_BOARD = {
  widgets: {},
  words: {},
  picture: "🎲",
  titleLanguage: null,
  styles: {},
  loadControls: async () => ({}),
  loadRecap: async () => ({}),
  unloggedFields: {},

  status: (scene) =>
    scene.you && scene.you === scene.view.active
      ? t("game.your_turn")
      : say("game.turn_of", { name: scene.name(scene.view.active) }),
  awaitsYou: ({ you, view }) => you !== null && you === view.active,
  phaseMs: () => null,
  progress: () => null,
  hasTokens: false,
  badgeOf: () => null,
  standings: ({ players }) => ({ played: players, totals: null }),
  epilogue: () => null,

  soundOf: () => null,
  narrate: () => null,
  toastEvents: [],

  overlay: null,
  hasSpoilers: false,
  hasPolls: false,
  hasGuessing: false,
  isGuessable: () => false,
  shownCard: () => undefined,
  lastShownAt: () => 0,
  pollWidget: null,
  pollSubject: () => null,
  showsPollSubject: () => false,
  typedTexts: () => [],
};
