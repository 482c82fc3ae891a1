export type SeatStorage = {
    getItem: (key: string) => string | null | undefined;
    setItem: (key: string, value: string) => void;
};
export type Seat = {
    code: string;
    name?: string;
    secret?: string;
    token?: string;
};
/** Errors of the storage are ignored: the room works, and the seat isn't kept for a reload. */
export declare class SeatStore {
    #private;
    /**
     * @param {SeatStorage | null | undefined} storage
     * @param {string} key
     */
    constructor(storage: SeatStorage | null | undefined, key: string);
    /**
     * The token of the latest seat, in this room or in any.
     * @param {string | null} [code]
     */
    token(code?: string | null): string | undefined;
    /**
     * The code that the room of this token last had. Empty for a seat from the viewers' queue.
     * @param {unknown} token
     */
    code(token: unknown): string | undefined;
    /**
     * The secret to join with. It is kept first, so a reload before the welcome loses nothing.
     * `seated` tells whether it has already been given a seat.
     * @param {unknown} code
     * @param {unknown} name
     */
    secret(code: unknown, name: unknown): {
        secret: string;
        seated: boolean;
    };
    /**
     * @param {string} token
     * @param {string | null} code
     * @param {unknown} secret The one it was asked with, if any.
     */
    keep(token: string, code: string | null, secret: unknown): void;
    /** @param {string} token */
    forget(token: string): void;
}
