/**
 * Whether a handler of this topic gets a delivery. A game's event may be named like a notice, and
 * is never taken for it.
 * @param {string} topic
 * @param {import("./notices.js").Delivery} delivery
 */
export declare function matches(topic: string, { message, isEvent }: import("./notices.js").Delivery): boolean;
/**
 * An unknown name is only warned of, since a newer server may send it. In another package's game,
 * whose events aren't listed here, it is expected.
 * @param {string} topic
 * @param {string | undefined} game
 */
export declare function checkTopic(topic: string, game: string | undefined): void;
