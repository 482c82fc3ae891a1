/** What a room's page follows for the sake of strangers. */

import { lastSeatIn } from "../play/saved-rooms.js";
import { welcomeStranger } from "./arrival.js";
import { unlistForStreaming } from "./listing.js";
import { noteLeavers } from "./person-sheet.js";
import { announceVotes } from "./votes.js";

/** Call it before the seat is noted, which makes it a known one. @param {import("../sdk/tapage.js").Room} room */
export function followPublicTable(room) {
  noteLeavers(room);
  announceVotes(room);
  if (lastSeatIn(room)?.id !== room.you) welcomeStranger(room);
  // Streamer mode may have been turned on since, in another room.
  if (room.you === room.view.creator) unlistForStreaming();
}
