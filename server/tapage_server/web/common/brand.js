/** The site's name and logo. */

import { classes, h } from "./dom.js";
import { site } from "./site.js";

/** A name is never cut: a long one is written smaller, or left out of a narrow bar. */
export const brand = () => [
  site.logo && h("img", { src: site.logo, alt: "" }),
  h(
    "span",
    { class: classes("site-name", site.name.length > 9 && "long") },
    site.name === "Tapage" ? "Tapage!" : site.name,
  ),
];
