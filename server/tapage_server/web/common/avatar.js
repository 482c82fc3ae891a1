/** `<player-avatar src>`: it shows the emoji that it holds until its picture has loaded. */

import { here } from "./address.js";
import { h } from "./dom.js";
import { retry } from "./retry.js";

/** @returns {Promise<string[]>} */
async function fetchHosts() {
  try {
    return await (await fetch(here("avatar-hosts.json"))).json();
  } catch (cause) {
    throw Object.assign(new Error("No list of hosts.", { cause }), { code: "connection_failed" });
  }
}

/** The hosts that the operator allows, once some player has an avatar. @type {Promise<string[] | null>} */
let allowedHosts;
/** The pictures that didn't load, which aren't asked for again. @type {Set<string>} */
const failed = new Set();

/** @param {string} address */
async function isAllowed(address) {
  try {
    const { protocol, host, hostname, port } = new URL(address);
    const withPort = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
    allowedHosts ??= retry(fetchHosts);
    const listed = (await allowedHosts)?.some((one) => one === host || one === withPort);
    return /^https?:$/.test(protocol) && listed;
  } catch {
    return false;
  }
}

class PlayerAvatar extends HTMLElement {
  async connectedCallback() {
    const src = this.getAttribute("src") ?? "";
    if (this.firstElementChild || failed.has(src) || !(await isAllowed(src))) return;
    const picture = h("img", { alt: "", referrerpolicy: "no-referrer" });
    picture.onload = () => this.replaceChildren(picture);
    picture.onerror = () => failed.add(src);
    // The name may have been masked while the list of hosts was on its way.
    if (this.isConnected) picture.src = src;
  }
}

customElements.define("player-avatar", PlayerAvatar);
