// The seats kept in the caller's storage, so that a page gets its own back after a reload.

import { randomHex } from "./random.js";

/**
 * `sessionStorage`, `localStorage`, or anything with these two synchronous methods.
 * @typedef {object} SeatStorage
 * @property {(key: string) => string | null | undefined} getItem
 * @property {(key: string, value: string) => void} setItem
 */

/**
 * A seat has a `secret` from the moment it is asked for, and a `token` once it is given.
 * @typedef {{ code: string, name?: string, secret?: string, token?: string }} Seat
 */

const KEPT = 16;

/** @param {unknown} code */
const normal = (code) =>
  String(code ?? "")
    .replace(/[\s-]/g, "")
    .toUpperCase();

/** Errors of the storage are ignored: the room works, and the seat isn't kept for a reload. */
export class SeatStore {
  #storage;
  #key;

  /**
   * @param {SeatStorage | null | undefined} storage
   * @param {string} key
   */
  constructor(storage, key) {
    this.#storage = storage;
    this.#key = key;
  }

  /**
   * The token of the latest seat, in this room or in any.
   * @param {string | null} [code]
   */
  token(code) {
    return this.#read().find((seat) => seat.token && (!code || seat.code === normal(code)))?.token;
  }

  /**
   * The code that the room of this token last had. Empty for a seat from the viewers' queue.
   * @param {unknown} token
   */
  code(token) {
    return token ? this.#read().find((seat) => seat.token === token)?.code : undefined;
  }

  /**
   * The secret to join with. It is kept first, so a reload before the welcome loses nothing.
   * `seated` tells whether it has already been given a seat.
   * @param {unknown} code
   * @param {unknown} name
   */
  secret(code, name) {
    const wanted = { code: normal(code), name: String(name) };
    const seats = this.#read();
    const kept = seats.find((seat) => seat.code === wanted.code && seat.name === wanted.name);
    if (kept?.secret) return { secret: kept.secret, seated: !!kept.token };
    const secret = randomHex(16);
    // Only the latest attempt is kept, or mistyped codes would push the real seats out.
    this.#write([{ ...wanted, secret }, ...seats.filter((seat) => seat.token)]);
    return { secret, seated: false };
  }

  /**
   * @param {string} token
   * @param {string | null} code
   * @param {unknown} secret The one it was asked with, if any.
   */
  keep(token, code, secret) {
    /** @param {Seat} seat */
    const same = (seat) => seat.token === token || (!!secret && seat.secret === secret);
    const seats = this.#read();
    const seat = { ...seats.find(same), token, code: normal(code) };
    this.#write([seat, ...seats.filter((other) => !same(other))]);
  }

  /** @param {string} token */
  forget(token) {
    this.#write(this.#read().filter((seat) => seat.token !== token));
  }

  /** @returns {Seat[]} The latest first. */
  #read() {
    try {
      const seats = JSON.parse(this.#storage?.getItem(this.#key) ?? "[]");
      return seats.filter((/** @type {Seat | null} */ seat) => typeof seat?.code === "string");
    } catch {
      return [];
    }
  }

  /** @param {Seat[]} seats */
  #write(seats) {
    try {
      this.#storage?.setItem(this.#key, JSON.stringify(seats.slice(0, KEPT)));
    } catch {
      // The room works all the same.
    }
  }
}
