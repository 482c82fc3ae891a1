/** Switching OBS between a streamer's scenes for the lobby, the game and the result. */

import { h, patch } from "../common/dom.js";
import { t } from "./words.js";

/** @import { View } from "../sdk/tapage.js" */
/** @typedef {Record<"lobby" | "game" | "result", string | null>} SceneNames */

/** OBS's "Advanced access", the lowest level that may switch scenes. */
const ADVANCED = 4;
/** After any of these, a problem may be gone, or its note may be on air. */
const OBS_EVENTS = ["obsSceneChanged", "obsSceneListChanged"].concat(
  ...["Streaming", "Recording", "Virtualcam"].map((output) =>
    ["Starting", "Started", "Stopped"].map((change) => `obs${output}${change}`),
  ),
);
const STAGES = /** @type {const} */ ({
  lobby: "lobby",
  playing: "game",
  paused: "game",
  finished: "result",
});

const obs = /** @type {any} */ (window).obsstudio;
const note = /** @type {HTMLElement} */ (document.getElementById("obs-note"));

/** OBS answers null to a page that lacks the permission. @type {(getter: string) => Promise<any>} */
const ask = (getter) => new Promise((resolve) => obs[getter](resolve));

export class SceneSwitcher {
  /** @type {keyof SceneNames | null} */
  #stage = null;
  /** @type {string | null} */
  #logged = null;
  #listening = new AbortController();
  #names;
  #named;

  /** @param {SceneNames} names */
  constructor(names) {
    this.#names = names;
    this.#named = [...new Set(Object.values(names))].filter((name) => name !== null);
    if (this.#named.length === 0) return;
    const { signal } = this.#listening;
    for (const type of OBS_EVENTS) addEventListener(type, () => this.#report(type), { signal });
    this.#report("");
  }

  /** Only a change switches, so a source that opens or reloads moves nothing. @param {View} view */
  async follow({ status }) {
    const [before, stage] = [this.#stage, STAGES[status]];
    this.#stage = stage;
    const wanted = this.#names[stage];
    if (!obs || !wanted || !before || before === stage) return;
    const current = (await ask("getCurrentScene"))?.name;
    // A streamer who is on a scene of their own, such as a break, stays there.
    if (current !== wanted && this.#named.includes(current)) obs.setCurrentScene(wanted);
  }

  stop() {
    this.#listening.abort();
    patch(note, null);
  }

  async #problem() {
    if (!obs) return t("obs.absent");
    if (this.#named.length < 2) return t("obs.too_few");
    if ((await ask("getControlLevel")) < ADVANCED) return t("obs.permission");
    /** @type {string[]} */
    const scenes = await ask("getScenes");
    const name = this.#named.find((one) => !scenes.includes(one));
    return name ? t("obs.missing", { name, scenes: scenes.join(", ") }) : null;
  }

  /** @param {string} event An output that is only starting isn't in OBS's status yet. */
  async #report(event) {
    const problem = await this.#problem();
    const status = obs && (await ask("getStatus"));
    if (this.#listening.signal.aborted) return;
    // OBS copies a page's errors to its own log, and not its warnings.
    if (problem && problem !== this.#logged) console.error(`Tapage overlay: ${problem}`);
    this.#logged = problem;
    const isOffAir = status && !status.streaming && !status.recording && !status.virtualcam;
    const isShown = problem !== null && isOffAir && !event.endsWith("Starting");
    patch(note, isShown && [h("b", {}, problem), h("small", {}, t("obs.off_air"))]);
  }
}
