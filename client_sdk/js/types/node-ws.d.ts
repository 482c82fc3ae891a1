import { WebSocket } from "ws";
export declare class NodeSocket extends WebSocket {
    /**
     * @param {string} url
     * @param {string[]} protocols
     */
    constructor(url: string, protocols: string[]);
}
