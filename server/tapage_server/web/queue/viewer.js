/** The queue on the audience's page: a strip above the table, then an offer that takes the screen. */

import { clock } from "../common/clock.js";
import { h, icon } from "../common/dom.js";
import { explain } from "../common/language.js";
import { keepAwake } from "../common/wake-lock.js";
import { canRing, listenForTaps, ring } from "./alarm.js";
import { seatLink } from "./offer.js";
import { Place } from "./place.js";
import { words } from "./viewer-words.js";

/** @import { Child, Props } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */

const { t } = words;
/** How long "Leave" waits for its second press. */
const ARMED_MS = 8000;

/** @type {(label: Child, onclick: () => unknown, props: Props) => HTMLElement} */
const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/** @type {(title: Child, note: Child, ...controls: Child[]) => Child} */
const line = (title, note, ...controls) => [
  h("p", { role: "status" }, h("b", {}, title), note && h("small", {}, note)),
  controls,
];

export class QueueViewer {
  /** What the viewer has begun. @type {"naming" | "leaving" | null} */
  #begun = null;
  #disarming = 0;
  #expiry = 0;
  #isSending = false;
  /** @type {string | null} */
  #problem = null;
  /** What a full ring stands for: all that was left of the offer when it was first drawn. */
  #offerMs = 0;
  #room;
  #key;
  #redraw;
  #place;

  /**
   * @param {import("../sdk/tapage.js").Room} room
   * @param {string} key
   * @param {() => void} redraw
   */
  constructor(room, key, redraw) {
    this.#room = room;
    this.#key = key;
    this.#redraw = redraw;
    this.#place = new Place(room, key, redraw);
    listenForTaps(redraw);
    document.addEventListener("visibilitychange", redraw);
  }

  /** Ring and keep the phone awake for as long as it is called for. Each redraw calls this. */
  attend() {
    const offer = () => (this.#room.state === "closed" ? null : this.#place.offer);
    ring(() => {
      const until = offer()?.until;
      if (!until) return null;
      return t("offer.title", { seconds: Math.ceil(this.#room.msUntil(until) / 1000) });
    });
    keepAwake(() => this.#place.number !== null || offer() !== null);
    const left = this.#room.msUntil(offer()?.until ?? 0);
    this.#offerMs = left && Math.max(this.#offerMs, left);
    clearTimeout(this.#expiry);
    if (left) this.#expiry = window.setTimeout(this.#redraw, left + 1);
  }

  /** @param {Scene} scene */
  offer(scene) {
    const { offer } = this.#place;
    if (!offer) return null;
    // The offer's time runs through a pause of the game.
    const running = /** @type {Scene} */ ({ ...scene, view: { ...scene.view, paused_at: null } });
    return h(
      "div",
      // It comes under a thumb that may be voting.
      { class: "seat-offer", "data-meaning": offer.until },
      icon("🪑"),
      h("div", { role: "alert" }, h("h1", {}, t("offer")), h("p", {}, t("offer.why"))),
      clock(running, offer.until, this.#offerMs, "big-ring"),
      button(t("offer.take"), () => this.#sit(offer.token), { class: "take" }),
      this.#leaveButton(t("offer.pass")),
      this.#problemLine(),
    );
  }

  /** @param {Scene} scene */
  strip({ view }) {
    const content = this.#content(view.queue_open);
    if (!content) return null;
    const props = { class: "queue-strip", "aria-label": t("label"), "data-meaning": "queue" };
    return h("aside", props, content, this.#problemLine());
  }

  /** @param {boolean} isOpen */
  #content(isOpen) {
    const { number, seat, missedOffer, isLost, queued } = this.#place;
    if (this.#begun === "naming" && (number !== null || !isOpen)) this.#begun = null;
    if (number !== null) {
      const title = t("place", { place: number });
      const leave = this.#leaveButton(t("leave"));
      if (canRing()) return line(title, t("stay"), leave);
      // Any tap turns it on.
      const sound = button([icon("🔔"), t("sound")], () => {}, { class: "sound" });
      return line(title, null, leave, sound);
    }
    if (seat) {
      const back = button(t("return"), () => this.#sit(seat.token), { class: "to-seat" });
      return line(t("seated"), null, back);
    }
    const news = missedOffer ? t("missed") : isLost && t(isOpen ? "lost" : "closed");
    if (!isOpen) return news && line(news, null);
    if (this.#begun === "naming") return this.#form();
    const join = button(t("join"), () => this.#askName(), { class: "join" });
    return line(news || t("invite"), queued > 0 && t("waiting", { count: queued }), join);
  }

  #askName() {
    this.#begin("naming");
    /** @type {HTMLInputElement | null} */ (document.querySelector("#queued_name"))?.select();
  }

  #form() {
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const name = event.target.queued_name.value.trim();
      this.#send(() => this.#place.join(name));
    };
    const field = { required: true, autocomplete: "nickname", enterkeyhint: "go", dir: "auto" };
    return h(
      "form",
      { onsubmit },
      h("label", { for: "queued_name" }, t("name")),
      h("input", { id: "queued_name", value: this.#place.lastName, ...field }),
      h("button", { class: "send", disabled: this.#room.state !== "connected" }, t("send")),
      button(icon("✕"), () => this.#begin(null), { class: "quiet", "aria-label": t("cancel") }),
    );
  }

  /** A place can't be had back, so it takes a second press. @param {string} label */
  #leaveButton(label) {
    const isArmed = this.#begun === "leaving";
    const press = () => {
      this.#begin(isArmed ? null : "leaving");
      if (isArmed) this.#send(() => this.#place.leave());
    };
    return button(isArmed ? t("leave.sure") : label, press, {
      class: `leave ${isArmed ? "armed" : "quiet"}`,
      disabled: this.#room.state !== "connected",
    });
  }

  #problemLine() {
    return this.#problem && h("p", { class: "problem", role: "alert" }, this.#problem);
  }

  /** @param {"naming" | "leaving" | null} what */
  #begin(what) {
    this.#begun = what;
    this.#problem = null;
    clearTimeout(this.#disarming);
    if (what === "leaving") this.#disarming = window.setTimeout(() => this.#begin(null), ARMED_MS);
    this.#redraw();
  }

  /** @param {() => Promise<void>} command */
  async #send(command) {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      await command();
      this.#problem = null;
    } catch (error) {
      this.#problem = explain(error, words);
    }
    this.#isSending = false;
    this.#redraw();
  }

  /** @param {string} token */
  #sit(token) {
    location.assign(seatLink(this.#key, token));
  }
}
