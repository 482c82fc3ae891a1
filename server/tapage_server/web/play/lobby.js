/** Between games: who is here, how to invite more, the last result, and the settings. */

import { capacityOf, hasBench } from "../bench/capacity.js";
import { comingGames, yourTurn } from "../bench/turns.js";
import { classes, h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { say, t } from "../common/language.js";
import { resultPanel } from "../common/result.js";
import { absence, face, nameOf } from "../common/seats.js";
import { countdown, tableHeading } from "../public/countdown.js";
import { listingSwitch } from "../public/listing.js";
import { personButton } from "../public/person-sheet.js";
import { t as publicWord } from "../public/words.js";
import { queuePanel, startAnywayQuestion } from "../queue/panel.js";
import { app, change, send } from "./app.js";
import {
  addBotButton,
  botObjection,
  botsAreStuck,
  cannotHearNote,
  levelChoice,
  levelName,
  noBotsNote,
  removeBotButton,
} from "./bots.js";
import { changeGameButton } from "./change-game.js";
import { button, confirmButton } from "./controls.js";
import { controlsOf } from "./game-controls.js";
import { honours } from "./honours.js";
import { invitation } from "./invitation.js";
import { renameSheet, seatSheet } from "./name-sheets.js";
import { pastGamesButton, winsOf, winsPanel } from "./past-games.js";
import { twoPresses } from "./places.js";
import { rules } from "./rules.js";
import { lastSeatIn } from "./saved-rooms.js";
import { startOptions } from "./settings.js";
import { hasSettings, settings } from "./settings-panel.js";
import { streamingButton } from "./streaming-sheet.js";

/** @import { Scene } from "../common/scene.js" */

/** @param {Scene} scene */
export function lobby(scene) {
  const { view } = scene;
  const game = gameOf(view);
  const howToPlay =
    game.ownWord("rules") &&
    h("section", { class: "how-to-play panel" }, h("h2", {}, t("rules")), rules(scene));
  const isHostless = view.listed && !view.host;
  const choices = !isHostless && settings(scene);
  const result = view.status === "finished" && [
    resultPanel(scene, honours(scene), personButton),
    queuePanel(scene),
    winsPanel(scene),
  ];
  // Nothing is drawn that the result would push aside a moment later.
  if (result === null) return h("main", { class: "lobby", "aria-busy": "true" });
  const title = isHostless ? tableHeading(scene) : h("h1", { class: "unseen" }, game.title);
  const invite = invitation(scene, [
    view.spoilers && h("p", { class: "hint caveat spoiled" }, icon("👁️"), " ", t("spoilers")),
    scene.you === view.creator && streamingButton(),
  ]);
  const everyone = people(scene);
  // On a host's phone, thirty names would bury the settings.
  const hosting = scene.seat && hasBench(view) ? [choices, everyone] : [everyone, choices];
  // Those who wait have more use for the rules than for settings that they can't change.
  const parts = scene.can("configure")
    ? [invite, hosting, howToPlay]
    : view.listed && scene.seat
      ? [everyone, howToPlay, invite, choices]
      : [invite, everyone, howToPlay, choices];
  return h(
    "main",
    { class: "lobby", tabindex: 0, "data-key": view.status },
    renameOffer(scene),
    result || [title, scene.seat && changeGameButton(scene)],
    game.problemNotice(),
    !result && queuePanel(scene),
    parts,
  );
}

/** @param {Scene} scene */
function people(scene) {
  const { view, you } = scene;
  const here = view.players.filter(({ left }) => !left);
  /** @param {import("../sdk/protocol.js").Player} player */
  function row(player) {
    const notes = [
      player.id === you && t("seat.you"),
      player.id === view.host && t("seat.host"),
      player.bot && t("seat.bot"),
      player.lent ? t("seat.lent") : levelName(scene, player.level),
      // Its heading says when the bench plays.
      absence({ ...player, waiting: false }),
    ];
    const note = notes.some(Boolean) && h("small", {}, notes.filter(Boolean).join(" · "));
    return h(
      "li",
      { class: classes("person", player.id === you && "yours"), "data-key": player.id },
      face(player),
      nameOf(player),
      note,
      winsOf(player),
      removeBotButton(scene, player),
      personButton(scene, player),
    );
  }
  const free = Array.from({ length: view.min_players - here.length }, () =>
    h("li", { class: "person free" }, icon("🪑"), t("seat.free")),
  );
  const title = `${t("players")} · ${here.length}/${capacityOf(view)}`;
  return h(
    "section",
    { class: "people panel" },
    h("h2", {}, title),
    hasBench(view) ? comingGames(scene, row) : h("ul", {}, here.map(row), free),
    view.status === "lobby" && view.past_games.length > 0 && pastGamesButton(scene),
    levelChoice(scene),
    // Otherwise, the button is in the dock.
    view.status === "finished" && scene.can("start_game") && addBotButton(scene, "small"),
    noBotsNote(scene),
    scene.can("take_seat") &&
      button(t("lobby.sit"), () => change({ sheet: seatSheet }), { class: "small" }),
    scene.seat && renameButton(t("rename"), "rename small"),
    listingSwitch(scene),
  );
}

/** @type {(label: import("../common/dom.js").Child, look: string) => HTMLElement} */
const renameButton = (label, look) =>
  button(label, () => change({ sheet: renameSheet }), { class: look });

/** For someone who came by a seat's link, and still has the name that went with it. @param {Scene} scene */
const renameOffer = ({ seat }) =>
  seat &&
  seat.name === lastSeatIn(app.room)?.borrowedName &&
  renameButton(say("rename.offer", { name: seat.name }), "rename-offer launch small");

/** @param {Scene} scene */
const present = ({ view }) => view.players.filter(({ left, away }) => !left && !away);

/** @param {Scene} scene */
const missing = (scene) => scene.view.min_players - present(scene).length;

/** @param {Scene} scene */
function awaited(scene) {
  if (botsAreStuck(scene))
    return scene.view.deck && scene.can("configure") ? t("bots.stuck") : botObjection(scene.view);
  const count = missing(scene);
  if (scene.view.starts_at) return publicWord("starts.sooner");
  if (count > 0) return t("lobby.need", { count });
  return t("lobby.wait");
}

/** @param {Scene} scene */
export function lobbyDock(scene) {
  const { view, seat } = scene;
  const turn = seat && hasBench(view) && yourTurn(scene);
  if (view.listed && !scene.can("configure")) return [turn, countdown(scene)];
  return [turn, view.listed && view.starts_at !== null && countdown(scene), hostedDock(scene)];
}

/** @param {Scene} scene */
function hostedDock(scene) {
  const { view } = scene;
  // In a phone's lobby, this button is at the top of the page.
  const changeGame = (view.status === "finished" || !scene.seat) && changeGameButton(scene);
  const ready = scene.can("start_game");
  if (ready && view.status === "finished")
    return [cannotHearNote(scene), playAgain(scene), changeGame, toSettingsButton(scene)];
  const start = () => send({ type: "start_game", ...startOptions });
  // Each keeps its side, so that one tap too many on "Add a bot" starts nothing.
  const recruiting = h(
    "div",
    { class: "recruiting" },
    ready
      ? button(controlsOf(view).startLabel(view) ?? t("lobby.start"), start, { class: "primary" })
      : h("p", { class: "waiting", role: "status" }, awaited(scene)),
    addBotButton(scene, "launch"),
  );
  return [cannotHearNote(scene), recruiting, changeGame, hasBench(view) && toSettingsButton(scene)];
}

/**
 * It comes where the game's controls were, so a late tap on one of them mustn't be enough. A host
 * who is seating viewers is past that, and is asked on the button itself, clear of the queue's.
 * @param {Scene} scene
 */
function playAgain(scene) {
  const { view } = scene;
  const question = startAnywayQuestion(scene);
  return (question ? confirmButton : twoPresses)(
    controlsOf(view).startLabel(view) ?? t("lobby.again"),
    { type: "start_game", ...startOptions },
    { class: "primary wide", sure: question || t("lobby.again.sure") },
  );
}

/** @param {Scene} scene */
const toSettingsButton = (scene) =>
  hasSettings(scene) &&
  button(t("settings"), () => document.querySelector(".settings")?.scrollIntoView(), {
    class: "to-settings small",
  });
