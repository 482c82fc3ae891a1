/** The lines of IRC, with their tags, that Twitch's chat sends. */

/** @typedef {{tags: Map<string, string>, sender: string, command: string, params: string[]}} Line */

const LINE = /^(?:@(\S*) +)?(?::([^ !]*)\S* +)?(\w+)( .*)?$/s;
const EMOTE_PLACE = /[:,](\d{1,4})-(\d{1,4})\b/g;
const ME = "\x01ACTION ";

/** The lines of a frame. Those that aren't IRC are skipped. @type {(frame: string) => Line[]} */
export function parse(frame) {
  return frame.split("\r\n").flatMap((raw) => {
    const [, tags = "", sender = "", command, rest = ""] = LINE.exec(raw) ?? [];
    if (!command) return [];
    const [middle, ...trailing] = rest.split(" :");
    const params = middle.split(" ").filter(Boolean);
    if (trailing.length) params.push(trailing.join(" :"));
    return [{ tags: new Map(tags.split(";").map(pair)), sender, command, params }];
  });
}

/** None of the values that we read has an escape. @type {(tag: string) => [string, string]} */
function pair(tag) {
  const [name, value = ""] = tag.split("=");
  return [name, value];
}

/**
 * A message as it was typed, less its emotes. Their places count code points from after /me's mark.
 * @param {Line} line
 */
export function withoutEmotes({ tags, params: [, text = ""] }) {
  const characters = [...(text.startsWith(ME) ? text.slice(ME.length).replace("\x01", "") : text)];
  for (const [, first, last] of tags.get("emotes")?.matchAll(EMOTE_PLACE) ?? [])
    characters.fill("", Number(first), Number(last) + 1);
  return characters.join("");
}
