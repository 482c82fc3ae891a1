/** What a game's controls may export, the default of each, and those of the loaded games. */

import { withDefaults } from "../common/game-hooks.js";
import { gameOf } from "../common/games.js";

/** @import { Board, Scene, Widget } from "../common/board-contract.js" */
/** @import { Values } from "./settings.js" */
/** @typedef {typeof DEFAULT_CONTROLS} Controls */

const DEFAULT_CONTROLS = {
  /** What a seated player can press during a game. @type {Widget} */
  dock: () => null,
  /** A module in the game's folder that exports `dock`, left out of the first load. @type {string | null} */
  dockFile: null,
  /** Whether the seats lie over the dock's two lower rows, as only its high one is in use. @type {(scene: Scene) => boolean} */
  seatsInDock: () => false,
  /**
   * Names the decision that awaits you, if one does. A new one closes any open sheet.
   * @type {(scene: Scene) => unknown}
   */
  pendingDecision: ({ you, view }) => you !== null && you === view.active && `step ${view.step}`,
  /** A toast is dropped when this value changes. @type {(view: any) => unknown} */
  toastSubject: () => null,
  /**
   * By the name of a field, a value whose change empties it.
   * @type {(scene: Scene) => Record<string, unknown>}
   */
  draftSubjects: () => ({}),
  /** Called for each live event, before it is narrated. @type {(event: any, scene: Scene) => void} */
  onEvent: () => {},
  /** @type {(pulse: any) => void} */
  onPulse: () => {},

  /** The settings of every room that matter to this game. @type {("mode" | "language" | "deck")[]} */
  roomSettings: [],
  /** What the page picks where the protocol's default isn't its own. @type {Values} */
  initialSettings: {},
  /** The choice of built-in cards, which a custom deck hides. @type {Widget} */
  packSetting: () => null,
  /** Presets, by name. @type {Record<string, Values>} */
  lengths: {},
  /** Presets of timers, by name. @type {(mode: "typed" | "spoken") => Record<string, Values>} */
  paces: () => ({}),
  /** Why bots can't play with these settings. @type {(view: any) => string | null} */
  botObjection: () => null,
  /** What goes under "More settings". @type {Widget} */
  moreSettings: () => null,
  /** Another label for the button that starts a game. @type {(view: any) => string | null} */
  startLabel: () => null,
};

/** @type {Map<string, Controls>} */
const loaded = new Map();

/** @type {(game: {name: string}, board: Board) => Promise<void>} */
export async function loadControls({ name }, board) {
  loaded.set(name, withDefaults(DEFAULT_CONTROLS, await board.loadControls()));
}

/** @param {{game: string}} view */
export const controlsOf = ({ game }) => loaded.get(game) ?? DEFAULT_CONTROLS;

/** @type {Map<string, Promise<unknown>>} */
const requests = new Map();
/** The games whose controls have loaded, or failed to. @type {Set<string>} */
const settled = new Set();

/** The first load leaves out the controls of the games that aren't played. @param {{game: string}} view */
export function fetchControls({ game }) {
  if (!requests.has(game))
    requests.set(
      game,
      gameOf({ game })
        .loadRest()
        .then(() => settled.add(game)),
    );
  return /** @type {Promise<unknown>} */ (requests.get(game));
}

/** @param {{game: string}} view */
export const awaitsControls = ({ game }) => !settled.has(game);
