// Where a value is on a plot, and the axes that say so.

import { clamp, rem, svg } from "./dom.js";
import { cellText, rounded, ticks } from "./scales.js";

export const INK = "#1c2430";
export const GREY = "#566070";
export const FONT = "Helvetica, Arial, sans-serif";
const ALIKE = 0.2; // two axes have one scale if their ranges differ by less than this share
const ROOMY = 18; // and the plot is taller than this, in rem

/**
 * Return the attributes of a line. They are not in the style sheet, so that a download has them.
 * @param {string} stroke the colour @param {number} width @param {string} [dashes]
 */
export function lineStyle(stroke, width, dashes) {
  return { fill: "none", stroke, "stroke-width": width, "stroke-dasharray": dashes };
}

/** The place of the plotted box within an element of a given size. */
export class Axes {
  /** @param {Element} element @param {number[]} box @param {Column[]} columns across, and up */
  constructor(element, box, columns = []) {
    this.box = box;
    this.columns = columns;
    this.unit = rem();
    const widest = Math.max(...this.labels(1, 8).map(([, words]) => words.length));
    this.margin = this.left = (2.3 + 0.5 * widest) * this.unit;
    this.top = 0.2 * this.unit;
    this.width = Math.max(1, element.clientWidth - this.left - this.unit);
    this.height = Math.max(1, element.clientHeight - this.top - 2.7 * this.unit);
    const shape = (box[1] - box[0]) / (box[3] - box[2]);
    if (Math.abs(shape - 1) < ALIKE && this.height > ROOMY * this.unit) this.useOneScale(shape);
  }

  /** Shrink the longer side, so that a circle looks round. @param {number} shape width / height */
  useOneScale(shape) {
    const width = Math.min(this.width, this.height * shape);
    this.left += (this.width - width) / 2;
    this.top += (this.height - width / shape) / 2;
    this.width = width;
    this.height = width / shape;
  }

  /** Return a point's place in pixels, from the top left of the box. @param {Point} point */
  place([x, y]) {
    const [left, right, bottom, top] = this.box;
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  }

  /**
   * Return the point at a place, kept within the box and rounded to a few digits.
   * @param {Point} place
   */
  pointAt([across, down]) {
    return [across / this.width, 1 - down / this.height].map((share, axis) => {
      const [low, high] = this.box.slice(2 * axis);
      const value = low + clamp(share, 0, 1) * (high - low);
      return rounded(value, high - low, this.columns[axis]);
    });
  }

  /**
   * Return up to about `count` values to mark on an axis, each with its text.
   * @param {number} axis @param {number} count @returns {[number, string][]}
   */
  labels(axis, count) {
    const [low, high] = this.box.slice(2 * axis);
    const column = this.columns[axis];
    return ticks(low, high, count, column).map((tick) => [tick, cellText(tick, column)]);
  }

  /** Return the frame, the numbers and the names of the axes. */
  draw() {
    const { width, height, unit } = this;
    const [across, up] = this.columns;
    /** @type {(x: number, y: number, words: string, more?: object) => SVGElement} */
    const text = (x, y, words, more) => svg("text", { x, y, ...more }, words);
    const named = { fill: INK, "font-weight": 600, "font-size": unit };
    const atEnd = { "text-anchor": "end" };
    const upright = { transform: "rotate(-90)" };
    const frame = svg("g", { fill: GREY, "font-size": 0.86 * unit, "text-anchor": "middle" });
    frame.append(svg("rect", { width, height, ...lineStyle("#8a92a0", 1) }));
    for (const [x, words] of this.labels(0, width / unit / (across.unit === "date" ? 11 : 5))) {
      const [middle] = this.place([x, 0]);
      const fits = middle + 0.25 * unit * words.length <= width + unit;
      if (fits) frame.append(text(middle, height + 1.1 * unit, words));
    }
    for (const [y, words] of this.labels(1, Math.min(8, height / unit / 3)))
      frame.append(text(-0.4 * unit, this.place([0, y])[1] + 0.3 * unit, words, atEnd));
    frame.append(text(width / 2, height + 2.3 * unit, across.name, named));
    frame.append(text(-height / 2, 1.5 * unit - this.margin, up.name, { ...named, ...upright }));
    return frame;
  }
}
