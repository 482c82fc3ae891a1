// What handlers are given: the server's events, and the SDK's own notices.

/** @import { EventMap, FrameMap, PushedFrameName } from "./protocol.js" */

/** @typedef {"connected" | "reconnecting" | "closed"} State */

/**
 * Some events are missing at this point. The view is current all the same.
 * @typedef {object} EventsLost
 * @property {"events_lost"} type
 * @property {"not_recovered" | "sequence_broken" | "overflow"} reason
 */

/**
 * @typedef {object} SdkNotices
 * @property {{ type: "view_changed", seq: number }} view_changed The view was replaced.
 * @property {{ type: "state_changed", state: State }} state_changed The room's state changed.
 * @property {EventsLost} events_lost Some events are missing.
 */

/** @typedef {Pick<FrameMap, PushedFrameName> & SdkNotices} NoticeMap */
/** @typedef {EventMap[keyof EventMap] | EventsLost} RoomEvent */
/**
 * Two games may have events of one name, so these go by their `type` and not by their key.
 * @typedef {{ [One in EventMap[keyof EventMap] as Exclude<One["type"], keyof NoticeMap>]: One }
 *   & NoticeMap & { "*": RoomEvent }} Topics
 */

/**
 * Where a message comes from.
 * @typedef {object} Origin
 * @property {number} seq The update that held it, or the latest one.
 * @property {number} at When it happened, on the server's clock.
 * @property {boolean} replayed Whether it happened while you were away.
 * @property {string | null} game What the room was playing then, or null if a replay doesn't tell.
 */

/**
 * @typedef {object} Delivery
 * @property {Topics[keyof Topics]} message
 * @property {Origin} origin
 * @property {boolean} isEvent Whether `"*"` and iterators get it too.
 */

/**
 * @param {RoomEvent} message
 * @param {Origin} origin
 * @returns {Delivery}
 */
export function event(message, origin) {
  return { message, origin: Object.freeze(origin), isEvent: true };
}

/**
 * @param {NoticeMap[keyof NoticeMap]} message
 * @param {Origin} origin
 * @returns {Delivery}
 */
export function notice(message, origin) {
  return { message, origin: Object.freeze(origin), isEvent: false };
}

/**
 * @param {EventsLost["reason"]} reason
 * @returns {EventsLost}
 */
export function eventsLost(reason) {
  return { type: "events_lost", reason };
}
