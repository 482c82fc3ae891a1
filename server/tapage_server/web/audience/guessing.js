/** A viewer's guesses at the active player's card, their score, and the form that shows both. */

import { h } from "../common/dom.js";
import { guessTally, isFresh, TALLY_MS } from "../common/guess-tally.js";
import { explain, pageWords, translator } from "../common/language.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { GuessScore, GuessTally } from "../sdk/protocol.js" */

const en = {
  label: "Who is {name}?",
  send: "Guess",
  open: "Find it first! You’ll know once the card is shown.",
  sent: "Noted. {count} try left.|Noted. {count} tries left.",
  spent: "No tries left. You’ll know once the card is shown.",
  right: "You had it!",
  score: "Your score: {count}",
  "error.no_tries": "You had no tries left for that card.",
  "error.no_card": "That card is no longer in play.",
  "error.stale_step": "Too late: that card is no longer in play.",
  "error.spoilers": "Guessing is off while a spoiler link exists.",
  "error.too_many_guesses": "Too many guesses are waiting. Try after the next card.",
};
/** @type {typeof en} */
const fr = {
  label: "Qui est {name} ?",
  send: "Tenter",
  open: "Trouve en premier ! Tu sauras quand la carte sera révélée.",
  sent: "C’est noté. Encore {count} essai.|C’est noté. Encore {count} essais.",
  spent: "Plus d’essai. Tu sauras quand la carte sera révélée.",
  right: "Tu avais trouvé !",
  score: "Ton score : {count}",
  "error.no_tries": "Tu n’avais plus d’essai pour cette carte.",
  "error.no_card": "Cette carte n’est plus en jeu.",
  "error.stale_step": "Trop tard : cette carte n’est plus en jeu.",
  "error.spoilers": "Le public ne joue pas tant qu’un lien montre les cartes.",
  "error.too_many_guesses": "Trop de réponses attendent. Réessaie après la prochaine carte.",
};
const words = translator(/** @type {typeof pageWords} */ ({ en, fr }), pageWords);
const { t, say } = words;

export class Guessing {
  /** @type {GuessTally | null} */
  #tally = null;
  /** @type {GuessScore | null} */
  #own = null;
  /** Whose card the viewer began typing for, though the turn may pass meanwhile.
   * @type {{player: string, step: number} | null} */
  #draft = null;
  /** @type {{text: string, step: number} | null} */
  #problem = null;
  #room;
  #redraw;

  /**
   * @param {import("../sdk/tapage.js").Room} room
   * @param {() => void} redraw
   */
  constructor(room, redraw) {
    this.#room = room;
    this.#redraw = redraw;
    const forget = () => {
      this.#tally = this.#own = null;
      redraw();
    };
    room.on("guess_tally", (tally) => {
      this.#tally = tally;
      redraw();
      setTimeout(redraw, tally.at + TALLY_MS + 1 - room.now());
    });
    room.on("guess_score", (own) => {
      this.#own = own;
      redraw();
    });
    room.on("game_started", forget);
    room.on("game_changed", forget);
    // The server that answers next tells what it knows, which may be nothing.
    room.on("state_changed", ({ state }) => state !== "connected" && forget());
  }

  /** @type {(scene: Scene, isOpen: boolean) => Child} */
  draw(scene, isOpen) {
    const { spoilers, active } = scene.view;
    const canGuess = isOpen && !spoilers;
    if (!canGuess) this.#draft = null;
    return h(
      "section",
      { class: "guessing" },
      h("div", { class: "outcome", role: "status" }, this.#outcome(scene)),
      canGuess && active && this.#form(scene, active),
      spoilers && scene.inGame && h("p", { class: "hint" }, t("error.spoilers")),
    );
  }

  /** The tally soon gives its place back to the clues. @param {Scene} scene */
  #outcome(scene) {
    if (!this.#tally) return null;
    const fresh = isFresh(scene, this.#tally);
    const praise = fresh && this.#own?.right && `${t("right")} `;
    const own = h("p", { class: "score" }, praise, t("score", { count: this.#own?.score ?? 0 }));
    return fresh ? guessTally(scene, this.#tally, own) : own;
  }

  /** @type {(scene: Scene, active: string) => HTMLElement} */
  #form(scene, active) {
    const { step } = scene.view;
    const current = { player: active, step };
    const { player } = this.#draft ?? current;
    const online = this.#room.state === "connected";
    const left = this.#own?.tries_left[player];
    const progress = t(left === undefined ? "open" : left ? "sent" : "spent", { count: left });
    const problem = this.#problem?.step === step ? this.#problem.text : null;
    /** A name typed over the whole text is a new one. @param {{target: HTMLInputElement}} event */
    const onbeforeinput = ({ target: { selectionStart, selectionEnd, value } }) => {
      if (selectionStart === 0 && selectionEnd === value.length) this.#draft = null;
    };
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => {
      this.#draft = target.value ? (this.#draft ?? current) : null;
      this.#problem = null;
      this.#redraw();
    };
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#send(event.target.guessed, this.#draft ?? current);
    };
    const field = { id: "guessed", maxlength: 80, autocomplete: "off", dir: "auto" };
    return h(
      "form",
      { onsubmit },
      h("label", { for: "guessed" }, say("label", { name: scene.name(player) })),
      h("input", { ...field, onbeforeinput, oninput }),
      h("button", { disabled: !online || left === 0 }, t("send")),
      h("p", { class: "hint", role: "status" }, online ? (problem ?? progress) : t("reconnecting")),
    );
  }

  /** @type {(input: HTMLInputElement, card: {player: string, step: number}) => Promise<void>} */
  async #send(input, card) {
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    this.#draft = null;
    try {
      await this.#room.audienceGuess({ text, ...card });
    } catch (error) {
      this.#problem = { text: explain(error, words), step: this.#room.view.step };
      const isFinal = ["stale_step", "not_allowed"].includes(Object(error).code);
      if (!isFinal && !input.value) [input.value, this.#draft] = [text, card];
    }
    this.#redraw();
  }
}
