import type { TapageError } from "./errors.js";
import type { State } from "./notices.js";
import type { RoomView } from "./protocol.js";
import type { Room } from "./room.js";
export type RoomSnapshot<V extends RoomView> = {
    /**
     * Null until it is entered.
     */
    room: Room<V> | null;
    /**
     * The latest view, which stays once the room is closed.
     */
    view: V | null;
    /**
     * `idle` if there is no room to enter.
     */
    state: State | "idle" | "connecting";
    /**
     * Why entering failed, or why the room was closed.
     */
    error: TapageError | Error | null;
};
/**
 * Making one has no effect, so a render may make it and throw it away.
 * @template {RoomView} V
 */
export declare class RoomStore<V extends RoomView> {
    #private;
    /** @param {((signal: AbortSignal) => Promise<Room<V> | null>) | Room<V> | null} [source] */
    constructor(source?: ((signal: AbortSignal) => Promise<Room<V> | null>) | Room<V> | null);
    /** @type {() => RoomSnapshot<V>} */
    getSnapshot: () => RoomSnapshot<V>;
    /** @type {(listener: () => void) => () => void} */
    subscribe: (listener: () => void) => () => void;
    /** Enter or follow the room. Returns the function that undoes it. */
    open(): () => void;
}
