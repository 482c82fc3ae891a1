import { ServerClock } from "./clock.js";
import type { FrameMap } from "./protocol.js";
/** @import { FrameMap } from "./protocol.js" */
export declare const HEARTBEAT_MS = 4000;
/** The longest that a socket gets to answer a ping after the device wakes. */
export declare const PROBE_MS = 1500;
/**
 * One socket's, from its welcome on. It pings when nothing has proved the link for an interval, or
 * when the clock is in doubt. Any frame proves the link, but while a command awaits its reply only
 * a reply does, since the link may be dead one way.
 *
 * Only an unanswered ping ends a socket. Silence alone can't: a hidden tab's timers may run once
 * a minute, and nothing is asked in between.
 */
export declare class Heartbeat {
    #private;
    clock: ServerClock;
    /**
     * @param {number} intervalMs
     * @param {number} enteredAt When the entry was sent.
     */
    constructor(intervalMs: number, enteredAt: number);
    get dueAt(): number;
    /** @param {string | null} id A command's. */
    sent(id: string | null): void;
    /**
     * @param {FrameMap[keyof FrameMap] | null} frame Null if it can't be read.
     * @param {number} now
     */
    heard(frame: FrameMap[keyof FrameMap] | null, now: number): void;
    /** Ask at once, and wait less than usual. */
    probe(): void;
    /**
     * The ping to send now, if any.
     * @param {number} now
     */
    takePing(now: number): {
        type: string;
        id: string;
    } | null;
    /** @param {number} now */
    givesUp(now: number): boolean;
}
