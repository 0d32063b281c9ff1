// Round values along a numeric column, and their text. A column's `unit` may say that it holds
// dates, as milliseconds since 1970, or durations, as seconds.

import { clamp } from "./dom.js";

const DAY = 86400;
const CLOCK_STEPS = [5, 15, 30, 60, 300, 900, 1800, 3600, 7200, DAY / 4, DAY / 2, DAY]; // seconds

/**
 * Return the smallest round step that is at least this long.
 * @param {number} least @param {Unit} [unit] @returns {number}
 */
function roundStep(least, unit) {
  if (unit === "date") return 1000 * roundStep(least / 1000, "duration");
  if (unit && least > 1)
    return CLOCK_STEPS.find((step) => step >= least) ?? DAY * roundStep(least / DAY);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * Return up to about `count` round values.
 * @param {number} low @param {number} high @param {number} count @param {Unit} [unit]
 */
export function ticks(low, high, count, unit) {
  const step = roundStep((high - low) / Math.max(2, count), unit);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(14)));
}

/**
 * Return a value without the digits that are too small to see on an axis of this length.
 * @param {number} value @param {number} length @param {Unit} [unit]
 */
export function rounded(value, length, unit) {
  if (!unit) return Number(value.toFixed(clamp(Math.ceil(2.5 - Math.log10(length)), 0, 100)));
  const step = roundStep(length / 500, unit);
  return Number((Math.round(value / step) * step).toPrecision(14));
}

/** Return a cell as text. @param {Cell} cell @param {Unit} [unit] @returns {string} */
export function cellText(cell, unit) {
  if (typeof cell !== "number" || !unit) return String(cell ?? "?");
  if (unit === "duration" && cell < 0) return `−${cellText(-cell, unit)}`;
  const moment = new Date(unit === "date" ? cell : 1000 * cell).toJSON(); // null if out of range
  if (!moment) return String(cell);
  const [date, time] = moment.replace(/(:00)?\.000Z|Z/, "").split("T");
  if (unit === "duration") return Math.floor(cell / 3600) + time.slice(2);
  return time === "00:00" ? date : `${date} ${time}`;
}
