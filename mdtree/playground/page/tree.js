// A tree, in the fullest form that can be read in its card: Graphviz's diagram, an outline that
// branches sideways, or an indented outline that scrolls.

import { clamp, find, html, refill, rem } from "./dom.js";
import { icon } from "./markers.js";
import { isMode, parentOf, set, state } from "./state.js";

const DIAGRAM_FONT = 12; // the size of a diagram's smallest labels, before it is scaled
const READABLE = 0.8; // the smallest text that we show, in rem
const FEW_NODES = 9; // in Step, a tree this small stays a diagram if most of it is in view
// The classes of style.css for each form of outline. The last one scrolls if it must.
const OUTLINE_FORMS = [
  "sideways roomy",
  "sideways",
  "indented",
  "sideways small",
  "indented small",
  "indented small newspaper",
  "indented small",
];
const dialog = find("#enlarged");

/** Return Graphviz's picture, with a path on each box. @param {Diagram} diagram */
function pictureOf({ svg, paths }) {
  const picture = new DOMParser().parseFromString(svg ?? "", "image/svg+xml").documentElement;
  for (const box of picture.querySelectorAll(".node")) {
    const number = Number(box.querySelector("title")?.textContent?.slice(1)); // it is "n0", "n1"...
    box.setAttribute("data-path", paths[number]);
    box.setAttribute("tabindex", "0");
  }
  for (const title of picture.querySelectorAll("title")) title.remove();
  return picture;
}

/** Return the lines of a tree's text, each inside its parent's branch. @param {TreeNode[]} nodes */
function outlineOf(nodes) {
  const whole = html("div", { class: "outline" });
  /** @type {Map<string, HTMLElement>} The element that holds each node's branches. */
  const holders = new Map();
  for (const { path, line, label, number } of nodes.filter((node) => node.line !== undefined)) {
    const words = path === "/" ? line || "root" : (line ?? "").replace(/^(\| {3})*/, "");
    const mark = label !== null ? icon(label) : "";
    const parts = words.split(/(?<=: )/).map((part) => html("span", {}, part)); // test, and class
    const name = html("div", { "data-path": path, tabindex: 0 }, mark, ...parts);
    if (number) name.append(html("b", {}, `node ${number}`));
    const branches = html("div", { class: "branches" });
    const parent = holders.get(parentOf(path)) ?? whole;
    parent.append(html("div", { class: "branch" }, name, branches));
    holders.set(path, branches);
  }
  return whole;
}

/**
 * Show a tree.
 * @param {number} side @param {Tree | undefined} tree @param {Diagram | undefined} diagram
 */
export function drawTree(side, tree, diagram) {
  const picture = diagram?.svg ? pictureOf(diagram) : "";
  refill(`#tree-${side} .diagram`, picture, outlineOf(tree?.nodes ?? []));
  fitTree(side);
}

/**
 * Scale a diagram to a pane, but never until it is too small to read. Return the share of its
 * height that is in view, or 0 if it is too wide.
 * @param {SVGSVGElement} picture @param {HTMLElement} pane
 */
function fitDiagram(picture, pane) {
  const { width, height } = picture.viewBox.baseVal;
  const room = Math.min((pane.offsetWidth - rem()) / width, (pane.offsetHeight - rem()) / height);
  const scale = clamp(room, (READABLE * rem()) / DIAGRAM_FONT, (1.1 * rem()) / DIAGRAM_FONT);
  Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  return width * scale > pane.offsetWidth ? 0 : pane.offsetHeight / (height * scale);
}

/** Show the first form of a tree that fits its card. @param {number} side */
function fitTree(side) {
  const pane = find(`#tree-${side} .diagram`);
  const outline = find(`#tree-${side} .outline`);
  const picture = /** @type {SVGSVGElement | null} */ (pane.querySelector(":scope > svg"));
  const inView = picture ? fitDiagram(picture, pane) : 1;
  const mayScroll = isMode("step") && outline?.querySelectorAll("[data-path]").length <= FEW_NODES;
  picture?.toggleAttribute("hidden", inView < (mayScroll ? 0.6 : 1));
  find(`#tree-${side} .enlarge`).style.visibility = inView < 1 ? "visible" : "hidden";
  for (const form of outline ? OUTLINE_FORMS : []) {
    outline.className = `outline ${form}`;
    if (pane.scrollWidth <= pane.offsetWidth && pane.scrollHeight <= pane.offsetHeight) break;
  }
  markStep(pane);
}

/** Show a copy of a diagram over the whole window. @param {number} side */
function enlarge(side) {
  const copy = /** @type {any} */ (find(`#tree-${side} .diagram > svg`).cloneNode(true));
  copy.removeAttribute("hidden");
  refill("#enlarged .diagram", copy);
  dialog.showModal();
  fitDiagram(copy, find("#enlarged .diagram"));
  markStep(find("#enlarged .diagram"));
}

/**
 * Mark the step's node and the nodes that come later. Scroll to that node, or else to the root.
 * @param {Element} pane
 */
function markStep(pane) {
  const { path, paths = [], index = 0 } = state.answer.step ?? {};
  for (const box of pane.querySelectorAll("[data-path]")) {
    box.classList.toggle("current", box.getAttribute("data-path") === path);
    box.classList.toggle("waiting", paths.indexOf(box.getAttribute("data-path") ?? "") > index);
  }
  const shown = pane.querySelector(`:scope > :not([hidden]) [data-path="${path ?? "/"}"]`);
  if (!shown) return;
  const inner = shown.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const across = inner.x - outer.x + (inner.width - outer.width) / 2;
  pane.scrollBy(across, inner.y - outer.y - outer.height / 3);
}

/**
 * Report the node that is pointed at, and go to its step if it is chosen.
 * @param {number} side @param {(path?: string) => void} onPoint
 */
export function listenToTree(side, onPoint) {
  const pane = find(`#tree-${side} .diagram`);
  /** @param {Event} event */
  const pathOf = ({ target }) =>
    /** @type {Element} */ (target).closest("[data-path]")?.getAttribute("data-path") ?? undefined;
  /** @param {Event} event */
  const goToStep = (event) => {
    const step = state.answer.step?.paths.indexOf(pathOf(event) ?? "") ?? -1;
    if (step >= 0) set({ step });
  };
  pane.onpointerover = (event) => onPoint(pathOf(event));
  pane.onpointerleave = (event) => event.pointerType === "touch" || onPoint();
  pane.addEventListener("focusin", (event) => onPoint(pathOf(event)));
  pane.addEventListener("focusout", () => onPoint());
  pane.onclick = goToStep;
  pane.addEventListener("keydown", (event) => event.key === "Enter" && goToStep(event));
  find(`#tree-${side} .enlarge`).onclick = () => enlarge(side);
  new ResizeObserver(() => fitTree(side)).observe(find(`#tree-${side}`));
}
