/** What an event does besides changing the view: a sound, a vibration, and a sentence. */

import { h } from "../common/dom.js";
import { recall } from "../common/preferences.js";
import { play, recipeOf, soundOf } from "../common/sound.js";
import { sceneOf, tell, toast } from "./app.js";
import { controlsOf } from "./game-controls.js";
import { narrationOf } from "./narration.js";

/** @import { Sound } from "../common/sound.js" */
/** @import { Room } from "../sdk/tapage.js" */
/** @import { Narration } from "./narration.js" */

const LINES_KEPT = 6;

export const isMuted = () => recall("muted") === "true";

/** @param {Sound} sound */
export function playAndVibrate(sound) {
  if (!isMuted()) play(sound);
  const vibration = recipeOf(sound)?.vibration;
  // Before a first touch, the browser refuses to vibrate and logs an error.
  if (navigator.userActivation?.hasBeenActive && vibration) navigator.vibrate?.(vibration);
}

/** @param {Room} room */
export function reactToEvents(room) {
  let latest = sceneOf(room);
  room.on("view_changed", () => {
    latest = sceneOf(room);
  });
  room.on("*", (event, { replayed, game }) => {
    const [before, scene] = [latest, sceneOf(room)];
    // Whoever lost or took a place while offline is still told.
    const isOwn =
      event.type === "seat_claimed" && [event.seat, event.player].includes(room.you ?? "");
    if (event.type === "events_lost" || game !== room.view.game || (replayed && !isOwn)) return;
    const sound = soundOf(event, scene);
    if (sound) playAndVibrate(sound);
    controlsOf(room.view).onEvent(event, scene);
    announce(narrationOf(event, scene, before));
  });
  room.on("pulse", (pulse) => {
    if (pulse.drums > 0 && !isMuted()) play("drum");
    controlsOf(room.view).onPulse(pulse);
  });
}

/** Screen readers get every sentence, in a toast or in a hidden log. @param {Narration | null} narration */
export function announce(narration) {
  if (!narration?.sentence) return;
  if (narration.shown) return (narration.shown === "room" ? tell : toast)(narration.sentence);
  const log = document.getElementById("spoken");
  log?.append(h("p", {}, narration.sentence));
  if (log && log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}
