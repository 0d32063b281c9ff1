// The tree as Graphviz's diagram or, if there is nothing to draw one with, as text.

import { find, findAll, html, refill, rem } from "./dom.js";
import { set, state } from "./state.js";

/**
 * Show a tree.
 * @param {number} side @param {Tree | undefined} tree @param {Diagram | undefined} diagram
 */
export function drawTree(side, tree, diagram) {
  const pane = find(`#tree-${side} .diagram`);
  if (!tree || !diagram?.svg) {
    const lines = (tree?.nodes ?? []).filter((node) => node.line);
    const elements = lines.map(({ path, line }) =>
      html("div", { "data-path": path, tabindex: 0 }, line),
    );
    refill(pane, [html("div", { class: "lines" }, ...elements)]);
  } else {
    const picture = new DOMParser().parseFromString(diagram.svg, "image/svg+xml").documentElement;
    for (const box of picture.querySelectorAll(".node")) {
      box.setAttribute(
        "data-path",
        diagram.paths[Number(box.querySelector("title")?.textContent?.slice(1))],
      );
      box.setAttribute("tabindex", "0");
    }
    for (const title of picture.querySelectorAll("title")) title.remove();
    refill(pane, [picture]);
  }
  // Of two trees, the deeper gets more room.
  const levels = Math.max(2, ...(tree?.nodes ?? []).map(({ path }) => path.split("/").length));
  find("main").style.setProperty(`--height-${side}`, `${Math.min(levels, 6)}fr`);
  fitTree(side);
}

/**
 * Scale a diagram to its card. If it is then too small to read, Zoom enlarges it and it scrolls.
 * @param {number} side
 */
export function fitTree(side) {
  const pane = find(`#tree-${side} .diagram`);
  const picture = pane.querySelector("svg");
  const zoom = find(`#tree-${side} .zoom`);
  zoom.style.visibility = "hidden";
  if (picture) {
    const { width, height } = picture.viewBox.baseVal;
    const fitting = Math.min(
      (pane.offsetWidth - rem()) / width,
      (pane.offsetHeight - rem()) / height,
    );
    const isZoomed = zoom.ariaPressed === "true";
    const scale = Math.min(rem() / 11, Math.max(fitting, isZoomed ? rem() / 14 : 0));
    if (isZoomed || fitting < rem() / 16) zoom.style.visibility = "visible";
    Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  }
  const { path, paths = [], index = 0 } = state.answer.step ?? {};
  let middle = pane.querySelector("[data-path='/']");
  for (const box of findAll(`#tree-${side} [data-path]`)) {
    if (box.classList.toggle("current", box.dataset.path === path)) middle = box;
    box.classList.toggle("waiting", paths.indexOf(box.dataset.path ?? "") > index);
  }
  if (!middle) return;
  const [inner, outer] = [middle.getBoundingClientRect(), pane.getBoundingClientRect()];
  pane.scrollBy(
    inner.x - outer.x + (inner.width - outer.width) / 2,
    inner.y - outer.y - outer.height / 3,
  );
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
  for (const type of ["pointerover", "focusin"])
    pane.addEventListener(type, (event) => onPoint(pathOf(event)));
  pane.addEventListener("focusout", () => onPoint());
  pane.onpointerleave = (event) => event.pointerType === "touch" || onPoint();
  const zoom = find(`#tree-${side} .zoom`);
  zoom.onclick = () => {
    zoom.ariaPressed = String(zoom.ariaPressed !== "true");
    fitTree(side);
  };
  pane.onclick = (event) => {
    const step = state.answer.step?.paths.indexOf(pathOf(event) ?? "") ?? -1;
    if (step >= 0) set({ step });
  };
  pane.addEventListener(
    "keydown",
    (event) =>
      event.key === "Enter" && event.target?.dispatchEvent(new Event("click", { bubbles: true })),
  );
}
