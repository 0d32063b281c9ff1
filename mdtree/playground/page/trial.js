// The pane in which the learner makes a test of their own, and sees it beside the algorithm's.

import { button, find, html, refill } from "./dom.js";
import { icon } from "./markers.js";
import { rounded } from "./scales.js";
import {
  algorithmNamed,
  columnNamed,
  columnOf,
  isTable,
  knownValues,
  rangeOf,
  setLesson,
  state,
} from "./state.js";
import { scoreText } from "./words.js";

/**
 * @type {Record<string, {name: string, handles: number[]}>} The tests that are made on the plot.
 * Each handle starts at some share of the way across the node's rows, and some share of the way up.
 */
const PLANE_TESTS = {
  line: { name: "a line", handles: [0.2, 0.4, 0.8, 0.4] },
  corner: { name: "two thresholds", handles: [0.3, 0.3] },
  curve: { name: "a curve", handles: [0.4, 0.7, 0.12, 0.5, 0.22, 0.16, 0.58, 0.2, 0.68, 0.55] },
};

find("#kind").onchange = () => startTrial(find("#kind").value);
find("#threshold").oninput = () => {
  const { trial } = state.lesson;
  if (!trial) return;
  const values = [thresholdsAtNode(trial.names[0])[find("#threshold").valueAsNumber]];
  setLesson({ trial: { ...trial, values } }, true);
};

const rowsAtNode = () => state.table.rows.filter((_, i) => state.answer.step?.rows?.includes(i));

/** Return the different values of a numeric column at the node, in order. @param {string} name */
const valuesAtNode = (name) => [...new Set(knownValues(name, rowsAtNode()))].sort((a, b) => a - b);

/** Return the midpoints between a column's values at the node. @param {string} name */
function thresholdsAtNode(name) {
  const values = valuesAtNode(name);
  return values.slice(1).map((high, i) => Number((values[i] / 2 + high / 2).toPrecision(15)));
}

/** Return the different values of a categorical column at the node. @param {string} name */
function categoriesAtNode(name) {
  const cells = rowsAtNode().map((row) => row.cells[columnOf(name)]);
  return [...new Set(cells.filter((cell) => typeof cell === "string"))];
}

/** Return a first test on one attribute. @param {string} name @returns {Trial} */
function testOn(name) {
  if (columnNamed(name).numeric) {
    const thresholds = thresholdsAtNode(name);
    const value = thresholds[Math.floor(0.3 * thresholds.length)] ?? rangeOf(name, rowsAtNode())[0];
    return { kind: "threshold", names: [name], values: [value] };
  }
  if (!state.answer.step?.kinds?.includes("subset"))
    return { kind: "category", names: [name], values: [] };
  return { kind: "subset", names: [name], values: [], subset: categoriesAtNode(name).slice(0, 1) };
}

/** Start a test. @param {string} kind one of the PLANE_TESTS, or ":" and a column's name */
function startTrial(kind) {
  if (kind[0] === ":") return setLesson({ trial: testOn(kind.slice(1)) });
  const names = [state.settings.x, state.settings.y];
  const values = PLANE_TESTS[kind].handles.map((share, i) => {
    const [low, high] = rangeOf(names[i % 2], rowsAtNode());
    const value = low + share * (high - low);
    return high > low ? rounded(value, high - low, columnNamed(names[i % 2])) : value;
  });
  setLesson({ trial: { kind, names, values } });
}

/** Fill the menu of tests, and choose the learner's test in it. */
function drawMenu() {
  const { x, y, planeOnly, box } = state.settings;
  const { trial } = state.lesson;
  const prompt = { hidden: true, disabled: true, selected: true, value: "" }; // Safari lists it
  refill("#kind", html("option", prompt, "choose an attribute"));
  for (const { name, numeric } of state.table.columns) {
    const isUsed = !planeOnly || !box || name === x || name === y;
    if (isUsed && (numeric || categoriesAtNode(name).length))
      find("#kind").append(new Option(numeric ? `threshold on ${name}` : name, `:${name}`));
  }
  for (const [kind, { name }] of isTable() ? [] : Object.entries(PLANE_TESTS))
    find("#kind").append(new Option(name, kind));
  if (trial) find("#kind").value = trial.kind in PLANE_TESTS ? trial.kind : `:${trial.names[0]}`;
}

/** Show the slider for a threshold, or a box to tick for each category of a subset. */
function drawTestControls() {
  const { trial } = state.lesson;
  const values = trial?.kind === "threshold" ? valuesAtNode(trial.names[0]) : [];
  const gap = values.filter((value) => value <= Number(trial?.values[0])).length - 1;
  Object.assign(find("#threshold"), {
    max: values.length - 2,
    value: gap,
    hidden: values.length < 2,
  });
  const boxes = (trial?.subset ? categoriesAtNode(trial.names[0]) : []).map((category, _, all) => {
    const checked = trial?.subset?.includes(category) || undefined;
    const isInSubset = (/** @type {string} */ each) => trial?.subset?.includes(each);
    const subset = all.filter((each) => (each === category ? !checked : isInSubset(each)));
    const change = () => trial && setLesson({ trial: { ...trial, subset } });
    return html("label", {}, html("input", { type: "checkbox", checked, change }), category);
  });
  refill("#subset", ...boxes);
}

/**
 * Show the learner's test beside the algorithm's. On a plot, the learner starts with the kind of
 * test that the algorithm makes.
 * @param {Step} step
 */
export function drawTrial({ mine, theirs, measure, verdict = "", kinds = [] }) {
  const { trial, revealed } = state.lesson;
  if (!trial && !isTable())
    return startTrial(kinds.find((kind) => kind in PLANE_TESTS) ?? `:${state.settings.x}`);
  drawMenu();
  drawTestControls();
  /** @type {(who: string, card?: Card) => HTMLElement} */
  const title = (who, card) => {
    const score = card ? `${measure} ${scoreText(card.score)}` : "no test";
    return html("h3", {}, who, html("span", {}, score));
  };
  const name = algorithmNamed(state.settings.algorithm).title;
  const reveal = button("Show its test", () => setLesson({ revealed: true }));
  const theirBody = theirs && !revealed ? reveal : branchTable(theirs);
  refill(
    "#work",
    html("h3", { role: "status" }, verdict),
    html("div", { class: "test mine" }, title("Yours", mine), branchTable(mine)),
    html("div", { class: "test theirs" }, title(`${name}'s`, theirs), theirBody),
  );
}

/** Return the rows of each class that go down each branch of a test. @param {Card} [card] */
function branchTable(card) {
  const table = html("table");
  const { classes } = state.table;
  for (const { name, counts } of card?.branches ?? []) {
    const cell = html("td", {}, counts.length ? "" : "no rows");
    for (const [label, count] of counts)
      cell.append(html("span", {}, icon(label), ` ${count} of class ${classes[label]}`));
    table.append(html("tr", {}, html("td", {}, name), cell));
  }
  const unknown = card?.unknown ? `Rows with an unknown value, in no branch: ${card.unknown}` : "";
  return html("div", {}, card?.branches[0]?.name === "yes" ? card.text : "", table, unknown);
}
