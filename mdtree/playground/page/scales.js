// Round values along a numeric column, and their text. The numbers may stand for dates (as
// milliseconds since 1970), durations (as seconds) or ordered categories. Python writes those.

import { clamp } from "./dom.js";
import { ask } from "./python.js";

const DAY = 86400;
const MONTH = (1000 * DAY * 365.2425) / 12; // on average, in milliseconds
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
 * @param {number} low @param {number} high @param {number} count @param {Partial<Column>} column
 */
export function ticks(low, high, count, { unit, levels } = {}) {
  const least = (high - low) / Math.max(2, count);
  if (levels)
    return [...levels.keys()].filter((i) => low <= i && i <= high && i % Math.ceil(least) === 0);
  if (unit === "date" && least > MONTH / 2) return monthStarts(low, high, least / MONTH);
  const step = roundStep(least, unit);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(14)));
}

/**
 * Return the first days of some months or years, at least so many months apart.
 * @param {number} low @param {number} high @param {number} least
 */
function monthStarts(low, high, least) {
  const step = [1, 2, 3, 6].find((months) => months >= least) ?? 12 * roundStep(least / 12);
  const first = Math.floor((12 * 1970 + low / MONTH) / step); // in steps from the year 0
  const length = Math.ceil((high - low) / MONTH / step) + 2;
  const starts = Array.from({ length }, (_, i) => Date.UTC(1970, (first + i) * step - 12 * 1970));
  return starts.filter((start) => low <= start && start <= high);
}

/**
 * Return a value without the digits that are too small to see on an axis of this length.
 * @param {number} value @param {number} length @param {Partial<Column>} column
 */
export function rounded(value, length, { unit, levels } = {}) {
  if (levels) return clamp(Math.round(value), 0, levels.length - 1);
  if (!unit) return Number(value.toFixed(clamp(Math.ceil(2.5 - Math.log10(length)), 0, 100)));
  const step = roundStep(length / 500, unit);
  return Number((Math.round(value / step) * step).toPrecision(14));
}

/** Return whether Python must write a column's numbers. @param {Column} [column] */
export const isWritten = (column) => !!(column?.unit || column?.levels);

/** @type {Map<string, string>} The text that Python has given for each column and number. */
const texts = new Map();
/** @type {Set<string>} Those to ask for next. */
const wanted = new Set();

/**
 * Return a cell as text. If we must ask Python, return "…" and send a "newtexts" event later.
 * @param {Cell} cell @param {Column} [column]
 */
export function cellText(cell, column) {
  if (typeof cell !== "number" || !isWritten(column)) return String(cell ?? "?");
  const key = JSON.stringify([column, cell]);
  const known = texts.get(key);
  if (known !== undefined) return known;
  if (!wanted.size) queueMicrotask(askForTexts);
  wanted.add(key);
  return "…";
}

/** Ask for all the texts that are wanted, in one question. */
async function askForTexts() {
  const keys = [...wanted];
  wanted.clear();
  const cells = keys.map((key) => JSON.parse(key));
  const reply = await ask("texts", { cells }).catch(() => null);
  if (!reply) return;
  for (const [i, key] of keys.entries()) texts.set(key, reply.texts[i]);
  dispatchEvent(new Event("newtexts"));
}
