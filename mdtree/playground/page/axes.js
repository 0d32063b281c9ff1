// Where a value is on a plot, and the axes that say so.

import { clamp, rem, svg } from "./dom.js";

export const [INK, GREY] = ["#1c2430", "#566070"];
export const FONT = "Helvetica, Arial, sans-serif";

/**
 * Return the attributes of a line. They are not in the style sheet, so that a download has them.
 * @param {string} stroke the colour @param {number} width @param {string} [dashes]
 */
export function pen(stroke, width, dashes) {
  return { fill: "none", stroke, "stroke-width": width, "stroke-dasharray": dashes };
}

/** The place of the plotted box within an element of a given size. */
export class Axes {
  /** @param {Element} element @param {number[]} box */
  constructor(element, box) {
    this.box = box;
    this.unit = rem();
    const widest = Math.max(...ticks(box[2], box[3], 8).map((tick) => String(tick).length));
    this.left = (2.3 + 0.5 * widest) * this.unit;
    this.top = 0.2 * this.unit;
    this.width = Math.max(1, element.clientWidth - this.left - this.unit);
    this.height = Math.max(1, element.clientHeight - this.top - 2.7 * this.unit);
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
      const digits = Math.ceil(2.5 - Math.log10(high - low));
      const value = low + clamp(share, 0, 1) * (high - low);
      return Number(value.toFixed(clamp(digits, 0, 100)));
    });
  }

  /** Return the frame, the numbers and the names of the axes. @param {string[]} names */
  draw([xName, yName]) {
    const { width, height, unit, box } = this;
    /** @type {(x: number, y: number, words: string | number, more?: object) => SVGElement} */
    const text = (x, y, words, more) => svg("text", { x, y, ...more }, String(words));
    const named = { fill: INK, "font-weight": 600, "font-size": unit };
    const [atEnd, upright] = [{ "text-anchor": "end" }, { transform: "rotate(-90)" }];
    const frame = svg("g", { fill: GREY, "font-size": 0.86 * unit, "text-anchor": "middle" });
    frame.append(svg("rect", { width, height, ...pen("#8a92a0", 1) }));
    for (const x of ticks(box[0], box[1], width / unit / 5))
      frame.append(text(this.place([x, 0])[0], height + 1.1 * unit, x));
    for (const y of ticks(box[2], box[3], Math.min(8, height / unit / 3)))
      frame.append(text(-0.4 * unit, this.place([0, y])[1] + 0.3 * unit, y, atEnd));
    frame.append(text(width / 2, height + 2.3 * unit, xName, named));
    frame.append(text(-height / 2, 1.5 * unit - this.left, yName, { ...named, ...upright }));
    return frame;
  }
}

/**
 * Return up to about `count` round numbers.
 * @param {number} low @param {number} high @param {number} count
 */
function ticks(low, high, count) {
  const least = (high - low) / Math.max(2, count);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(14)));
}
