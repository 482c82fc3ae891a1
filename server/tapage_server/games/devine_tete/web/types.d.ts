/** The kit's types for Devine Tête, and the check that its modules export what the pages expect. */

import type * as kit from "../../../kit/board.js";
import type * as hooks from "../../../kit/hooks.js";
import type { DevineTeteView, EventMap } from "../../../sdk/protocol.js";

declare module "../../../kit/hooks.js" {
  interface OwnEvents {
    devine_tete: EventMap[
      | "card_dealt"
      | "turn_started"
      | "question_asked"
      | "question_answered"
      | "question_passed"
      | "guess_made"
      | "card_found"
      | "card_given_up"
      | "turn_ended"
      | "writing_started"
      | "name_written"
      | "name_withdrawn"
      | "writing_finished"];
  }
}

export type Scene = kit.Scene<DevineTeteView>;
export type Event = hooks.EventOf<DevineTeteView>;
export type Recap = hooks.Recap<DevineTeteView>;
export type Board = hooks.Board<DevineTeteView>;
export type Controls = hooks.Controls<DevineTeteView>;
export type Teller = hooks.Teller<DevineTeteView>;

export type Modules = [
  hooks.Implements<Board, typeof import("./board.js")>,
  hooks.Implements<Controls, typeof import("./controls.js")>,
  hooks.Implements<Pick<Controls, "dock">, typeof import("./dock.js")>,
  hooks.Implements<Teller, typeof import("./recap.js")>,
];
