import type { ErrorCode, ErrorReason, Farewell, FrameMap } from "./protocol.js";
export type Code = ErrorCode | "bad_url" | "connection_failed" | "timeout" | "too_big" | "closed";
/** @import { ErrorCode, ErrorReason, Farewell, FrameMap } from "./protocol.js" */
/** @typedef {ErrorCode | "bad_url" | "connection_failed" | "timeout" | "too_big" | "closed"} Code */
/** A refusal from the server, or a failure to get its answer. */
export declare class TapageError extends Error {
    /** One of the protocol's error codes, or one of the SDK's own. */
    code: Code;
    /** A stable word for the cause, to translate, such as `not_your_turn`. */
    reason: ErrorReason | (string & {}) | null;
    /** How long to wait before trying again. */
    retryAfterMs: number | null;
    /** The message by language, such as `fr`, where `reason` can't tell it all. */
    translations: Readonly<Record<string, string>>;
    /** What became of a seat whose token was refused, if the server still knows. */
    farewell: Farewell | null;
    /**
     * @param {Code} code
     * @param {string} message
     * @param {ErrorReason | (string & {}) | null} [reason]
     * @param {number | null} [retryAfterMs]
     * @param {Readonly<Record<string, string>> | null} [translations]
     * @param {Farewell | null} [farewell]
     */
    constructor(code: Code, message: string, reason?: ErrorReason | (string & {}) | null, retryAfterMs?: number | null, translations?: Readonly<Record<string, string>> | null, farewell?: Farewell | null);
}
/** @param {FrameMap["error"]} frame */
export declare function refusalOf({ code, message, reason, retry_after_ms, translations, farewell }: FrameMap["error"]): TapageError;
/**
 * @param {{ closeReason: string | null, farewell: Farewell | null }} room One that is closed.
 */
export declare function closedError({ closeReason, farewell }: {
    closeReason: string | null;
    farewell: Farewell | null;
}): TapageError;
/** @param {string} command */
export declare function tooBig(command: string): TapageError;
/**
 * @param {string} command
 * @param {number} timeoutMs
 */
export declare function timedOut(command: string, timeoutMs: number): TapageError;
