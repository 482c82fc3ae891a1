/** The recap's first screen: the standings, the honours and the story. */

import { brand } from "../common/brand.js";
import { h, icon } from "../common/dom.js";
import { gameOf } from "../common/games.js";
import { language } from "../common/language.js";
import { resultPanel } from "../common/result.js";
import { Scene } from "../common/scene.js";
import { isFormerId } from "../common/seats.js";
import { legalLink } from "../common/site.js";
import { replayLink } from "./address.js";
import { honourList } from "./honours.js";
import { say, t } from "./words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Chapter, Recap, Teller } from "../kit/hooks.js" */

/** @param {Child[]} content */
function page(...content) {
  const logo = h("a", { class: "logo", href: `./${location.search}` }, brand());
  return h("main", { class: "summary" }, logo, content, legalLink());
}

/** @type {(title: string, why?: string) => HTMLElement} */
export const messageScreen = (title, why) =>
  page(
    h(
      "section",
      { class: "message panel", role: "status" },
      h("h1", {}, title),
      why && [
        h("p", {}, why),
        h("a", { class: "action primary", href: `./${location.search}` }, t("start_one")),
      ],
    ),
  );

/** @type {(recap: Recap, teller: Teller) => HTMLElement} */
export function summaryScreen(recap, teller) {
  const { result, steps } = recap;
  const game = gameOf(result);
  // Those who were waiting for the next game are no part of this one.
  const last = steps[steps.length - 1].view;
  const players = result.standings.flatMap(({ player, name }) => {
    const seat = last.players.find(({ id }) => id === player);
    return seat ? [{ ...seat, name, avatar: null }] : [];
  });
  const view = { ...last, result, players };
  const when = new Intl.DateTimeFormat(language, { dateStyle: "long", timeStyle: "short" });
  const minutes = Math.max(1, Math.round((result.ended_at - result.started_at) / 60_000));
  const honours = honourList(recap, teller.honours(recap));
  const story = teller.story(recap);
  const chapters = (story.length > 0 ? [...substitutions(recap), ...story] : [])
    .sort((one, other) => one.step - other.step)
    .map((one, index) => chapter(result.id, one, index + 1));
  return page(
    h(
      "p",
      { class: "occasion" },
      h("b", { lang: game.board.titleLanguage }, icon(game.board.picture), " ", game.title),
      `${when.format(result.started_at)} · ${t("minutes", { minutes })}`,
    ),
    h(
      "div",
      { class: "podium" },
      resultPanel(
        new Scene(view, null, () => result.ended_at),
        h("a", { class: "action primary", href: replayLink(result.id) }, t("watch")),
      ),
      honours && h("section", {}, h("h2", {}, t("honours")), honours),
    ),
    chapters.length > 0 &&
      h("section", { class: "story" }, h("h2", {}, t("story")), h("ol", {}, chapters)),
  );
}

/** Each time that someone took another's place, and so their tokens. @type {(recap: Recap) => Chapter[]} */
const substitutions = ({ result, steps, name }) =>
  steps.flatMap(({ events, view }, step) =>
    events
      .filter((event) => event.type === "seat_claimed")
      .map(({ player, seat }) => {
        const before = steps[step - 1]?.view.players.find(({ id }) => id === seat);
        const taker = view.players.filter(({ id }) => id === player);
        const blanks = { name: name(player), former: name(seat), count: before?.tokens };
        const who = say(isFormerId(seat, taker) ? "taken_back" : "claimed", blanks);
        const tokens = gameOf(result).board.hasTokens &&
          Boolean(blanks.count) && [" ", t("inherited", blanks)];
        return { step, body: h("p", {}, icon("🪑"), " ", who, tokens) };
      }),
  );

/** @type {(id: string, chapter: Chapter, number: number) => HTMLElement} */
function chapter(id, { step, body }, number) {
  const label = t("watch_from", { number });
  return h(
    "li",
    { class: "chapter" },
    h("div", {}, body),
    h("a", { class: "action round", href: replayLink(id, step), "aria-label": label }, "▶\ufe0e"),
  );
}
