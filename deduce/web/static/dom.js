// Builds elements. A string that is given as a child is always text.

/** @typedef {Node | string | false | null | undefined | 0} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @type {<E extends Element>(element: E, ...children: Child[]) => E} */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/** @type {<E extends Element>(element: E, attributes: Attributes) => E} */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Markup that the engine drew. Nothing else may come this way.
 * @type {<E extends Element>(element: E, markup: string) => E}
 */
export function drawn(element, markup) {
  element.innerHTML = markup;
  return element;
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
export const find = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @type {(label: Child, onclick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** @type {(...children: Child[]) => HTMLElement} */
export const p = (...children) => h("p", {}, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @type {(items: string[], tag?: "ul" | "ol") => Child} */
export const list = (items, tag = "ul") => items.length > 0 && h(tag, {}, ...items.map((item) => h("li", {}, item)));

/** @type {(...children: Child[]) => HTMLElement} */
export const caution = (...children) => h("div", { class: "caution" }, ...children);

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(options: string[][]) => HTMLSelectElement} */
export const choice = (options) =>
  h("select", {}, ...options.map(([value, label]) => h("option", { value }, label ?? value)));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(count: number) => number[]} */
export const range = (count) => [...Array(count).keys()];

/**
 * Show a modal dialog, which is gone once closed.
 * @type {(title: string, ...children: Child[]) => HTMLDialogElement}
 */
export function dialog(title, ...children) {
  /** @type {HTMLElement} */
  const close = button("×", () => box.close(), { class: "close", "aria-label": "Close" });
  const box = h("dialog", { "aria-label": title }, h("h2", {}, title), ...children, close);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Whether a key is meant for a field or a dialog, and so is no shortcut.
 * @param {Event} event
 */
export const isTyping = ({ target }) =>
  target instanceof Element && !!target.closest("input, textarea, select, dialog");
