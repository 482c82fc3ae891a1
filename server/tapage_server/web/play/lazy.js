/** The modules that the first load leaves out. One gets another by `load`, which retries. */

import { loadLaterWords } from "../common/language.js";
import { importWithRetries } from "../common/retry.js";
import { app, change } from "./app.js";

/** @template Module */
class Lazy {
  /** @type {Module | undefined} */
  #module;
  /** @type {Promise<Module> | undefined} */
  #loading;

  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /** @returns {Promise<Module>} */
  load() {
    this.#loading ??= Promise.all([importWithRetries(this.path), loadLaterWords()]).then(
      ([module]) => {
        this.#module = module;
        change();
        return module;
      },
    );
    return this.#loading;
  }

  /** For drawing: nothing until it has loaded, and then the page is redrawn. */
  get now() {
    this.load();
    return this.#module;
  }

  /** For a tap: act once it has loaded, if still in this room. @param {(module: Module) => void} act */
  async use(act) {
    const { room } = app;
    const module = this.#module ?? (await this.load());
    if (app.room === room) act(module);
  }
}

export const lazy = {
  /** @type {Lazy<typeof import("./audience.js")>} */
  audience: new Lazy("play/audience.js"),
  /** @type {Lazy<typeof import("./deck-sheet.js")>} */
  deckSheet: new Lazy("play/deck-sheet.js"),
  /** @type {Lazy<typeof import("./farewell.js")>} */
  farewell: new Lazy("play/farewell.js"),
  /** @type {Lazy<typeof import("./game-sheet.js")>} */
  gameSheet: new Lazy("play/game-sheet.js"),
  /** @type {Lazy<typeof import("./handover.js")>} */
  handover: new Lazy("play/handover.js"),
  /** @type {Lazy<typeof import("./honours.js")>} */
  honours: new Lazy("play/honours.js"),
  /** @type {Lazy<typeof import("./menu.js")>} */
  menu: new Lazy("play/menu.js"),
  /** @type {Lazy<typeof import("./moderation-sheet.js")>} */
  moderationSheet: new Lazy("play/moderation-sheet.js"),
  /** @type {Lazy<typeof import("./name-sheets.js")>} */
  nameSheets: new Lazy("play/name-sheets.js"),
  /** @type {Lazy<typeof import("./narration.js")>} */
  narration: new Lazy("play/narration.js"),
  /** @type {Lazy<typeof import("./past-games.js")>} */
  pastGames: new Lazy("play/past-games.js"),
  /** @type {Lazy<typeof import("../common/result.js")>} */
  result: new Lazy("common/result.js"),
  /** @type {Lazy<typeof import("./seat-link.js")>} */
  seatLink: new Lazy("play/seat-link.js"),
  /** @type {Lazy<typeof import("./steady-rows.js")>} */
  steadyRows: new Lazy("play/steady-rows.js"),
  /** @type {Lazy<typeof import("./streaming-sheet.js")>} */
  streamingSheet: new Lazy("play/streaming-sheet.js"),
  /** @type {Lazy<typeof import("./ticket.js")>} */
  ticket: new Lazy("play/ticket.js"),
};

/** Once a game has begun, nobody should wait for its menu or its result. */
export function preloadForGame() {
  for (const part of [lazy.narration, lazy.menu, lazy.result, lazy.pastGames, lazy.honours])
    part.load();
}
