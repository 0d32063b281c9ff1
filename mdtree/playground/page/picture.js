// The plots and the trees on the page, as one picture to download.

import { FONT } from "./axes.js";
import { find, findAll, svg } from "./dom.js";
import { marker } from "./markers.js";
import { state } from "./state.js";

/** Return a copy of a plot or a diagram, and its size. @param {Element} part */
function copyOf(part) {
  // A diagram has a size of its own, and a plot has the size of its card.
  const ownSize = part.getAttribute("viewBox")?.split(" ").slice(2).map(Number);
  const [width, height] = ownSize ?? [part.clientWidth, part.clientHeight];
  const element = svg("svg", { width, height }, ...part.cloneNode(true).childNodes);
  element.querySelector(".cursor")?.remove();
  return { element, width, height };
}

/** Return a tree's text as a picture, and its size. @param {Tree} tree */
function textOf({ nodes }) {
  const lines = nodes.flatMap(({ line }) => (line ? line.split("\n") : []));
  const width = 20 + 9.1 * Math.max(...lines.map((line) => line.length));
  const height = 20 + 20 * lines.length;
  const texts = lines.map((line, i) =>
    svg("text", { x: 10, y: 20 * i + 20 }, line.replaceAll(" ", "\u00a0")),
  );
  return {
    element: svg("svg", { width, height, "font-family": "monospace" }, ...texts),
    width,
    height,
  };
}

/** Return the plots and trees on the page as one SVG file, with a key to the classes. */
export function picture() {
  const whole = svg("svg", { "font-family": FONT, "font-size": 15, style: "background: white" });
  let x = 10;
  let bottom = 0;
  for (const [side, tree] of state.answer.trees.entries()) {
    const title = find(`#data-${side} h2`).textContent;
    whole.append(svg("text", { x: x + 50, y: 24, "font-weight": 600 }, title));
    const plots = findAll(`#data-${side} .plot:not([hidden])`).map(copyOf);
    const diagram = find(`#tree-${side} .diagram > svg`);
    for (const { element, width, height } of [...plots, diagram ? copyOf(diagram) : textOf(tree)]) {
      whole.append(svg("g", { transform: `translate(${x} 36)` }, element));
      x += width;
      bottom = Math.max(bottom, height + 26);
    }
  }
  for (const [label, name] of state.table.classes.entries()) {
    bottom += 24;
    const transform = `translate(60 ${bottom})`;
    whole.append(svg("g", { transform }, ...marker(label), svg("text", { x: 14, y: 5 }, name)));
  }
  whole.setAttribute("viewBox", `0 0 ${x + 10} ${bottom + 24}`);
  return new XMLSerializer().serializeToString(whole);
}
