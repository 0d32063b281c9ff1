// The plots and the trees on the page, as one picture to download.

import { FONT } from "./axes.js";
import { find, findAll, svg } from "./dom.js";
import { marker } from "./markers.js";
import { algorithmsShown, state } from "./state.js";

/** Return the plots and diagrams on the page as one SVG file, with a key to the classes. */
export function picture() {
  const whole = svg("svg", { "font-family": FONT, "font-size": 15, style: "background: white" });
  let [x, bottom] = [10, 0];
  for (const side of algorithmsShown().keys()) {
    const title = find(`#data-${side} h2`).textContent;
    whole.append(svg("text", { x: x + 50, y: 24, "font-weight": 600 }, title));
    for (const part of findAll(`#data-${side} .plot:not([hidden]), #tree-${side} .diagram > svg`)) {
      // A diagram has a size of its own, and a plot has the size of its card.
      const ownSize = part.getAttribute("viewBox")?.split(" ").slice(2).map(Number);
      const [width, height] = ownSize ?? [part.clientWidth, part.clientHeight];
      const copy = svg("svg", { x, y: 36, width, height }, ...part.cloneNode(true).childNodes);
      copy.querySelector(".cursor")?.remove();
      whole.append(copy);
      [x, bottom] = [x + width, Math.max(bottom, height + 26)];
    }
  }
  for (const [label, name] of state.table.classes.entries()) {
    const transform = `translate(60 ${(bottom += 24)})`;
    whole.append(svg("g", { transform }, ...marker(label), svg("text", { x: 14, y: 5 }, name)));
  }
  whole.setAttribute("viewBox", `0 0 ${x + 10} ${bottom + 24}`);
  return new XMLSerializer().serializeToString(whole);
}
