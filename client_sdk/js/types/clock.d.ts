/** Local times come from a monotonic clock, so the device's date doesn't matter. */
export declare class ServerClock {
    #private;
    /** When it will want another round trip. */
    trustedUntil: number;
    /**
     * @param {number} serverNow
     * @param {number} sentAt
     * @param {number} now
     */
    observe(serverNow: number, sentAt: number, now: number): void;
    /**
     * An update that comes on time confirms the estimate, and one that comes early refutes it. A
     * late one says nothing: it may have been held up.
     * @param {number} happenedAt
     * @param {number} now
     */
    check(happenedAt: number, now: number): void;
    /** @param {number} now */
    read(now: number): number;
}
