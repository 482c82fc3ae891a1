import { Heartbeat } from "./heartbeat.js";
import { Outbox } from "./outbox.js";
import { Replica } from "./replica.js";
import type { Delivery, State } from "./notices.js";
import type { Outcome, Pending } from "./outbox.js";
import type { TapageError } from "./errors.js";
import type { Farewell } from "./protocol.js";
import type { Command } from "./codec.js";
/** @import { Delivery, NoticeMap, State } from "./notices.js" */
/** @import { Outcome, Pending } from "./outbox.js" */
/** @import { TapageError } from "./errors.js" */
/** @import { Ack, Farewell, FrameMap, Welcome } from "./protocol.js" */
/** @import { Command } from "./codec.js" */
export declare const NORMAL = 1000;
export declare const ABNORMAL = 1006;
export declare const TOO_BIG = 1009;
/** Methods that return deliveries return those that handlers must be given, in order. */
export declare class Session {
    #private;
    entry: Command;
    heartbeat: Heartbeat;
    replica: Replica;
    /** @type {State} */
    state: State;
    /** @type {number | null} */
    closeCode: number | null;
    /** @type {string | null} */
    closeReason: string | null;
    /** @type {Farewell | null} */
    farewell: Farewell | null;
    /** @type {string | null} */
    you: string | null;
    /** @type {string | null} */
    token: string | null;
    /** Whether the token is now of no use, which a closed room's may still be. */
    seatLost: boolean;
    acks: number;
    watchers: number;
    outbox: Outbox;
    /**
     * @param {Command} entry
     * @param {number} heartbeatMs
     */
    constructor(entry: Command, heartbeatMs: number);
    /** When there will next be something to do, if nothing happens first. */
    get dueAt(): number;
    /**
     * The first frame of a socket.
     * @param {number} now
     */
    entryFrame(now: number): string;
    /**
     * Queue a command, with the `id` and the `step` that it lacks.
     * @param {Command} fields
     * @param {(outcome: Outcome) => void} settle
     * @returns {Pending}
     */
    submit(fields: Command, settle: (outcome: Outcome) => void): Pending;
    /** @param {number} now */
    outgoing(now: number): string[];
    /**
     * Throws a `TapageError` if the entry is refused, and another error if the socket is unusable.
     * @param {unknown} data
     * @param {number} now
     * @returns {Delivery[]}
     */
    receive(data: unknown, now: number): Delivery[];
    /**
     * @param {number} closeCode
     * @param {number} now
     * @param {string} [reason] The server's.
     */
    socketLost(closeCode: number, now: number, reason?: string): Delivery[];
    /**
     * Close for good, unless the refusal is temporary.
     * @param {TapageError} refusal
     * @param {number} now
     */
    rejoinRefused({ code, message, retryAfterMs, farewell }: TapageError, now: number): Delivery[];
    /**
     * @param {number | null} code
     * @param {number} now
     * @param {string} [reason]
     */
    close(code: number | null, now: number, reason?: string): Delivery[];
    closedError(): TapageError;
}
