/** The page to play on: it follows the address, and redraws whenever something changes. */

import "../common/tap-guard.js";
import { gameOf, loadGames, onLateGame } from "../common/games.js";
import { fetchNotice } from "../common/notice.js";
import { importWithRetries, retry } from "../common/retry.js";
import { unlockSound } from "../common/sound.js";
import { currentPath, ON_AIR, SEAT_LINK, showPath, TICKET_LINK } from "./address-bar.js";
import { app, change } from "./app.js";
import { client, go, leave, showRoom, watch } from "./current-room.js";
import { drawPage, focus } from "./draw.js";
import {
  closedRoomScreen,
  creating,
  deadSeatLink,
  home,
  joining,
  MALFORMED,
  waiting,
  wrongCode,
} from "./entrance.js";
import { loadControls } from "./game-controls.js";
import { fitAboveKeyboard } from "./keyboard.js";
import { roomScreen } from "./room.js";
import { codeIn } from "./room-code.js";
import { forgetRoom } from "./saved-rooms.js";

app.draw = () => {
  const { room } = app;
  if (room?.closeCode === 1000) {
    leave();
    return go("");
  }
  if (!room) drawPage(app.screen);
  else drawPage(() => (room.state === "closed" ? closedRoomScreen(room) : roomScreen(room)));
};

async function route() {
  leave();
  showPath(currentPath());
  const [first, second] = currentPath().split("/");
  if (!first) return change({ screen: home });
  if (first.startsWith(SEAT_LINK)) return takeSeat(first);
  if (first.startsWith(TICKET_LINK)) return openTicket(first);
  if (first === "new") {
    const game = gameOf({ game: second });
    change({ screen: game.problem ? home : creating(game) });
    return focus("[data-focus]");
  }
  const code = codeIn(first);
  if (!code && first !== ON_AIR) return change({ screen: () => wrongCode(MALFORMED) });
  const watching = /^watch/i.test(second ?? "");
  const screen = () => waiting();
  const wanted = () => app.screen === screen;
  /** @param {unknown} [error] */
  const showForm = (error) => change({ screen: code ? joining(code, { watching, error }) : home });
  change({ screen });
  try {
    const enter = () => (code && watching ? watch(code) : client.resumeRoom({ code }));
    const room = await retry(enter, { wanted });
    if (!wanted()) room?.close();
    else if (room) showRoom(room);
    else {
      forgetRoom(code);
      showForm();
    }
  } catch (error) {
    if (wanted()) showForm(error);
  }
  focus("[data-focus]");
}

/** @param {string} path `seat=TOKEN`, with whatever a chat has stuck to its end. */
async function takeSeat(path) {
  const token = /^\w+\.\w+/.exec(path.slice(SEAT_LINK.length))?.[0] ?? "";
  const screen = () => waiting();
  const wanted = () => app.screen === screen;
  change({ screen });
  const rejoin = () => client.rejoinRoom({ token });
  const room = await retry(rejoin, { wanted, alsoOn: ["rate_limited"] }).catch(() => null);
  if (!wanted()) room?.close();
  else if (room) showRoom(room);
  else change({ screen: deadSeatLink });
}

/** Few pages open by a ticket, so its code is loaded only then. @param {string} path */
async function openTicket(path) {
  const screen = () => waiting();
  change({ screen });
  /** @type {typeof import("./ticket.js")} */
  const { joinByTicket } = await importWithRetries("play/ticket.js");
  if (app.screen === screen) joinByTicket(path);
}

/** A phone that sleeps misses its turn. Plain HTTP has no wake lock. */
async function stayAwake() {
  if (!app.room || (awake && !awake.released)) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
}
/** @type {WakeLockSentinel | undefined} */
let awake;

/** Only a wide screen has a use for these styles, so a phone held upright never loads them. */
function styleWideScreens() {
  const link = document.getElementById("table-screen-styles");
  if (wide.matches && !link?.hasAttribute("href"))
    link?.setAttribute("href", "play/table-screen.css");
}
const wide = matchMedia("(min-width: 800px)");

wide.addEventListener("change", styleWideScreens);
styleWideScreens();
showPath(currentPath());
change({ screen: waiting });
fetchNotice();
await loadGames("play", loadControls);
onLateGame(change);
// Two rooms have one address in streamer mode, so `hashchange` would miss a move between them.
addEventListener("popstate", route);
addEventListener("click", unlockSound);
addEventListener("click", stayAwake);
fitAboveKeyboard();
route();
