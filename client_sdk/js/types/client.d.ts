import { Room } from "./room.js";
import type { Fields } from "./commands.js";
import type { SocketClass } from "./transport.js";
import type { SettingsMap, ViewMap } from "./protocol.js";
import type { SeatStorage } from "./seats.js";
export type ClientOptions = {
    /**
     * How long a call may take, retries included. 20,000 by default.
     */
    timeoutMs?: number;
    /**
     * The silence before a ping, and its time limit. 4,000 by default.
     */
    heartbeatMs?: number;
    /**
     * Where to keep seats for `resumeRoom`.
     */
    storage?: SeatStorage | null;
    /**
     * Their key in it. By default, it is made from the address.
     */
    storageKey?: string;
    /**
     * The class to open sockets with, if not the platform's.
     */
    WebSocket?: SocketClass;
};
export type EntryOptions = {
    /**
     * Gives up entering. It has no effect once the room is entered.
     */
    signal?: AbortSignal;
};
/** Enters rooms on one server, or on any of several that share their rooms. */
export declare class Client {
    #private;
    /**
     * @param {string | URL | readonly (string | URL)[]} url
     * @param {ClientOptions} [options]
     */
    constructor(url: string | URL | readonly (string | URL)[], options?: ClientOptions);
    /**
     * Open a room and host it. Without a `name`, you have no seat.
     * @template {keyof ViewMap} Game
     * @param {Omit<Fields<"create_room">, "game" | "settings">
     *   & { game: Game, settings?: Partial<SettingsMap[Game]> | null }} fields
     * @param {EntryOptions} [options]
     * @returns {Promise<Room<ViewMap[Game]>>}
     */
    createRoom<Game extends keyof ViewMap>(fields: Omit<Fields<"create_room">, "game" | "settings"> & {
        game: Game;
        settings?: Partial<SettingsMap[Game]> | null;
    }, { signal }?: EntryOptions): Promise<Room<ViewMap[Game]>>;
    /**
     * Take a seat. Joining again with the same `secret` or `ticket` gets the same one.
     * @param {Fields<"join_room"> & ({ code: string, name: string } | { ticket: string })} fields
     * @param {EntryOptions} [options]
     * @returns {Promise<Room>}
     */
    joinRoom(fields: Fields<"join_room"> & ({
        code: string;
        name: string;
    } | {
        ticket: string;
    }), { signal }?: EntryOptions): Promise<Room>;
    /**
     * Take a seat at the fullest public table that suits, or at a new one. It needs `--public`.
     * @param {Fields<"quick_play">} fields
     * @param {EntryOptions} [options]
     * @returns {Promise<Room>}
     */
    quickPlay(fields: Fields<"quick_play">, { signal }?: EntryOptions): Promise<Room>;
    /**
     * Follow a room by its code or a key, with the events above `after_seq` if you give it.
     * @param {Fields<"watch_room">} fields
     * @param {EntryOptions} [options]
     * @returns {Promise<Room>}
     */
    watchRoom(fields: Fields<"watch_room">, { signal }?: EntryOptions): Promise<Room>;
    /**
     * Take a seat back, with the events above `after_seq` if you give it.
     * @param {Fields<"rejoin_room">} fields
     * @param {EntryOptions} [options]
     * @returns {Promise<Room>}
     */
    rejoinRoom(fields: Fields<"rejoin_room">, { signal }?: EntryOptions): Promise<Room>;
    /**
     * Take back the latest seat kept in `storage`, in the room of this code or in any. No past event
     * is delivered. Gives null if there is no such seat, or if it is gone.
     * @param {{ code?: string | null }} [fields]
     * @param {EntryOptions} [options]
     * @returns {Promise<Room | null>}
     */
    resumeRoom({ code }?: {
        code?: string | null;
    }, options?: EntryOptions): Promise<Room | null>;
    /** Close every room of this client. Their seats are kept. */
    close(): void;
}
