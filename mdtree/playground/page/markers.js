// The shape and colour of each class's points. They are the same as in mdtree's other pictures.

import { INK, lineStyle } from "./axes.js";
import { svg } from "./dom.js";
import { state } from "./state.js";

/** @type {Record<string, string>} By matplotlib's name for the marker. */
const SHAPES = {
  o: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  "^": "M0-7.5L7 5H-7Z",
  s: "M-5.3-5.3H5.3V5.3H-5.3Z",
  D: "M0-7.5L7.5 0L0 7.5L-7.5 0Z",
  v: "M0 7.5L7-5H-7Z",
  P: "M-2.5-7h5v4.5H7v5H2.5V7h-5V2.5H-7v-5h4.5Z",
  X: "M0-3l4-4 3 3-4 4 4 4-3 3-4-4-4 4-3-3 4-4-4-4 3-3Z",
  "*": "M0-8L2.4-3 7.6-2.5 3.8 1.3 4.7 6.5 0 4-4.7 6.5-3.8 1.3-7.6-2.5-2.4-3Z",
  "<": "M-7.5 0L5-7V7Z",
  ">": "M7.5 0L-5-7V7Z",
};

/** @typedef {{isHeld?: boolean, isWrong?: boolean, isPruning?: boolean}} Kind */

/** Return a class's colours and marker. They are grey until Python answers. @param {number} label */
export const styleOf = (label) =>
  state.answer.styles[label] ?? { colour: "#999", tint: "#eee", marker: "o" };

/**
 * Return a point's shapes. It is hollow if held out, in a ring if wrong, and in a frame if it is
 * a pruning row.
 * @param {number} label @param {Kind} kind
 */
export function marker(label, { isHeld, isWrong, isPruning } = {}) {
  const { colour, marker } = styleOf(label);
  const paint = isHeld
    ? { ...lineStyle(colour, 2), fill: "white" }
    : { ...lineStyle(INK, 0.7), fill: colour };
  const shapes = [svg("path", { d: SHAPES[marker], ...paint })];
  if (isWrong) shapes.push(svg("circle", { r: 10, ...lineStyle("#c1121f", 1.8) }));
  if (isPruning) shapes.push(svg("path", { d: "M-9-9H9V9H-9Z", ...lineStyle(INK, 1) }));
  return shapes;
}

/** Return a point to put in a line of text. @param {number} label @param {Kind} kind */
export function icon(label, kind = {}) {
  const viewBox = kind.isWrong || kind.isPruning ? "-11 -11 22 22" : "-8 -8 16 16";
  return svg("svg", { class: "marker", viewBox, "aria-hidden": true }, ...marker(label, kind));
}
