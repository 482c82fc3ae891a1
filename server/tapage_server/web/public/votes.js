/** The votes to remove someone from a public table. */

import { h, icon } from "../common/dom.js";
import { sceneOf, tell } from "../play/app.js";
import { confirmButton } from "../play/controls.js";
import { say, t } from "./words.js";

/** @import { Scene } from "../common/scene.js" */
/** @import { KickVote } from "../sdk/protocol.js" */

/** Its target isn't shown it, which would only start a quarrel. @type {(scene: Scene, id: string) => KickVote | undefined} */
const voteAgainst = ({ view, you }, id) =>
  view.kick_votes?.find(({ player }) => player === id && player !== you);

/** @type {(scene: Scene, vote: KickVote) => import("../common/language.js").Blanks} */
const blanksOf = (scene, { player, voters, needed }) => ({
  name: scene.name(player),
  count: voters.length,
  needed,
});

/** With enough votes, that is all that can keep one open. @param {KickVote} vote */
const isFromOneAddress = ({ voters, needed }) => voters.length >= needed;

/** It lies over the corner of a seat or a row. @type {(scene: Scene, id: string) => import("../common/dom.js").Child} */
export function voteMark(scene, id) {
  const vote = voteAgainst(scene, id);
  if (!vote) return null;
  const label = t("vote.count", blanksOf(scene, vote));
  const props = { class: "vote-mark", role: "img", "aria-label": label };
  return h("span", props, `🚪 ${vote.voters.length}/${vote.needed}`);
}

/** For the sheet behind a name. @type {(scene: Scene, id: string) => import("../common/dom.js").Child} */
export function voteSection(scene, id) {
  const { view, seat } = scene;
  const people = view.players.filter(({ left, bot }) => !left && !bot);
  const vote = voteAgainst(scene, id);
  if (!view.listed || !people.some((one) => one.id === id) || !(seat || vote)) return null;
  if (people.length < 3) return h("section", { class: "kick-vote hint" }, t("vote.too_few"));
  const hasVoted = Boolean(seat && vote?.voters.includes(seat.id));
  const state = vote
    ? [
        say("vote.count", blanksOf(scene, vote)),
        ". ",
        isFromOneAddress(vote) && t("vote.one_address"),
      ]
    : t("vote.help", { needed: Math.floor(people.length / 2) + 1 });
  const label = hasVoted ? t("vote.yours") : [icon("🚪"), " ", t("vote.start")];
  return h(
    "section",
    { class: "kick-vote" },
    seat && confirmButton(label, { type: "vote_kick", player: id }, { disabled: hasVoted }),
    h("p", { class: "hint", role: "status" }, state),
  );
}

/** Tell those who could still join in of each new vote. @param {import("../sdk/tapage.js").Room} room */
export function announceVotes(room) {
  let before = sceneOf(room);
  room.subscribe((view) => {
    const [last, scene] = [before, sceneOf(room)];
    before = scene;
    for (const vote of view.kick_votes ?? []) {
      const known = voteAgainst(last, vote.player)?.voters;
      const voter = vote.voters.find((id) => !known?.includes(id));
      if (!voter || !scene.seat || vote.player === scene.you) continue;
      if (!vote.voters.includes(scene.seat.id))
        tell(t("vote.cast", { ...blanksOf(scene, vote), voter: scene.name(voter) }));
      else if (isFromOneAddress(vote) && voter !== scene.you) tell(t("vote.one_address"));
    }
  });
}
