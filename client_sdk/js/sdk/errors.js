// The one error that the SDK throws for a refusal or a lost answer.

/** @import { ErrorCode, ErrorReason, Farewell, FrameMap } from "./protocol.js" */
/** @typedef {ErrorCode | "bad_url" | "connection_failed" | "timeout" | "too_big" | "closed"} Code */

/** A refusal from the server, or a failure to get its answer. */
export class TapageError extends Error {
  /**
   * @param {Code} code
   * @param {string} message
   * @param {ErrorReason | (string & {}) | null} [reason]
   * @param {number | null} [retryAfterMs]
   * @param {Readonly<Record<string, string>> | null} [translations]
   * @param {Farewell | null} [farewell]
   */
  constructor(
    code,
    message,
    reason = null,
    retryAfterMs = null,
    translations = null,
    farewell = null,
  ) {
    super(message);
    this.name = "TapageError";
    /** One of the protocol's error codes, or one of the SDK's own. */
    this.code = code;
    /** A stable word for the cause, to translate, such as `not_your_turn`. */
    this.reason = reason;
    /** How long to wait before trying again. */
    this.retryAfterMs = retryAfterMs;
    /** The message by language, such as `fr`, where `reason` can't tell it all. */
    this.translations = translations ?? {};
    /** What became of a seat whose token was refused, if the server still knows. */
    this.farewell = farewell;
  }
}

/** @param {FrameMap["error"]} frame */
export function refusalOf({ code, message, reason, retry_after_ms, translations, farewell }) {
  return new TapageError(code, message, reason, retry_after_ms, translations, farewell);
}

/**
 * @param {{ closeReason: string | null, farewell: Farewell | null }} room One that is closed.
 */
export function closedError({ closeReason, farewell }) {
  return new TapageError("closed", String(closeReason), null, null, null, farewell);
}

/** @param {string} command */
export function tooBig(command) {
  const message = `This ${command} is larger than the server's limit on a frame.`;
  return new TapageError("too_big", message);
}

/**
 * @param {string} command
 * @param {number} timeoutMs
 */
export function timedOut(command, timeoutMs) {
  const message = `The server didn't confirm ${command} within ${timeoutMs / 1000} s.`;
  return new TapageError("timeout", message);
}
