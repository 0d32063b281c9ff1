// Making and finding elements. A string always becomes text, so a name such as <b> is safe.

/**
 * @typedef {string | number | boolean | undefined | ((event: any) => void)} Attribute
 * @typedef {Record<string, Attribute>} Attributes
 */
/** @typedef {(Node | string)[]} Children */

/**
 * Give an element its attributes and children. A function listens for the event of that name.
 * @type {<E extends Element>(element: E, attributes: Attributes, children: Children) => E}
 */
const withContent = (element, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
};

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  withContent(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(words: string, click: () => unknown, attributes?: Attributes) => HTMLElement} */
export const button = (words, click, attributes) => html("button", { click, ...attributes }, words);

/**
 * Return an element of index.html. Its type covers the controls and the dialogs.
 * @param {string} selector
 */
export const find = (selector) =>
  /** @type {HTMLInputElement & HTMLDialogElement} */ (document.querySelector(selector));

/** Return every element that matches. @param {string} selector */
export const findAll = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/** Show or hide the elements that match each selector. @param {Record<string, unknown>} wanted */
export function showIf(wanted) {
  for (const [selector, isWanted] of Object.entries(wanted))
    for (const element of findAll(selector)) element.toggleAttribute("hidden", !isWanted);
}

/** Show which of a group of buttons is chosen. @param {string} group @param {string} value */
export function markChosen(group, value) {
  for (const each of findAll(`${group} button`)) each.ariaPressed = String(each.value === value);
}

/**
 * Replace an element's children, and keep the keyboard's place.
 * @param {string} selector @param {Children} children
 */
export function refill(selector, ...children) {
  const parent = find(selector);
  const controls = () => [...parent.querySelectorAll("button, input, [tabindex]")];
  const place = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...children);
  const focused = /** @type {HTMLElement | undefined} */ (controls()[place]);
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement) focused.select();
}

/** Return the size of the page's text in pixels. It is larger on a projector. */
export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
