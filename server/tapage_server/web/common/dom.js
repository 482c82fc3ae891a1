/** Building elements, and bringing a page in line with them. Strings are text, never markup. */

/** @typedef {Node | string | number | null | undefined | false | readonly Child[]} Child */
/** @typedef {Record<string, unknown>} Props */

/** @type {WeakMap<Node, Record<string, unknown>>} */
const listenersOf = new WeakMap();

/** The browser and our own scripts set these, so a patch leaves them alone. */
const LIVE_ATTRIBUTES = ["open", "style", "aria-disabled", "data-settling"];

/**
 * An element. A prop named `on…` is a listener, and one that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  /** @type {Record<string, unknown>} */
  const listeners = {};
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on"))
      listeners[name] = typeof value === "function" ? withoutResult(value) : null;
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  listenersOf.set(Object.assign(element, listeners), listeners);
  element.append(...nodes(children));
  return element;
}

/**
 * Give an element these children, keeping those it already has, with their focus, their typed text
 * and their running animations. Elements are matched by tag, first class and `data-key`.
 * @param {Element} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  }
  const wanted = nodes(children).map((fresh) => {
    const kept = spare.get(identity(fresh))?.shift();
    if (kept) update(kept, fresh);
    return kept ?? fresh;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {Child} picture An emoji, which a screen reader needn't read out. */
export const icon = (picture) => h("span", { class: "icon", "aria-hidden": "true" }, picture);

/**
 * The browser cancels an event whose `on…` handler returns false, as `a && b()` easily does.
 * @type {(listener: Function) => (event: Event) => void}
 */
const withoutResult = (listener) => (event) => void listener(event);

/** @type {(child: Child) => Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child == null || child === false) return [];
  return [child instanceof Node ? child : new Text(withoutStacks(String(child)))];
}

/**
 * Accents piled on a letter would be drawn over the lines around it. Latin needs two at most, and
 * a script with marks of its own, such as Hebrew or Tibetan, four different ones.
 * @param {string} text
 */
const withoutStacks = (text) =>
  text.replace(/[\p{Mn}\p{Me}][\p{Mn}\p{Me}\p{Cf}]{2,}/gu, (marks) =>
    [...new Set(marks)].slice(0, /[\u0590-\u109f]/.test(marks) ? 4 : 2).join(""),
  );

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  return `${node.nodeName}.${node.classList[0]}#${node.dataset.key}`;
}

/** @type {(kept: Node, fresh: Node) => void} */
function update(kept, fresh) {
  if (!(kept instanceof Element && fresh instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of kept.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !LIVE_ATTRIBUTES.includes(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  const listeners = listenersOf.get(fresh) ?? {};
  for (const name in listenersOf.get(kept)) Reflect.set(kept, name, null);
  listenersOf.set(Object.assign(kept, listeners), listeners);
  // A custom element draws its own inside.
  if (!kept.localName.includes("-")) patch(kept, [...fresh.childNodes]);
}
