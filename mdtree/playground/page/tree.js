// The tree as Graphviz's diagram, and as text. The text is shown only when the diagram is not.

import { clamp, find, html, refill, rem } from "./dom.js";
import { algorithmsShown, set, state } from "./state.js";

/**
 * Return Graphviz's picture, with a path on each box.
 * @param {string} svg @param {string[]} paths
 */
function pictureOf(svg, paths) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  for (const box of picture.querySelectorAll(".node")) {
    const number = Number(box.querySelector("title")?.textContent?.slice(1)); // it is "n0", "n1"...
    box.setAttribute("data-path", paths[number]);
    box.setAttribute("tabindex", "0");
  }
  for (const title of picture.querySelectorAll("title")) title.remove();
  return picture;
}

/**
 * Show a tree.
 * @param {number} side @param {Tree | undefined} tree @param {Diagram | undefined} diagram
 */
export function drawTree(side, tree, diagram) {
  const text = html("div", { class: "lines" });
  for (const { path, line } of tree?.nodes ?? [])
    if (line) text.append(html("div", { "data-path": path, tabindex: 0 }, line));
  refill(`#tree-${side} .diagram`, diagram?.svg ? pictureOf(diagram.svg, diagram.paths) : "", text);
  fitTree(side);
}

/**
 * Scale a diagram to its card. If it is then too small to read, Zoom enlarges it and it scrolls.
 * Two trees have little room, so such a tree is shown as text until the learner asks for it.
 * @param {number} side
 */
export function fitTree(side) {
  const [pane, zoom] = [find(`#tree-${side} .diagram`), find(`#tree-${side} .zoom`)];
  const picture = pane.querySelector("svg");
  zoom.style.visibility = "hidden";
  if (picture) {
    const { width, height } = picture.viewBox.baseVal;
    const room = [(pane.offsetWidth - rem()) / width, (pane.offsetHeight - rem()) / height];
    const [isZoomed, isSmall] = [zoom.ariaPressed === "true", Math.min(...room) < rem() / 16];
    const scale = clamp(Math.min(...room), isZoomed ? rem() / 14 : 0, rem() / 11);
    Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    const isPair = algorithmsShown().length > 1;
    picture.toggleAttribute("hidden", isPair && isSmall && !isZoomed);
    zoom.textContent = isPair ? "Diagram" : "Zoom";
    if (isZoomed || isSmall) zoom.style.visibility = "visible";
  }
  markStep(pane);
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
  const inner = pane.querySelector(`[data-path="${path ?? "/"}"]`)?.getBoundingClientRect();
  if (!inner?.width) return;
  const { x, y, width, height } = pane.getBoundingClientRect();
  pane.scrollBy(inner.x - x + (inner.width - width) / 2, inner.y - y - height / 3);
}

/**
 * Report the node that is pointed at, and go to its step if it is chosen.
 * @param {number} side @param {(path?: string) => void} onPoint
 */
export function listenToTree(side, onPoint) {
  const [pane, zoom] = [find(`#tree-${side} .diagram`), find(`#tree-${side} .zoom`)];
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
  zoom.onclick = () => {
    zoom.ariaPressed = String(zoom.ariaPressed !== "true");
    fitTree(side);
  };
  new ResizeObserver(() => fitTree(side)).observe(find(`#tree-${side}`));
}
