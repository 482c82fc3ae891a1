import type { Delivery } from "./notices.js";
import type { Update, View, Welcome } from "./protocol.js";
/** Each event is returned once and in order, or an `events_lost` stands in its place. */
export declare class Replica {
    #private;
    /** Where to resume from, if there is a history to continue. */
    afterSeq: number | undefined;
    seq: number;
    /** @type {string | null} The game of the latest event. */
    game: string | null;
    /** @param {number | undefined} afterSeq */
    constructor(afterSeq: number | undefined);
    get view(): View | null;
    get step(): number | undefined;
    /** The room may have been rolled back, so our `seq` may now name a different update. */
    forgetPosition(): void;
    /**
     * @param {Welcome} welcome
     * @returns {Delivery[]}
     */
    restart(welcome: Welcome): Delivery[];
    /**
     * Throws if an update is missing, since this socket can't then be followed any further.
     * @param {Update} frame
     * @returns {Delivery[]}
     */
    advance(frame: Update): Delivery[];
}
