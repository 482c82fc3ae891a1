/** The finished games, newest first: finding one, opening its recap, and deleting it. */

import { here } from "../common/address.js";
import { h } from "../common/dom.js";
import { codeIn } from "../play/room-code.js";
import { request } from "./api.js";
import { button, dateAndTime, field, form, nameList, pager } from "./controls.js";
import { confirm, state, tell, turnTo } from "./state.js";
import { t } from "./words.js";

/** @import { ListedResult } from "./api.js" */

/** @param {Record<string, string>} fields */
function search({ result }) {
  const wanted = result.match(/[0-9a-f]{32}/)?.[0] ?? codeIn(result);
  if (result && !wanted) tell(t("results.malformed"), true);
  else turnTo("results", [""], { resultSearch: wanted ?? "" });
}

/** @param {ListedResult} result */
const playersOf = ({ standings }) => nameList(standings.map(({ name }) => name));

/** @param {ListedResult} result */
function confirmDeletion(result) {
  confirm({
    title: t("delete.title"),
    body: [h("p", {}, h("b", {}, playersOf(result))), h("p", {}, t("delete.why"))],
    label: t("delete"),
    async run() {
      await request("DELETE", `results/${result.id}`);
      return t("delete.done");
    },
  });
}

/** @param {ListedResult} result */
function row(result) {
  const { id, room, game, ended_at } = result;
  return h(
    "li",
    { "data-key": id, "data-meaning": id },
    h(
      "div",
      {},
      h("b", {}, playersOf(result)),
      h("small", {}, [room, game, dateAndTime(ended_at)].filter(Boolean).join(" · ")),
    ),
    h("a", { href: here(`recap#${id}`), target: "_blank", rel: "noreferrer" }, t("recap")),
    button(t("delete"), () => confirmDeletion(result)),
  );
}

export function resultsTab() {
  const results = state.results?.items;
  return h(
    "section",
    { class: "panel" },
    form(
      { class: "composer", role: "search" },
      search,
      field("result", t("results.search"), { autocapitalize: "none", spellcheck: "false" }),
      h("button", {}, t("search")),
    ),
    !results?.length && h("p", {}, t(results ? "results.none" : "loading")),
    h("ul", { class: "results rows" }, results?.map(row)),
    pager("results"),
  );
}
