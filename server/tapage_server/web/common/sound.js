/** Sounds, synthesised on the spot. */

import { gameOf } from "./games.js";

/** @typedef {[from: number, to: number, seconds: number, wave: OscillatorType, delay?: number]} Tone */

/** @type {(notes: number[], step: number) => Tone[]} */
const tune = (notes, step) =>
  notes.map((hz, index) => [hz, hz, step * 2, "triangle", index * step]);

/** @typedef {{tones: Tone[], vibration?: number | number[]}} Recipe */

/** @satisfies {Record<string, Recipe>} */
const SOUNDS = {
  card: { tones: [[700, 200, 0.09, "triangle"]] },
  pop: { tones: [[400, 900, 0.08, "sine"]] },
  drum: { tones: [[220, 70, 0.1, "sine"]], vibration: 10 },
  alarm: { tones: [[300, 900, 0.35, "sawtooth"]], vibration: [80, 60, 80] },
  bad: {
    tones: [
      [220, 200, 0.18, "sawtooth"],
      [165, 110, 0.4, "sawtooth", 0.18],
    ],
    vibration: 200,
  },
  good: { tones: tune([523, 659, 784], 0.08) },
  token: { tones: tune([1319, 1760], 0.07) },
  turn: { tones: tune([587, 880], 0.1), vibration: [40, 60, 40] },
  win: { tones: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.12), vibration: 300 },
};

/** @typedef {keyof typeof SOUNDS | Recipe} Sound One of ours by name, or a game's own. */

/** @type {(sound: Sound) => Recipe | undefined} */
export const recipeOf = (sound) => (typeof sound === "string" ? SOUNDS[sound] : sound);

/** @type {AudioContext | null} */
let audio = null;

/** Browsers allow sound only after a touch or a key, so call this from one. */
export function unlockSound() {
  audio ??= window.AudioContext ? new AudioContext() : null;
  audio?.resume().catch(() => {});
}

/** @param {Sound} sound */
export function play(sound) {
  if (audio?.state !== "running") return;
  for (const [from, to, seconds, type, delay = 0] of recipeOf(sound)?.tones ?? []) {
    const start = audio.currentTime + delay;
    const oscillator = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    oscillator.frequency
      .setValueAtTime(from, start)
      .exponentialRampToValueAtTime(to, start + seconds);
    const loudness = type === "sine" ? 0.6 : type === "triangle" ? 0.3 : 0.08;
    volume.gain
      .setValueAtTime(loudness, start)
      .exponentialRampToValueAtTime(0.001, start + seconds);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds);
  }
}

/** @type {Record<string, Sound>} */
const ROOM_SOUNDS = { player_joined: "pop", tokens_moved: "token", game_ended: "win" };

/** @type {import("../kit/hooks.js").Board["soundOf"]} */
export const soundOf = (event, scene) =>
  gameOf(scene.view).board.soundOf(event, scene) ?? ROOM_SOUNDS[event.type];
