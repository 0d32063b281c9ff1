// What a lesson draws over the regions: candidates, constructions and the learner's own test.

import { GREY, INK, lineStyle } from "./axes.js";
import { svg } from "./dom.js";
import { isMode, state } from "./state.js";

/** @typedef {import("./axes.js").Axes} Axes */

const ACCENT = "#0b6e69";
const MINE = "#a0218c";
const DASHED = lineStyle(GREY, 1.5, "6 4");
const LABEL = { ...lineStyle("white", 4), fill: INK, "paint-order": "stroke", "font-weight": 600 };

/**
 * Return one of Python's outlines, stretched over the plot.
 * @param {Axes} axes @param {string} d @param {object} paint
 */
export function outline(axes, d, paint) {
  const transform = `scale(${axes.width / 1000} ${axes.height / 1000})`;
  return svg("path", { d, transform, "vector-effect": "non-scaling-stroke", ...paint });
}

/** Return the boundary of a test. @param {Axes} axes @param {Test} test @param {object} paint */
export function boundary(axes, test, paint) {
  const [x, y] = axes.place([test.x ?? NaN, test.y ?? NaN]);
  const d = (isNaN(x) ? "" : `M${x} 0V${axes.height}`) + (isNaN(y) ? "" : `M0 ${y}H${axes.width}`);
  return test.outline ? outline(axes, test.outline, paint) : svg("path", { d, ...paint });
}

/**
 * Return each candidate's score as a share of the highest.
 * @param {Candidate[]} candidates
 */
export function sharesOf(candidates) {
  const highest = Math.max(1e-9, ...candidates.map((test) => test.score));
  return candidates.map((test) => Math.max(0, test.score) / highest);
}

/**
 * Return a candidate, drawn more strongly the higher it scores. A threshold is a bar that stands on
 * its axis, a pair of thresholds is a dot, and any other test is its boundary.
 * @param {Axes} axes @param {Candidate} test
 * @param {number} share of the highest score @param {number} count of all the candidates
 */
function candidate(axes, test, share, count) {
  const [x, y] = axes.place([test.x ?? NaN, test.y ?? NaN]);
  if (test.outline)
    return outline(axes, test.outline, {
      ...lineStyle(ACCENT, 1 + share),
      opacity: 0.3 + 0.6 * share,
    });
  if (!isNaN(x + y)) {
    const r = 0.7 + share ** 2 * Math.min(9, axes.height / Math.sqrt(count) / 2.4);
    return svg("circle", { cx: x, cy: y, r, fill: ACCENT, opacity: 0.5 });
  }
  const length = 2 + (share * axes.height) / 6;
  const upright = isNaN(x) ? "" : `M${x} ${axes.height}v${-length}`;
  const d = isNaN(y) ? upright : `M0 ${y}h${length}`;
  return svg("path", { d, ...lineStyle(ACCENT, 3), opacity: 0.8 });
}

/** Return one part of a construction, with its name. @param {Axes} axes @param {Mark} mark */
function construction(axes, { kind, points = [], outline: level }) {
  if (level !== undefined) return [outline(axes, level, DASHED)];
  const places = points.map((point) => axes.place(point));
  const [[x1, y1], [x2, y2] = []] = places;
  if (kind === "rectangle")
    return [svg("path", { d: `M${x1} ${y1}H${x2}V${y2}H${x1}Z`, ...DASHED })];
  const isMinor = kind === "inner_points";
  const r = axes.unit * ({ pivot: 0.55, inner_points: 0.22 }[kind] ?? 0.36);
  const parts = places.flatMap(([x, y]) => [
    svg("circle", { cx: x, cy: y, r, ...lineStyle(INK, 2), fill: isMinor ? INK : "white" }),
    svg("text", { x: x + r + 3, y: y - r, ...LABEL }, isMinor ? "" : kind.replace(/s$/, "")),
  ]);
  return kind === "means" && places.length > 1
    ? [svg("line", { x1, y1, x2, y2, ...DASHED }), ...parts]
    : parts;
}

/**
 * Return the places of the handles by which the learner drags their own test.
 * @param {Axes} axes
 */
export function handles(axes) {
  const { trial } = state.lesson;
  if (!trial || !isMode("try")) return [];
  const { names, values } = trial;
  if (names.length === 2)
    return values.flatMap((x, i) => (i % 2 ? [] : [axes.place([x, values[i + 1]])]));
  const [x, y] = axes.place([values[0], values[0]]);
  if (names[0] === state.settings.x) return [[x, axes.height / 2]];
  return names[0] === state.settings.y ? [[axes.width / 2, y]] : [];
}

/** Return what goes under the points, and what goes over them. @param {Axes} axes */
export function overlay(axes) {
  const { step, code } = state.answer;
  const tests = step?.candidates ?? [];
  const under = sharesOf(tests).map((share, i) => candidate(axes, tests[i], share, tests.length));
  if (code?.best)
    under.push(boundary(axes, code.best, { class: "best", ...lineStyle(ACCENT, 6), opacity: 0.6 }));
  const chosen = code?.test ?? (step?.chosen ? tests[0] : state.lesson.revealed && step?.theirs);
  if (chosen) under.push(boundary(axes, chosen, { class: "chosen", ...lineStyle(INK, 3) }));
  if (step?.mine) under.push(boundary(axes, step.mine, lineStyle(MINE, 3, "9 5")));
  const over = ((step ?? code)?.marks ?? []).flatMap((mark) => construction(axes, mark));
  const handle = { class: "handle", r: 0.75 * axes.unit, ...lineStyle(MINE, 4), fill: "white" };
  for (const [cx, cy] of handles(axes)) over.push(svg("circle", { cx, cy, ...handle }));
  return [under, over];
}
