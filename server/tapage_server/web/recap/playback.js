/** A position in a finished game, which moves with time while it plays. */

/** @import { Step } from "../kit/hooks.js" */

const TICK_MS = 50;
/** A pause of the game itself is cut to this length. */
const LONGEST_PAUSE_MS = 2000;

export class Playback {
  index = 0;
  speed = 1;
  #timer = 0;
  /** The game's time at one instant of the page's. */
  #anchor = { gameTime: 0, pageTime: 0 };
  #redraw;

  /**
   * @param {Step[]} steps
   * @param {() => void} redraw
   */
  constructor(steps, redraw) {
    this.steps = steps;
    this.last = steps.length - 1;
    this.#redraw = redraw;
    this.#setTime(steps[0].at);
  }

  get playing() {
    return this.#timer !== 0;
  }

  get view() {
    return this.steps[this.index].view;
  }

  /** The server's clock, as it was at this point of the game. */
  now = () => {
    const { gameTime, pageTime } = this.#anchor;
    const elapsed = this.playing ? (performance.now() - pageTime) * this.speed : 0;
    return Math.min(gameTime + elapsed, this.steps[this.last].at);
  };

  /** From the end, it starts again. */
  play() {
    this.pause();
    if (this.index === this.last) this.seek(0);
    this.#setTime(this.now());
    this.#timer = window.setInterval(() => this.#tick(), TICK_MS);
  }

  pause() {
    this.#setTime(this.now());
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} index */
  seek(index) {
    this.index = Math.min(index, this.last);
    this.#setTime(this.steps[this.index].at);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#setTime(this.now());
    this.speed = speed;
  }

  /** @param {number} gameTime */
  #setTime(gameTime) {
    this.#anchor = { gameTime, pageTime: performance.now() };
  }

  #shownSecond = 0;

  #tick() {
    const before = this.index;
    if (this.view.paused_by && this.now() > this.steps[before].at + LONGEST_PAUSE_MS)
      this.seek(before + 1);
    while (this.index < this.last && this.steps[this.index + 1].at <= this.now()) this.index++;
    if (this.index === this.last) this.pause();
    const second = Math.floor((this.now() - this.steps[0].at) / 1000);
    if (this.index === before && second === this.#shownSecond && this.playing) return;
    this.#shownSecond = second;
    this.#redraw();
  }
}
