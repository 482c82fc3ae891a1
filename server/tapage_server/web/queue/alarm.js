/** Calling a viewer who is looking at the stream: a sound, a vibration and the tab's title. */

import { play, unlockSound } from "../common/sound.js";

const RING_EVERY_SECONDS = 5;
const VIBRATION = [200, 100, 200];

const pageTitle = document.title;
let ticking = 0;
let isAudible = false;

/** A browser makes no sound before a first tap, which a reload forgets. */
export const canRing = () => isAudible;

/** @param {() => void} onChange */
export function listenForTaps(onChange) {
  addEventListener("click", () => {
    unlockSound();
    if (isAudible) return;
    isAudible = true;
    onChange();
  });
}

/** Ring until `titleNow` gives null. @param {() => string | null} titleNow */
export function ring(titleNow) {
  let seconds = 0;
  function tick() {
    const title = titleNow();
    document.title = title ?? pageTitle;
    if (title === null) {
      clearInterval(ticking);
      ticking = 0;
    } else if (seconds++ % RING_EVERY_SECONDS === 0 && isAudible) {
      play("win");
      navigator.vibrate?.(VIBRATION);
    }
  }
  if (ticking && titleNow() !== null) return;
  ticking ||= window.setInterval(tick, 1000);
  tick();
}
