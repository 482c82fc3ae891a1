/** How many people a room takes, and how many of them a game deals in. */

/** @import { RoomView } from "../sdk/protocol.js" */

const MOST_SEATS = 30;

/** What the pages open a room for. @param {{max_players?: number}} game */
export const capacityFor = ({ max_players = 0 }) => Math.max(MOST_SEATS, max_players);

/** A server from before benches sends no `capacity`. @param {RoomView} view */
const chosen = ({ settings, max_players }) => settings.capacity ?? max_players;

/** @param {RoomView} view */
export const placesOf = (view) => Math.min(view.max_players, chosen(view));

/** A public table has no bench. @param {RoomView} view */
export const capacityOf = (view) => (view.listed ? placesOf(view) : chosen(view));

/** Whether more people hold a seat than the game has places. @param {RoomView} view */
export const hasBench = (view) => view.players.filter(({ left }) => !left).length > placesOf(view);
