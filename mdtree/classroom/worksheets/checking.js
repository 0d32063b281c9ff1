// Checking a typed answer. The worksheets and the playground's lessons both use this file.

/** @typedef {string | number[]} Value One of a list of choices, or the numbers in an answer. */

/**
 * @typedef {object} Expected
 * @property {number} size How many numbers the answer has, or 0 if it is one of a list of choices.
 * @property {Value[]} [right] Every right answer. Without this, we only check that it can be read.
 * @property {number} [tolerance] How far each number may be out, to allow for rounding.
 * @property {Record<string, Value>} [mistakes] What each usual mistake gives, by its name.
 */

/**
 * @typedef {object} Verdict
 * @property {"" | "unreadable" | "right" | "wrong"} state Empty if there is nothing to judge.
 * @property {string} message A sentence for the student.
 * @property {string} [mistake] The name of the usual mistake that the answer shows.
 */

const ROUNDING = 0.006; // as in paper.py: a score may be rounded to two decimals

/**
 * Return the numbers in some text, or null if there are not `size` of them.
 * This must agree with `read_numbers` in paper.py.
 * @param {string} typed
 * @param {number} size
 */
export function readNumbers(typed, size) {
  const text = typed.replace(/[−–]/g, "-");
  const withPoints = text.includes(".") ? text : text.replace(/(?<=\d),(?=\d)/g, ".");
  for (const [written, below] of [[withPoints, "(?:/([1-9]\\d*))?"], [text, "()"]]) {
    const pattern = new RegExp(`((?<![\\d.])-?\\d*\\.?\\d+|\\d+)${below}`, "g");
    const found = Array.from(written.matchAll(pattern));
    if (found.length === size) return found.map((m) => Number(m[1]) / Number(m[2] || 1));
  }
  return null;
}

/**
 * Return whether a typed answer is right, and what to tell the student.
 * @param {string} typed
 * @param {Expected} expected
 * @returns {Verdict}
 */
export function checkAnswer(typed, { size, right, tolerance = ROUNDING, mistakes = {} }) {
  if (/^[\s−–-]*$/.test(typed) && (size || !typed)) return { state: "", message: "" };
  const given = size ? readNumbers(typed, size) : typed;
  if (given === null) {
    const message = size > 1 ? `Type ${size} numbers, with commas between.` : "Type one number.";
    return { state: "unreadable", message };
  }
  if (!right) return { state: "", message: "" };
  /** @param {Value} wanted */
  const agrees = (wanted) =>
    typeof given === "string"
      ? given === wanted
      : given.every((number, i) => Math.abs(number - Number(wanted[i])) <= tolerance);
  if (right.some(agrees)) return { state: "right", message: "Right." };
  if (!right.length) return { state: "wrong", message: "This one should stay empty." };
  const mistake = Object.keys(mistakes).find((name) => agrees(mistakes[name]));
  const message = mistake ? `Not yet. Likely mistake: ${mistake}.` : "Not yet.";
  return { state: "wrong", message, mistake };
}
