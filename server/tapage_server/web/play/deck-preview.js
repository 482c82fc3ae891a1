/** The cards that the server read in the host's deck, with a column to pick and rows to drop. */

import { classes, h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { language } from "../common/language.js";
import { change } from "./app.js";
import { button } from "./controls.js";
import { has, t } from "./deck-words.js";

/** @import { DeckColumn, DeckPreview, DeckProblem, DeckRow } from "../sdk/protocol.js" */
/** @import { Room } from "../sdk/tapage.js" */
/** @typedef {{deck: string} | {deck_file: string}} Source */

/** How many rows are drawn at first, and added by each "Show more". */
const PAGE = 100;

/**
 * Only a column that runs through the file's rows has a sample. Any other numbers its own cards.
 * @param {DeckPreview} preview
 */
const keepsFileRows = ({ columns, column }) =>
  columns.some(({ id, sample }) => id === column && sample);

/**
 * In a workbook of several sheets, `2/` is the second sheet and `2/3` its third column.
 * @param {DeckColumn} choice
 */
const isSheet = ({ id }) => id.endsWith("/");

/** The id of the sheet that the rows come from, if there are several. @param {DeckPreview} preview */
const sheetOf = ({ columns, column }) => column?.match(/^\d+\//)?.[0] ?? columns.find(isSheet)?.id;

/** A deck that was read, and what the host has made of it. */
export class DeckDraft {
  /** @type {Set<number>} */
  dropped = new Set();
  shown = PAGE;
  /** The dropped rows as the room has them, or null if it doesn't use this deck. @type {string | null} */
  #saved = null;
  #room;

  /**
   * @param {Room} room
   * @param {Source} source
   * @param {DeckPreview} preview
   */
  constructor(room, source, preview) {
    this.#room = room;
    this.game = room.view.game;
    this.source = source;
    this.preview = preview;
  }

  /** Not once the room, its game or its deck is another. @param {Room | null} room */
  isFor(room) {
    if (room !== this.#room || room.view.game !== this.game) return false;
    return !this.inUse || room.view.deck?.name === null;
  }

  get inUse() {
    return this.#saved !== null;
  }

  get unsaved() {
    return this.#saved !== `${this.#droppedRows()}`;
  }

  /** Whether the host has dropped or put back rows that the room doesn't know of. */
  get edited() {
    return this.unsaved && (this.inUse || this.dropped.size > 0);
  }

  /** How many different cards are left. */
  get count() {
    const kept = this.preview.rows.filter((row) => !row.problem && !this.dropped.has(row.number));
    return new Set(kept.map((row) => row.repeats ?? row.number)).size;
  }

  /**
   * The same deck, read from another column. Dropped rows stay so while their numbers hold.
   * @param {DeckPreview} preview
   */
  reread(preview) {
    const next = new DeckDraft(this.#room, this.source, preview);
    const sameSheet = sheetOf(this.preview) === sheetOf(preview);
    if (sameSheet && [this.preview, preview].every(keepsFileRows)) {
      next.dropped = new Set(this.dropped);
    }
    return next;
  }

  /** @param {number} number */
  toggle(number) {
    if (!this.dropped.delete(number)) this.dropped.add(number);
  }

  async save() {
    const choices = { deck_column: this.preview.column, deck_drop: this.#droppedRows() };
    await this.#room.send({ type: "configure", ...this.source, ...choices });
    this.#saved = `${choices.deck_drop}`;
  }

  #droppedRows() {
    return [...this.dropped].sort((a, b) => a - b);
  }
}

/**
 * @param {DeckDraft} draft
 * @param {object} sheet
 * @param {boolean} sheet.busy Whether a reply is awaited.
 * @param {boolean} sheet.refused Whether the sheet shows a later refusal than the preview's.
 * @param {(source: Source, column: string) => unknown} sheet.pick
 * @param {() => unknown} sheet.save
 */
export function deckPreview(draft, { busy, refused, pick, save }) {
  const { rows, columns, column, problem } = draft.preview;
  /** @type {(label: string, choices: DeckColumn[], chosen?: string | null) => HTMLElement | false} */
  const group = (label, choices, chosen) =>
    choices.length > 1 &&
    h(
      "div",
      { class: "choice", role: "group", "aria-label": label },
      h("p", { class: "hint" }, label),
      choices.map((choice) =>
        button(columnLabel(choice), () => choice.id !== chosen && pick(draft.source, choice.id), {
          "aria-pressed": `${choice.id === chosen}`,
          "data-key": choice.id,
          disabled: busy,
        }),
      ),
    );
  const ofSheet = columns.filter((choice) => !isSheet(choice));
  return h(
    "section",
    { class: "deck-preview", "aria-busy": `${busy}` },
    h("h3", {}, t("title")),
    problem &&
      !(draft.inUse || refused) &&
      h("p", { class: "problem", role: "alert" }, t("not_in_use"), h("small", {}, text(problem))),
    group(t("sheet"), columns.filter(isSheet), sheetOf(draft.preview)),
    group(t("take_from"), ofSheet, column),
    rows.length > 0 && [
      h("p", { class: "hint" }, t("check")),
      rowList(draft),
      saveBar(draft, busy, save),
    ],
  );
}

/** @param {DeckProblem} problem */
const text = ({ message, translations }) => translations[language] ?? message;

/** @param {DeckColumn} column */
function columnLabel({ id: path, header, sample }) {
  const id = path.slice(path.indexOf("/") + 1);
  const word = `column.${id}`;
  const title = header || (has(word) ? t(word) : t("column", { id }));
  return [h("bdi", {}, title), sample && h("small", { dir: "auto" }, sample)];
}

/** The rows that stop the deck come first. @param {DeckDraft} draft */
function rowList(draft) {
  const { rows } = draft.preview;
  const sound = rows.filter((row) => !row.problem);
  const drawn = [...rows.filter((row) => row.problem), ...sound.slice(0, draft.shown)];
  function showMore() {
    draft.shown += PAGE;
    change();
  }
  const count = rows.length - drawn.length;
  return h(
    "ul",
    { class: "read-rows" },
    drawn.map((row) => rowItem(draft, row)),
    count > 0 && h("li", { class: "more" }, button(t("more", { count }), showMore)),
  );
}

/** @type {(draft: DeckDraft, row: DeckRow) => HTMLElement} */
function rowItem(draft, { number, text: main, details = {}, repeats, problem }) {
  const dropped = draft.dropped.has(number);
  const { words } = gameOf({ game: draft.game });
  /** A game may have a word for a value, such as `color.green`. @param {[string, string]} detail */
  const inWords = ([field, value]) =>
    words.has(`${field}.${value}`) ? words.t(`${field}.${value}`) : value;
  const remarks = [
    ...Object.entries(details).map(inWords),
    repeats && t("repeats", { number: repeats }),
    problem && text(problem),
  ];
  function toggle() {
    draft.toggle(number);
    change();
  }
  return h(
    "li",
    { class: classes("read-row", dropped && "dropped", problem && "faulty"), "data-key": number },
    h("span", { class: "number" }, number),
    h(
      "span",
      { class: "read-card", dir: "auto" },
      h("b", {}, main),
      h("small", {}, remarks.filter(Boolean).join(" · ")),
    ),
    button(icon(dropped ? "↩" : "✕"), toggle, {
      "aria-label": t(dropped ? "keep" : "drop", { number }),
    }),
  );
}

/** @type {(draft: DeckDraft, busy: boolean, save: () => unknown) => HTMLElement | false} */
function saveBar(draft, busy, save) {
  return (
    (draft.edited || (draft.unsaved && !(busy || draft.preview.problem))) &&
    h(
      "div",
      { class: "save" },
      button(t("save", { count: draft.count }), save, { class: "primary", disabled: busy }),
      h("p", { class: "hint" }, t("unsaved")),
    )
  );
}
