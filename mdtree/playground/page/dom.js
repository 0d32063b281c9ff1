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
const filled = (element, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
};

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Children) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Return an element of index.html. Many are controls, so it has a control's type.
 * @param {string} selector
 */
export const find = (selector) =>
  /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** Return every element that matches. @param {string} selector */
export const findAll = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

/** Show which of a group of buttons is chosen. @param {string} group @param {string} value */
export function press(group, value) {
  for (const button of findAll(`${group} button`))
    button.ariaPressed = String(button.value === value);
}

/**
 * Replace an element's children, and keep the keyboard's place.
 * @param {Element} parent @param {Children} children
 */
export function refill(parent, children) {
  const controls = () => [...parent.querySelectorAll("button, input, [tabindex]")];
  const place = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...children);
  const focused = /** @type {HTMLElement | undefined} */ (controls()[place]);
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement) focused.select();
}

/** Return the size of the page's text in pixels. It is larger on a projector. */
export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
