/** Playing another game in the same room. */

import { h, icon } from "../common/dom.js";
import { allGames } from "../common/games.js";
import { t } from "../common/language.js";
import { closeSheet, openSheet, send } from "./app.js";
import { button } from "./controls.js";
import { controlsOf, fetchControls } from "./game-controls.js";

/** @import { Scene } from "../common/scene.js" */

/** @param {Scene} scene */
const otherGames = ({ view }) =>
  allGames().filter(({ name, problem }) => name !== view.game && !problem);

/** @param {Scene} scene */
function gameSheet(scene) {
  const title = t("change.title");
  if (!scene.can("change_game")) return { title, body: h("p", {}, t("error.not_host")) };
  const present = scene.view.players.filter(({ left, away }) => !left && !away).length;
  const cards = otherGames(scene).map((game) => {
    const { min_players: least, max_players: most = present } = game.listing;
    async function choose() {
      await fetchControls({ game: game.name });
      const defaults = controlsOf({ game: game.name }).initialSettings;
      if (await send({ type: "change_game", game: game.name, defaults })) closeSheet();
    }
    const about = h(
      "span",
      {},
      h("b", { lang: game.board.titleLanguage }, game.title),
      game.ownWord("pitch") ?? t("game.players", { least, most }),
    );
    return [
      button([icon(game.board.picture), about], choose, { class: "game", "data-key": game.name }),
      present > most &&
        h("p", { class: "sitting-out" }, t("change.too_many", { most, count: present - most })),
    ];
  });
  return { title, body: [h("p", {}, t("change.help")), cards] };
}

/** @param {Scene} scene */
export const changeGameButton = (scene) =>
  scene.can("change_game") &&
  otherGames(scene).length > 0 &&
  button(t("change.title"), () => openSheet(gameSheet), { class: "change-game small" });
