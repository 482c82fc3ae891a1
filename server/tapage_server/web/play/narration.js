/** The sentence for each of a room's events. */

import { gameOf } from "../common/games.js";
import { t } from "../common/language.js";
import { seatLeftBy } from "../common/seats.js";
import { publicNarration } from "../public/narration.js";
import { t as queueWord } from "../queue/words.js";

/** @import { Scene } from "../common/scene.js" */
/** @import { Event } from "../sdk/protocol.js" */
/** @typedef {{sentence: string | null | undefined, shown?: "game" | "room" | false}} Narration */

/** Whoever takes over a card to guess may have seen it, so it changes. @param {Scene} scene */
export const newCardNote = ({ view, inGame }) =>
  inGame && gameOf(view).board.isGuessable(view) ? ` ${t("event.new_card")}` : "";

/** @type {(sentence: string) => Narration} */
const news = (sentence) => ({ sentence, shown: "room" });

/**
 * @param {Event} event
 * @param {Scene} scene
 * @param {Scene} before The room before the event, which has the names that it replaced.
 * @returns {Narration | null}
 */
export function narrationOf(event, scene, before) {
  const ofPublicTable = publicNarration(event, before);
  if (ofPublicTable) return ofPublicTable;
  const subject = "player" in event ? event.player : null;
  const ownName = "name" in event ? event.name : null;
  const player = scene.view.players.find(({ id }) => id === subject);
  if (subject && !ownName && !player) return null;
  const { narrate, toastEvents } = gameOf(scene.view).board;
  const sentence = narrate(event, scene);
  if (sentence) return { sentence, shown: toastEvents.includes(event.type) && "game" };
  const name = ownName ?? scene.name(event.type === "tokens_moved" ? event.receiver : subject);
  switch (event.type) {
    case "player_joined":
      if (player?.id !== scene.you && seatLeftBy(scene, player))
        return news(t("handover.is_back", { name }));
      return { sentence: t("event.player_joined", { name }) };
    case "player_left": {
      const wasInvited = before.view.players.find(({ id }) => id === subject)?.offered_until;
      if (!event.kicked)
        return news(
          wasInvited ? queueWord("not_taken", { name }) : t("event.player_left", { name }),
        );
      const who = t(`by.${event.removed_by ?? "host"}`);
      return news(t("event.player_kicked", { name, who }));
    }
    case "player_renamed":
      return news(t("event.player_renamed", { name, former: before.name(event.player) }));
    case "host_changed":
      return news(t("event.host_changed", { name }));
    case "seat_reissued": {
      const word = player?.bot ? "event.seat_to_bot" : "event.seat_reissued";
      return news(t(word, { name }) + newCardNote(scene));
    }
    case "seat_claimed": {
      const isBack = player?.former_ids.includes(event.seat);
      const word = isBack ? "event.seat_taken_back" : "event.seat_claimed";
      return news(t(word, { name, former: before.name(event.seat) }) + newCardNote(scene));
    }
    case "player_idle":
      return news(t("event.player_idle", { name }));
    case "game_changed":
      return news(t("event.game_changed", { title: gameOf(event).title }));
    case "tokens_moved": {
      if (event.reason === "away")
        return { sentence: t("event.passed_over", { name }), shown: "game" };
      const blanks = { name, giver: scene.name(event.giver), count: event.count };
      return {
        sentence: event.receiver && t(event.giver ? "tokens.given" : "tokens.taken", blanks),
      };
    }
    default:
      return null;
  }
}
