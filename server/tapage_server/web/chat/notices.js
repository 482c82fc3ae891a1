/** Following a room's chat: a sound and a sentence for each line, and the reactions. */

import { play } from "../common/sound.js";
import { app, change, sceneOf } from "../play/app.js";
import { announce, isMuted } from "../play/reactions.js";
import { resumeDraft } from "./composer.js";
import { float } from "./floating.js";
import { hasMuted, setMuted } from "./mute.js";
import { audibleLines, chat, isVeiled, quoted, unreadLines } from "./reading.js";

/** @type {import("../common/sound.js").Sound} */
const BLIP = { tones: [[880, 1175, 0.05, "triangle"]] };
const PREVIEW_MS = 8000;

/** Call it once the room is the page's, and before it is drawn. @param {import("../sdk/tapage.js").Room} room */
export function followChat(room) {
  // A node of an older release has no chat.
  let heardUntil = room.view.chat?.at(-1)?.at ?? 0;
  let fading = 0;
  const wish = (resumeDraft() && !isVeiled(sceneOf(room))) || null;
  Object.assign(chat, { wish, reacting: false, readUntil: heardUntil, fresh: false });
  room.on("pulse", ({ reactions }) => float(reactions));
  room.on("player_joined", ({ player }) => {
    // Once they have left again, nothing will tie their new id to the one that was muted.
    if (hasMuted(sceneOf(room), player)) setMuted(sceneOf(room), player, true);
  });
  // By the view and not by events, so that a line said during an outage is noticed too.
  room.subscribe(() => {
    const scene = sceneOf(room);
    const news = unreadLines(scene).filter(({ at }) => at > heardUntil);
    heardUntil = audibleLines(scene).at(-1)?.at ?? heardUntil;
    if (news.length === 0) return;
    if (!isMuted()) play(BLIP);
    if (!isVeiled(scene) || chat.wish)
      for (const line of news) announce({ sentence: quoted(scene, line) });
    chat.fresh = true;
    clearTimeout(fading);
    fading = window.setTimeout(() => {
      chat.fresh = false;
      change();
    }, PREVIEW_MS);
  });
}

// A line is read once a drawing has put it in sight. This runs before the browser paints.
new MutationObserver(noteWhatIsRead).observe(document.getElementById("app") ?? document, {
  subtree: true,
  childList: true,
  attributeFilter: ["class"],
});
addEventListener("scroll", noteWhatIsRead, true);

function noteWhatIsRead() {
  const latest = app.room && unreadLines(sceneOf(app.room)).at(-1);
  if (!latest || !isInSight(document.querySelector(".chat-log li:last-child"))) return;
  chat.readUntil = latest.at;
  change();
}

/** Whether nothing that scrolls cuts it off. @param {Element | null} line */
function isInSight(line) {
  if (!line) return false;
  const { top, bottom, height } = line.getBoundingClientRect();
  const frames = [".chat-log", ".board", ".room"].flatMap((frame) => line.closest(frame) ?? []);
  const boxes = frames.map((frame) => frame.getBoundingClientRect());
  return height > 0 && boxes.every((box) => box.top <= top + 1 && bottom <= box.bottom + 1);
}
