// The words around the pictures: titles, scores, captions, and the hint at the foot of the page.

import { find, html, refill } from "./dom.js";
import { icon } from "./markers.js";
import {
  algorithmNamed,
  algorithmsShown,
  columnOf,
  ensembleShown,
  isMode,
  isTable,
  state,
} from "./state.js";

/** @type {Record<string, string>} */
const HINTS = {
  play: "Drag a point. Click to add one, or to change its class. Point at a node to see its rows.",
  table: "Type in any cell, and the tree follows. Point at a node to see its rows.",
  step: "Candidates are green: longer, larger or darker for a higher score. Point at one in the list.",
  prune: "The tree is grown. Each step now decides whether a subtree stays or is replaced.",
  finished: "Point at a node to see its rows, or click it to go back to its step.",
  forest:
    "A larger point was drawn more often, and a faint one not at all. The lines are this tree's.",
  adaboost: "A point's area is its weight. The lines are this tree's.",
  try: "Choose a test of your own, and move it. How high can you make its score?",
  choose: "Choose an attribute to test. Can you find the one with the highest score?",
  code: "This is the source that is running. Press Next to see each candidate scored, or skip to the choice.",
};
/** @type {Record<string, string>} */
const DASHED = {
  rectangle: "Dashed: each class's rectangle. ",
  level: "Dashed: where the polynomial is 0, 0.25, 0.75 and 1. ",
};
const SLICE =
  "So a correctly classified point may lie in another colour. To avoid that, tick “Learn from these two only”.";
/** @type {Record<string, string>} */
const ENSEMBLES = { forest: "Forest of ", adaboost: "AdaBoost with " };
const TOO_LARGE = "These numbers are too large to plot.";

/** Return a score with four decimals, and never as "-0.0000". @param {number} score */
export const scoreText = (score) => (Math.abs(score) < 5e-5 ? 0 : score).toFixed(4);

/** Return a test in words. @param {Partial<Candidate>} test */
export const testText = ({ text, allowed = true }) => text + (allowed ? "" : " (not allowed)");

/** Return the hint that suits what is on the page. */
export function hint() {
  const { step } = state.answer;
  if (step?.weights) return HINTS[state.settings.ensemble];
  if (isMode("step") && step && !step.candidates) return step.path ? HINTS.prune : HINTS.finished;
  if (isMode("try")) return state.lesson.trial?.values.length ? HINTS.try : HINTS.choose;
  return isTable() && !isMode("code") ? HINTS.table : HINTS[state.settings.mode];
}

/** Return the words under the plot or the table, which say what is drawn there. */
function caption() {
  const { code, step, slice } = state.answer;
  if (code && isTable()) return "";
  if (code)
    return code.reason
      ? "Black: the chosen test."
      : "Black: the current test. Green: the best so far.";
  if (isTable()) return state.settings.y && !state.settings.box ? TOO_LARGE : "";
  const winner = step?.chosen ? step.candidates?.[0] : undefined;
  if (winner && (winner.outline ?? winner.x ?? winner.y) === undefined)
    return "The chosen test uses an attribute that is not on this plane.";
  const dashed = DASHED[step?.marks?.[0]?.kind ?? ""] ?? "";
  return dashed + (slice ? `The regions are a slice, at ${slice}. ${SLICE}` : "");
}

/** Return the key to the hollow, the ringed and the framed points. @param {Tree} [tree] */
function legend(tree) {
  const { rows } = state.table;
  const training = rows.filter((row) => !row.held).length;
  const pruning = tree?.pruning.length ?? 0;
  const plane = isTable() ? [] : [state.settings.x, state.settings.y].map(columnOf);
  const unseen = rows.filter((row) => plane.some((column) => row.cells[column] === null)).length;
  const entries = [];
  if (unseen) entries.push([`Not shown, as a value is unknown: ${unseen} of ${rows.length} rows.`]);
  if (tree?.vote?.length) entries.push(["Darker: a clearer vote."]);
  if (!isTable() && training < rows.length) entries.push([icon(0, { isHeld: true }), " held out"]);
  if (!isTable() && isMode("play") && tree?.wrong.length)
    entries.push([icon(0, { isWrong: true }), " classified wrongly"]);
  if (pruning) {
    const share = ` pruning rows: ${pruning} of the ${training} training rows.`;
    const rest = ` The tree grows on the other ${training - pruning}.`;
    entries.push([icon(0, { isPruning: true }), share, rest]);
  }
  return entries.map((parts) => html("span", {}, ...parts));
}

/**
 * Return a tree's accuracy on the training rows or on the held-out rows.
 * @param {Tree | undefined} tree @param {Row[]} rows @param {boolean} held
 */
function accuracy(tree, rows, held) {
  const count = rows.filter((row) => row.held === held).length;
  if (!tree || !count || isMode("code") || isMode("try")) return "";
  const right = count - tree.wrong.filter((i) => rows[i].held === held).length;
  // Only a perfect score is shown as 100%.
  const share = Math.min(Math.round((100 * right) / count), right < count ? 99 : 100);
  const percent = html("b", {}, `${share}%`);
  const words = ` of ${count} ${held ? "held out" : "training"}`;
  return html("span", { title: `${right} of ${count} right` }, percent, words);
}

/** Write the words on each algorithm's cards. @param {Row[]} rows those that Python was given */
export function drawWords(rows) {
  for (const [side, name] of algorithmsShown().entries()) {
    const tree = state.answer.trees[side];
    const { title, about } = algorithmNamed(name);
    const { index = 0, count, voters } = tree?.member ?? {};
    find(`#data-${side}`).classList.toggle("many", !!ensembleShown());
    const ensemble = ENSEMBLES[ensembleShown()] ?? "";
    refill(`#data-${side} h2`, ensemble, voters ? `${voters} × ` : "", title);
    refill(`#data-${side} .scores`, accuracy(tree, rows, false), accuracy(tree, rows, true));
    refill(`#data-${side} .caption`, ...legend(tree), caption());
    const size = tree && isMode("play") ? tree.size : "";
    const treeName = count ? `Tree ${index + 1} of ${count} ` : `${title}'s tree `;
    refill(`#tree-${side} h2`, treeName, html("small", {}, size));
    const words = count ? "Step shows each of the trees, and the vote so far." : about;
    refill(`#tree-${side} .about`, isMode("play") && !state.settings.second ? words : "");
  }
}
