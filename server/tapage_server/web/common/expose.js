/** `window.tapage`: all that code outside a page's bundle can reach of it. */

/**
 * Another package's board gets the kit from there, and the browser tests what they drive.
 * @param {object} names
 */
export function expose(names) {
  Object.assign(window, { tapage: { .../** @type {any} */ (window).tapage, ...names } });
}
