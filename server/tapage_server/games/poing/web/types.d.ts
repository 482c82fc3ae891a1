/** The kit's types for Poing, and the check that its modules export what the pages expect. */

import type * as kit from "../../../kit/board.js";
import type * as hooks from "../../../kit/hooks.js";
import type { EventMap, PoingView } from "../../../sdk/protocol.js";

declare module "../../../kit/hooks.js" {
  interface OwnEvents {
    poing: EventMap[
      | "card_revealed"
      | "proposal_made"
      | "fist_vote"
      | "defense_started"
      | "defense_made"
      | "proposal_accepted"
      | "proposal_refused"
      | "countdown_started"
      | "countdown_interrupted"
      | "countdown_ended"
      | "dance_opened"
      | "dance_changed"
      | "round_ended"
      | "motion_raised"
      | "motion_decided"
      | "final_started"
      | "player_eliminated"];
  }
}

export type Scene = kit.Scene<PoingView>;
export type Event = hooks.EventOf<PoingView>;
export type Recap = hooks.Recap<PoingView>;
export type Board = hooks.Board<PoingView>;
export type Controls = hooks.Controls<PoingView>;
export type Teller = hooks.Teller<PoingView>;

export type Modules = [
  hooks.Implements<Board, typeof import("./board.js")>,
  hooks.Implements<Controls, typeof import("./controls.js")>,
  hooks.Implements<Pick<Controls, "dock">, typeof import("./dock.js")>,
  hooks.Implements<Teller, typeof import("./recap.js")>,
];
