/** A Twitch channel's name, from whatever a streamer types for it. */

const NAME = /^[#@]?(\w{1,25})$/;
const ADDRESS =
  /^(?:https?:\/\/)?(?:\w+\.)?twitch\.tv\/(?:(?:popout|moderator|embed|u)\/)*(\w{1,25})(?:[/?#].*)?$/i;

/** As IRC knows it, or null. It is safe in an IRC line and in a shell. @param {string} typed */
export function channelName(typed) {
  const found = NAME.exec(typed.trim()) ?? ADDRESS.exec(typed.trim());
  return found?.[1].toLowerCase() ?? null;
}
