/** The page of a friend who moderates: it watches by a key, and sends the host's commands. */

import "../common/tap-guard.js";
import { parameter } from "../common/address.js";
import { expose } from "../common/expose.js";
import { loadGames, onLateGame } from "../common/games.js";
import { t } from "../common/language.js";
import { watchByKey, whyRefused } from "../common/watch.js";
import * as kit from "../kit/board.js";
import { app, change, sceneOf } from "../play/app.js";
import { drawPage } from "../play/draw.js";
import { notice, waiting, whyClosed } from "../play/entrance.js";
import { noteTexts } from "../play/moderation.js";
import { moderatorScreen } from "./screen.js";

/** @import { Room } from "../sdk/tapage.js" */

/** @param {string} why */
const uselessLink = (why) => notice("🛡️", t("moderator.no_access"), why, null);

/** @param {Room} room */
function screenOf(room) {
  const { closed_by, close_reason } = room.view;
  if (room.closeCode === 4002)
    return notice("🌙", t("closed.gone"), whyClosed(closed_by, close_reason), null);
  if (room.state === "closed") return uselessLink(t("link.dead"));
  return moderatorScreen(sceneOf(room));
}

/** @param {Room} room */
function follow(room) {
  if (!room.view.actions.includes("moderate")) {
    room.close();
    return change({ screen: () => uselessLink(t("moderator.wrong_key")) });
  }
  noteTexts(room);
  Object.assign(app, { room, screen: () => screenOf(room) });
  room.on("state_changed", () => change());
  room.subscribe(() => change());
}

app.draw = () => drawPage(app.screen);
addEventListener("hashchange", () => location.reload());

const key = parameter("key");
change({ screen: key ? waiting : () => uselessLink(t("link.no_key")) });
if (key) {
  expose(kit);
  await loadGames("play");
  onLateGame(change);
  watchByKey(key).entered.then(follow, (error) =>
    change({ screen: () => uselessLink(whyRefused(error, key)) }),
  );
}
