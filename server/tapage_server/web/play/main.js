/** The page to play on: it follows the address, and redraws whenever something changes. */

import "../common/tap-guard.js";
import { gameOf, loadGames, onLateGame } from "../common/games.js";
import { fetchNotice } from "../common/notice.js";
import { recall } from "../common/preferences.js";
import { retry } from "../common/retry.js";
import { unlockSound } from "../common/sound.js";
import { currentPath, ON_AIR, SEAT_LINK, showPath, TICKET_LINK } from "./address-bar.js";
import { app, change } from "./app.js";
import { client, go, leave, showRoom, watch } from "./current-room.js";
import { fitAboveKeyboard, stayAwake } from "./device.js";
import { drawPage, focus } from "./draw.js";
import { creating, home, joining, MALFORMED, waiting, wrongCode } from "./entrance.js";
import { keepDrafts } from "./expiry.js";
import { awaitsControls, fetchControls, loadControls } from "./game-controls.js";
import { lazy } from "./lazy.js";
import { roomScreen } from "./room.js";
import { codeIn } from "./room-code.js";
import { forgetRoom, lastSeats } from "./saved-rooms.js";

app.draw = () => {
  const { room } = app;
  if (room?.closeCode === 1000) {
    leave();
    return go("");
  }
  if (room?.state === "closed") {
    leave();
    const screen = wait();
    return lazy.farewell.use(({ showWhyClosed }) => app.screen === screen && showWhyClosed(room));
  }
  if (room && awaitsControls(room.view)) return fetchControls(room.view).then(() => change());
  drawPage(room ? () => roomScreen(room) : app.screen);
};

/** Show a waiting screen of its own. Once another is up, what was awaited is no longer wanted. */
function wait() {
  const screen = () => waiting();
  change({ screen });
  return screen;
}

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
  const seat = watching ? undefined : lastSeats().find((one) => code && one.code === code);
  const screen = wait();
  const wanted = () => app.screen === screen;
  /** @param {unknown} [error] */
  const showForm = (error) => change({ screen: code ? joining(code, { watching, error }) : home });
  function enter() {
    if (code && watching) return watch(code);
    return seat ? client.rejoinRoom({ token: seat.token }) : client.resumeRoom({ code });
  }
  /** @param {any} error */
  async function showRefusal(error) {
    const closing = error.code === "room_not_found" && recall(`farewell:${code}`, "tab");
    if (!closing && !(seat && error.code === "bad_token")) {
      showForm(error);
      return focus("[data-focus]");
    }
    forgetRoom(code);
    const { closedScreen, showFarewell } = await lazy.farewell.load();
    if (!wanted()) return;
    if (closing) change({ screen: closedScreen(JSON.parse(closing)) });
    else if (seat) showFarewell(seat, error.farewell);
  }
  try {
    const room = await retry(enter, { wanted });
    if (!wanted()) room?.close();
    else if (room) showRoom(room);
    else {
      forgetRoom(code);
      showForm();
    }
  } catch (error) {
    if (wanted()) return showRefusal(error);
  }
  focus("[data-focus]");
}

/** @param {string} path */
function takeSeat(path) {
  const screen = wait();
  lazy.seatLink.use(({ joinBySeatLink }) => app.screen === screen && joinBySeatLink(path));
}

/** @param {string} path */
function openTicket(path) {
  const screen = wait();
  lazy.ticket.use(({ joinByTicket }) => app.screen === screen && joinByTicket(path));
}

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
// A browser drops the lock when the page is hidden, and Safari gives one only after a tap.
addEventListener("click", stayAwake);
document.addEventListener("visibilitychange", stayAwake);
keepDrafts();
fitAboveKeyboard();
route();
