/** What can be done about another person, from their name: mute, report, and vote to remove. */

import { muteToggle } from "../chat/mute.js";
import { h } from "../common/dom.js";
import { t as pageWord } from "../common/language.js";
import { face, nameOf } from "../common/seats.js";
import { app, openSheet } from "../play/app.js";
import { button } from "../play/controls.js";
import { steadyRows } from "../play/steady-rows.js";
import { reportButton } from "./report.js";
import { voteMark, voteSection } from "./votes.js";
import { say, t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "../common/scene.js" */
/** @import { Player } from "../sdk/protocol.js" */
/** @import { Room } from "../sdk/tapage.js" */

const LEAVERS_KEPT = 5;

/** Those whom a room's view no longer has, since someone may insult and leave. @type {WeakMap<Room, Player[]>} */
const leavers = new WeakMap();

/** @param {Room} room */
export function noteLeavers(room) {
  let before = room.view.players;
  room.subscribe(({ players }) => {
    const gone = before
      .filter(({ id, bot }) => !bot && !players.some((one) => one.id === id))
      .map((player) => ({ ...player, left: true }));
    leavers.set(room, [...gone, ...(leavers.get(room) ?? [])].slice(0, LEAVERS_KEPT));
    before = players;
  });
}

/** @param {Scene} scene */
const others = ({ view, you, seat }) =>
  [...view.players, ...((app.room && leavers.get(app.room)) ?? [])].filter(
    ({ id, bot, lent }) => (lent || !bot) && id !== you && !seat?.former_ids.includes(id),
  );

/** @type {(scene: Scene, id: string) => Player | undefined} */
const otherWithId = (scene, id) => others(scene).find((person) => person.id === id);

/**
 * @param {string} id
 * @param {Pick<Player, "id" | "name" | "bot" | "left">} person Who it is, if this page hasn't met them.
 */
export function openPersonSheet(id, person = { id, name: "…", bot: false, left: true }) {
  openSheet((scene) => {
    person = otherWithId(scene, id) ?? person;
    // What comes and goes is last, so that it moves no control.
    const body = [
      muteToggle(scene, id),
      reportButton(person),
      voteSection(scene, id),
      person.left && h("p", { class: "hint" }, t("person.left")),
    ];
    return { title: [face(person), " ", nameOf(person)], body };
  });
}

/**
 * A button that lies over a whole seat or row, and so takes no room of its own.
 * @type {(scene: Scene, player: {id: string, name: string}) => Child}
 */
export const personButton = (scene, { id, name }) =>
  otherWithId(scene, id) && [
    button("⋯", () => openPersonSheet(id), {
      class: "to-person",
      "aria-label": t("person.open", { name }),
      "data-meaning": id,
    }),
    voteMark(scene, id),
  ];

/**
 * A player's dock grows over the place of the seats, where a tap meant for a name could move a
 * token. So in a game they go by the menu.
 * @type {import("../common/seats.js").Addition}
 */
export const seatAddition = (scene, player) =>
  scene.seat ? voteMark(scene, player.id) : personButton(scene, player);

/** @param {Scene} scene */
function peopleSheet(scene) {
  const rows = steadyRows("people", others(scene), ({ id }) => id).map(({ item: person }) =>
    h(
      "li",
      { class: "person", "data-key": person.id },
      face(person),
      nameOf(person),
      person.left && h("small", {}, pageWord("seat.left")),
      personButton(scene, person),
    ),
  );
  return { title: pageWord("players"), body: h("ul", { class: "others" }, rows) };
}

/** For the menu: everyone else, and a short cut to each open vote. @param {Scene} scene */
export function peopleButtons(scene) {
  const toVotes = others(scene).map(({ id, name }) => {
    const mark = voteMark(scene, id);
    const props = { class: "to-vote", "data-key": id };
    return (
      mark && button([say("vote.question", { name }), " ", mark], () => openPersonSheet(id), props)
    );
  });
  const label = t(scene.view.listed && scene.seat ? "people.or_vote" : "people");
  return (
    toVotes.length > 0 && [
      button(label, () => openSheet(peopleSheet), { class: "to-people" }),
      toVotes,
    ]
  );
}
