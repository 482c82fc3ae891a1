export type Socket = {
    addEventListener: (type: any, listener: (event: any) => void) => void;
    readyState?: number;
    send: (data: string) => void;
    close: (code?: number) => void;
};
export type SocketClass = new (url: string, protocols: string[]) => Socket;
export type TransportListener = {
    opened: () => void;
    received: (data: unknown) => void;
    lost: (closeCode: number, cause: string, reason: string) => void;
};
/**
 * The part of the standard WebSocket that the SDK uses.
 * @typedef {object} Socket
 * @property {(type: any, listener: (event: any) => void) => void} addEventListener
 * @property {number} [readyState]
 * @property {(data: string) => void} send
 * @property {(code?: number) => void} close
 */
/** @typedef {new (url: string, protocols: string[]) => Socket} SocketClass */
/**
 * @typedef {object} TransportListener
 * @property {() => void} opened
 * @property {(data: unknown) => void} received
 * @property {(closeCode: number, cause: string, reason: string) => void} lost
 */
/**
 * The platform's WebSocket. Node 20 has none, and gets that of `ws`.
 * @returns {Promise<SocketClass>}
 */
export declare function defaultSocketClass(): Promise<SocketClass>;
export declare class Transport {
    #private;
    /**
     * @param {SocketClass} Socket
     * @param {string} url
     * @param {TransportListener} listener
     */
    constructor(Socket: SocketClass, url: string, listener: TransportListener);
    /** @param {string} data */
    send(data: string): void;
    /**
     * End the socket and say so now: a dead one may take minutes to report its own closure.
     * @param {string} cause
     * @param {number} [closeCode]
     * @param {string} [reason] The server's, if it closed the transport.
     */
    fail(cause: string, closeCode?: number, reason?: string): void;
    close(): void;
}
