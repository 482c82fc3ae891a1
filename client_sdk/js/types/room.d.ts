import { CommandMethods } from "./commands.js";
import type { RoomCommand } from "./commands.js";
import type { Connection } from "./connection.js";
import type { Origin, RoomEvent, State, Topics } from "./notices.js";
import type { Ack, RoomView, ViewMap } from "./protocol.js";
/** @import { RoomCommand } from "./commands.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Delivery, Origin, RoomEvent, State, Topics } from "./notices.js" */
/** @import { Ack, RoomView, ViewMap } from "./protocol.js" */
/**
 * A seat or a spectator's place, with its own connection. `Client` makes these.
 * @template {RoomView} [V=ViewMap[keyof ViewMap]]
 */
export declare class Room<V extends RoomView = ViewMap[keyof ViewMap]> extends CommandMethods {
    #private;
    /** @param {Connection} connection */
    constructor(connection: Connection);
    /**
     * All that you may see of the room, now. It is frozen, and each change makes a new one.
     * @returns {V}
     */
    get view(): V;
    /**
     * Whether the room plays this game now. In TypeScript, it narrows the view and the methods.
     * @template {keyof ViewMap & V["game"]} Game
     * @param {Game} game
     * @returns {this is Room<ViewMap[Game]>}
     */
    plays<Game extends keyof ViewMap & V["game"]>(game: Game): this is Room<ViewMap[Game]>;
    /** Your player id, or null for a spectator. */
    get you(): string | null;
    /** The secret that `rejoinRoom` takes, or null for a spectator. */
    get token(): string | null;
    /**
     * The code to join with, or null if you watch by key.
     * @returns {string | null}
     */
    get code(): string | null;
    /** The number of the last update that `view` includes. */
    get seq(): number;
    /**
     * `connected`, `reconnecting`, or `closed` for good.
     * @returns {State}
     */
    get state(): State;
    /** 1000 if you closed or left, or the server's code. Null if open, or if a rejoin was refused. */
    get closeCode(): number | null;
    /** Once the room is closed, a sentence that says why. */
    get closeReason(): string | null;
    /** If a rejoin was refused, what became of the seat, as far as the server knows. */
    get farewell(): import("./protocol.js").Farewell | null;
    /**
     * The current view. It needs no `this`.
     * @type {() => V}
     */
    getSnapshot: () => V;
    /**
     * Call a listener with the view, now and after each change. It needs no `this`, and returns the
     * function that undoes it.
     * @type {(listener: (view: V) => void) => () => void}
     */
    subscribe: (listener: (view: V) => void) => () => void;
    /** The server's clock, in milliseconds since the epoch. */
    now(): number;
    /**
     * The time left before an instant of the server's, or 0 if it has passed.
     * @param {number} instant
     */
    msUntil(instant: number): number;
    /**
     * Send any command. It gives the `ack`, or rejects with a `TapageError`.
     * @param {RoomCommand} command
     * @returns {Promise<Ack>}
     */
    send(command: RoomCommand): Promise<Ack>;
    /**
     * Call a plain or async handler with each event or notice of this name, or every event for `"*"`.
     * Returns the function that undoes it.
     * @template {keyof Topics} Name
     * @param {Name} name
     * @param {(event: Topics[Name], origin: Origin) => unknown} handler
     * @returns {() => void}
     */
    on<Name extends keyof Topics>(name: Name, handler: (event: Topics[Name], origin: Origin) => unknown): () => void;
    /** The events from the first that no iterator has yielded, until the room closes. */
    events(): AsyncIterableIterator<RoomEvent>;
    /**
     * What a handler gets as its second argument, for an event that came from `events()`.
     * @param {RoomEvent} event
     * @returns {Origin | undefined}
     */
    originOf(event: RoomEvent): Origin | undefined;
    /**
     * The first view, from the current one on, of which `predicate` is true.
     * @param {(view: V) => unknown} predicate
     * @param {{ signal?: AbortSignal }} [options]
     * @returns {Promise<V>}
     */
    waitFor(predicate: (view: V) => unknown, { signal }?: {
        signal?: AbortSignal;
    }): Promise<V>;
    /**
     * Wait until the room is closed for good. `closeCode` and `closeReason` say why.
     * @returns {Promise<void>}
     */
    waitClosed(): Promise<void>;
    /** Test the socket now, or reconnect without waiting. In a browser, waking does this by itself. */
    wake(): void;
    /** Disconnect, and keep the seat: `rejoinRoom` or `resumeRoom` takes it back. */
    close(): void;
}
