/** The creator's keys: each is made when it is first needed, and is copied but never drawn. */

import { t } from "../common/language.js";
import { app, send } from "./app.js";
import { confirmButton } from "./controls.js";
import { copy } from "./invitation.js";

/** @typedef {import("../sdk/protocol.js").Key["scope"]} Scope */

/** @param {Scope} scope */
export const keyOf = (scope) => app.room?.view.keys.find((key) => key.scope === scope)?.key;

/** @param {Scope} scope */
export const obtainKey = async (scope) =>
  keyOf(scope) ?? (await send({ type: "create_key", scope }))?.key;

export const copied = () => t("stream.copied");

/** @type {(scope: Scope, textOf: (key: string) => string) => Promise<void>} */
export async function copyWithKey(scope, textOf) {
  const key = await obtainKey(scope);
  if (key) await copy(textOf(key), { secret: true, done: copied() });
}

/** @param {Scope} scope */
export function revokeButton(scope) {
  const key = keyOf(scope);
  return key && confirmButton(t("stream.revoke"), { type: "revoke_key", key });
}
