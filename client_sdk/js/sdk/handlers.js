// Calls each handler with its messages, in order, without letting one hold up another.

import { TapageError } from "./errors.js";
import { checkTopic, matches } from "./topics.js";

/** @import { Delivery, Origin } from "./notices.js" */
/** @typedef {(message: any, origin: Origin) => unknown} Handler */

/** One handler, with all its topics, so that order holds across them. */
class HandlerQueue {
  /** @type {Set<{ topic: string }>} One for each call of `on`, for its `off` to delete. */
  subscriptions = new Set();
  /** @type {Delivery[]} */
  #backlog = [];
  #busy = false;

  /** @param {Handler} handler */
  constructor(handler) {
    this.handler = handler;
  }

  /** @param {Delivery} delivery */
  offer(delivery) {
    if (!this.#wants(delivery)) return;
    if (this.#busy) this.#backlog.push(delivery);
    else this.#drain(delivery);
  }

  /** @param {Delivery} delivery */
  #wants(delivery) {
    for (const { topic } of this.subscriptions) {
      if (matches(topic, delivery)) return true;
    }
    return false;
  }

  /**
   * Handle this one and the backlog, as far as the first promise.
   * @param {Delivery | undefined} next
   */
  #drain(next) {
    const { handler } = this;
    this.#busy = true;
    for (; next; next = this.#backlog.shift()) {
      const { message, origin } = next;
      try {
        const result = this.#wants(next) && handler(message, origin);
        if (result instanceof Promise) return void this.#drainAfter(result, message.type);
      } catch (error) {
        report(message.type, error);
      }
    }
    this.#busy = false;
  }

  /**
   * @param {Promise<unknown>} result
   * @param {string} topic
   */
  async #drainAfter(result, topic) {
    try {
      await result;
    } catch (error) {
      report(topic, error);
    }
    this.#drain(this.#backlog.shift());
  }
}

/**
 * @param {string} topic
 * @param {unknown} error
 */
function report(topic, error) {
  // A handler that was still running when its room closed isn't at fault.
  const closed = error instanceof TapageError && error.code === "closed";
  if (!closed) console.error("tapage: a handler of %s threw", topic, error);
}

/** A plain handler runs at once. An async one is given one message at a time. */
export class Handlers {
  /** @type {HandlerQueue[]} Replaced, never changed, since a handler may call `on` or `off`. */
  #queues = [];

  /**
   * Returns the function that undoes it.
   * @param {string} topic
   * @param {Handler} handler
   * @param {string | undefined} game The room's, once it is known.
   */
  add(topic, handler, game) {
    if (typeof topic !== "string" || typeof handler !== "function") {
      throw new TypeError("Give the name of an event, then a function.");
    }
    checkTopic(topic, game);
    const known = this.#queues.find((one) => one.handler === handler);
    const queue = known ?? new HandlerQueue(handler);
    const subscription = { topic };
    queue.subscriptions.add(subscription);
    if (!known) this.#queues = [...this.#queues, queue];
    return () => {
      const { subscriptions } = queue;
      if (subscriptions.delete(subscription) && !subscriptions.size) {
        this.#queues = this.#queues.filter((one) => one !== queue);
      }
    };
  }

  /** @param {Delivery} delivery */
  dispatch(delivery) {
    for (const queue of this.#queues) queue.offer(delivery);
  }
}
