/** A viewer's offer of a seat, as it goes from the audience's page to the play page and back. */

import { here, QUEUE_LINK } from "../common/address.js";
import { language } from "../common/language.js";
import { recall, remember } from "../common/preferences.js";

/**
 * @typedef {object} Offer
 * @property {string} token
 * @property {number} until
 * @property {string | null} [player] The seat's id, once it has been taken.
 */

/** The browser keeps it, for its other tabs and for one that was closed. @type {(key: string) => Offer | null} */
export const keptOffer = (key) => JSON.parse(recall(`offer:${key}`) ?? "null");

/** @type {(key: string, offer: Offer | null) => void} */
export const keepOffer = (key, offer) => remember(`offer:${key}`, JSON.stringify(offer));

/** A language that the address asked for goes along. @param {string} page */
const addressOf = (page) => here(`${page}?lang=${language}`).href;

/** It carries the audience's key, as the way back. @type {(key: string, token: string) => string} */
export const seatLink = (key, token) => `${addressOf("")}#${QUEUE_LINK}${token}/${key}`;

/** @param {string} path */
export function readSeatLink(path) {
  const [token, key = ""] = path.slice(QUEUE_LINK.length).split("/");
  return { token, key };
}

/** @param {string} key */
export const audienceLink = (key) => `${addressOf("audience")}#${new URLSearchParams({ key })}`;
