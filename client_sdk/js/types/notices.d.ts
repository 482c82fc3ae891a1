import type { EventMap, FrameMap, PushedFrameName } from "./protocol.js";
export type State = "connected" | "reconnecting" | "closed";
export type EventsLost = {
    type: "events_lost";
    reason: "not_recovered" | "sequence_broken" | "overflow";
};
export type SdkNotices = {
    /**
     * The view was replaced.
     */
    view_changed: {
        type: "view_changed";
        seq: number;
    };
    /**
     * The room's state changed.
     */
    state_changed: {
        type: "state_changed";
        state: State;
    };
    /**
     * Some events are missing.
     */
    events_lost: EventsLost;
};
export type NoticeMap = Pick<FrameMap, PushedFrameName> & SdkNotices;
export type RoomEvent = EventMap[keyof EventMap] | EventsLost;
export type Topics = {
    [One in EventMap[keyof EventMap] as Exclude<One["type"], keyof NoticeMap>]: One;
} & NoticeMap & {
    "*": RoomEvent;
};
export type Origin = {
    /**
     * The update that held it, or the latest one.
     */
    seq: number;
    /**
     * When it happened, on the server's clock.
     */
    at: number;
    /**
     * Whether it happened while you were away.
     */
    replayed: boolean;
    /**
     * What the room was playing then, or null if a replay doesn't tell.
     */
    game: string | null;
};
export type Delivery = {
    message: Topics[keyof Topics];
    origin: Origin;
    /**
     * Whether `"*"` and iterators get it too.
     */
    isEvent: boolean;
};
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
export declare function event(message: RoomEvent, origin: Origin): Delivery;
/**
 * @param {NoticeMap[keyof NoticeMap]} message
 * @param {Origin} origin
 * @returns {Delivery}
 */
export declare function notice(message: NoticeMap[keyof NoticeMap], origin: Origin): Delivery;
/**
 * @param {EventsLost["reason"]} reason
 * @returns {EventsLost}
 */
export declare function eventsLost(reason: EventsLost["reason"]): EventsLost;
