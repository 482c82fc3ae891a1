/** The chat's commands and withdrawals that wait to be passed on, in batches that the server takes. */

import { withoutEmotes } from "./irc.js";

/** @import { ChatMessage, Withdrawal } from "../sdk/protocol.js" */
/** @import { Line } from "./irc.js" */
/** @typedef {{message?: ChatMessage, withdrawal?: Withdrawal}} Item */

const MOST_WAITING = 10_000;
const MOST_IN_BATCH = 200;
const MOST_SHARED = 5000;
/** In code points. A full batch then fits in a frame. */
const LONGEST_LINE = 160;
/** A reply starts with a name. Only the server knows the words. */
const COMMAND = /^\s*(?:@\S+\s+)*!/;

export class Backlog {
  /** @type {(Item & {step: number})[]} */
  #waiting = [];
  /** In a shared chat, each copy of a message has its own id. @type {Map<string, string>} */
  #sourceIds = new Map();

  get isEmpty() {
    return this.#waiting.length === 0;
  }

  /**
   * Keep a line, if it matters to the count.
   * @param {Line} line
   * @param {number} step The room's, which keeps a late line off the next proposal or card.
   */
  add(line, step) {
    const item = this.#itemIn(line);
    if (item && this.#waiting.push({ ...item, step }) > MOST_WAITING) this.#waiting.shift();
  }

  /** The oldest items, as the fields of `relay_chat`. */
  takeBatch() {
    const step = this.#waiting[0]?.step;
    const end = this.#waiting.findIndex((item, i) => item.step !== step || i === MOST_IN_BATCH);
    const items = this.#waiting.splice(0, end < 0 ? Infinity : end);
    return {
      messages: items.flatMap(({ message }) => message ?? []),
      withdrawn: items.flatMap(({ withdrawal }) => withdrawal ?? []),
      step,
    };
  }

  /** @type {(line: Line) => Item | null} */
  #itemIn(line) {
    const { command, sender, tags, params } = line;
    const sentAt = tags.get("tmi-sent-ts") ?? "";
    const at = /^\d{1,15}$/.test(sentAt) ? Number(sentAt) : undefined;
    if (command === "CLEARCHAT") return { withdrawal: { viewer: params[1]?.toLowerCase(), at } };
    const deleted = command === "CLEARMSG" && tags.get("target-msg-id");
    if (deleted) {
      const id = this.#sourceIds.get(deleted) ?? deleted;
      return { withdrawal: { viewer: tags.get("login")?.toLowerCase(), id } };
    }
    if (command !== "PRIVMSG" || !sender) return null;
    const text = [...withoutEmotes(line)].slice(0, LONGEST_LINE).join("");
    if (!COMMAND.test(text)) return null;
    return { message: { viewer: sender.toLowerCase(), text, id: this.#idOf(tags), at } };
  }

  /** @param {Line["tags"]} tags */
  #idOf(tags) {
    const [id, source] = [tags.get("id"), tags.get("source-id")];
    if (id && source && this.#sourceIds.set(id, source).size > MOST_SHARED) {
      const [oldest] = this.#sourceIds.keys();
      this.#sourceIds.delete(oldest);
    }
    return source || id || undefined;
  }
}
