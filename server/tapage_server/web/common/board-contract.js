/** What a game's `board.js` may export, and the default of each. docs/build/game-api.md lists them. */

import { say, t } from "./language.js";

/** @import { Player } from "../sdk/protocol.js" */
/** @import { Child } from "./dom.js" */
/** @import { Standings } from "./result.js" */
/** @import { Sound } from "./sound.js" */
/** @typedef {import("./scene.js").Scene<any>} Scene */
/** @typedef {(scene: Scene) => Child} Widget */
/** @typedef {"top" | "left" | "right" | "bottom"} Edge */
/** @typedef {typeof DEFAULT_BOARD} Board */

export const DEFAULT_BOARD = {
  /** The parts of the board, in order. @type {Record<string, Widget>} */
  widgets: {},
  /** @type {{en?: Record<string, string>, fr?: Record<string, string>}} */
  words: {},
  picture: "🎲",
  /** The language of the game's title, if it is never translated. @type {string | null} */
  titleLanguage: null,
  /**
   * Style sheets in the game's folder: for every page, and more for three of them.
   * @type {{board?: string, play?: string, overlay?: string, recap?: string}}
   */
  styles: {},
  /** Only the play page calls it. @type {() => Promise<object>} */
  loadControls: async () => ({}),
  /** A finished game's story and honours, as `recap/recap.js` lists them. @type {() => Promise<object>} */
  loadRecap: async () => ({}),
  /** In a replay, the values of the fields that a log leaves out. @type {Record<string, unknown>} */
  unloggedFields: {},

  /** Whose turn it is, and what is awaited. @type {Widget} */
  status: (scene) =>
    scene.you && scene.you === scene.view.active
      ? t("game.your_turn")
      : say("game.turn_of", { name: scene.name(scene.view.active) }),
  /** Whether the headline is highlighted. @type {(scene: Scene) => boolean} */
  awaitsYou: ({ you, view }) => you !== null && you === view.active,
  /** The length of the current wait, if it gets a ring. @type {(view: any) => number | null} */
  phaseMs: () => null,
  /** A few words on how far the game is, in place of its title. @type {(view: any) => string | null} */
  progress: () => null,
  /** Whether seats and rankings show each player's tokens. */
  hasTokens: false,
  /** @type {(scene: Scene, player: Player) => Child} */
  badgeOf: () => null,
  /** @type {(view: any) => Standings} */
  standings: ({ players }) => ({ played: players, totals: null }),
  /** A line under the winners' names, in place of the word `won_by.…`. @type {Widget} */
  epilogue: () => null,

  /** @type {(event: any, scene: Scene) => Sound | null | undefined} */
  soundOf: () => null,
  /** A sentence for screen readers. @type {(event: any, scene: Scene) => string | null | undefined} */
  narrate: () => null,
  /** The events whose sentence is also shown, as they leave no trace on the board. @type {string[]} */
  toastEvents: [],

  /**
   * The overlay's widgets, by the name that `show=` takes. Null puts `widgets` at the bottom.
   * @type {Record<string, {edge: Edge, draw: Widget}> | null}
   */
  overlay: null,
  /** Whether a spoiler link shows more than an overlay's. */
  hasSpoilers: false,
  /** Whether the game fills `view.poll` for the audience. */
  hasPolls: false,
  /** Whether the game has `guess_along`. */
  hasGuessing: false,
  /** Whether the active player now has a card to guess. @type {(view: any) => boolean} */
  isGuessable: () => false,
  /** The name on the last card that a player showed. @type {(view: any, player: string) => string | undefined} */
  shownCard: () => undefined,
  /** The widget that the audience's ballot replaces. @type {string | null} */
  pollWidget: null,
  /** What a poll was about, for the viewers who vote after its verdict. @type {Widget} */
  pollSubject: () => null,
  /** Whether what the audience voted on is still on the board. @type {(view: any) => boolean} */
  showsPollSubject: () => false,
  /** What players typed, the oldest first, for the host to moderate. @type {(view: any) => (string | null | undefined)[]} */
  typedTexts: () => [],
};
