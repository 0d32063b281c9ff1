// The pane in which the learner makes a test of their own, and sees it beside the algorithm's.

import { button, find, html, refill } from "./dom.js";
import { icon } from "./markers.js";
import { rounded } from "./scales.js";
import { columnNamed, isTable, knownValues, rangeOf, setLesson, state } from "./state.js";

/** @type {Record<string, string>} The other algorithms start with a threshold. */
const USUAL_TESTS = { je: "corner", lac1: "line", lac2: "line", nlac: "line", omni: "line" };

find("#kind").onchange = () => startTrial(find("#kind").value);
find("#threshold").oninput = () => {
  const { trial } = state.lesson;
  if (!trial) return;
  const values = [thresholdsAtNode(trial.names[0])[find("#threshold").valueAsNumber]];
  setLesson({ trial: { ...trial, values } }, true);
};

const rowsAtNode = () => state.table.rows.filter((_, i) => state.answer.step?.rows?.includes(i));

/** Return the midpoints between a column's values at the node. @param {string} name */
function thresholdsAtNode(name) {
  const values = [...new Set(knownValues(name, rowsAtNode()))].sort((a, b) => a - b);
  return values.slice(1).map((high, i) => Number((values[i] / 2 + high / 2).toPrecision(15)));
}

/** Start a test. @param {string} kind "line", "corner", or ":" and a column's name */
function startTrial(kind) {
  const [{ x, y }, name] = [state.settings, kind.slice(1)];
  /** @type {(column: string, share: number) => number} */
  const along = (column, share) => {
    const [low, high] = rangeOf(column, rowsAtNode());
    const value = low + share * (high - low);
    return high > low ? rounded(value, high - low, columnNamed(column).unit) : value;
  };
  if (kind[0] === ":") {
    const values = columnNamed(name).numeric ? [along(name, 0.3)] : [];
    return setLesson({ trial: { kind: "attribute", names: [name], values } });
  }
  const line = [along(x, 0.2), along(y, 0.4), along(x, 0.8), along(y, 0.4)];
  const corner = [along(x, 0.3), along(y, 0.3)];
  setLesson({ trial: { kind, names: [x, y], values: kind === "line" ? line : corner } });
}

/** Fill the menu of tests. On a plot, start with the kind of test that the algorithm makes. */
function offerTests() {
  const { x, y, planeOnly, algorithm } = state.settings;
  refill("#kind", html("option", { hidden: true, value: "" }, "choose an attribute"));
  for (const { name, numeric } of state.table.columns) {
    if (!planeOnly || !state.settings.box || name === x || name === y)
      find("#kind").append(new Option(numeric ? `threshold on ${name}` : name, `:${name}`));
  }
  if (isTable()) return;
  find("#kind").append(new Option("a line", "line"), new Option("two thresholds", "corner"));
  find("#kind").value = USUAL_TESTS[algorithm] ?? `:${x}`;
  startTrial(find("#kind").value);
}

/** Show the learner's test beside the algorithm's. @param {Step} step */
export function drawTrial({ mine, theirs, measure }) {
  const { trial, revealed } = state.lesson;
  if (!trial) offerTests();
  if (trial !== state.lesson.trial) return; // a test has just started, and Python will score it
  const thresholds = trial?.values.length === 1 ? thresholdsAtNode(trial.names[0]) : [];
  const value = thresholds.filter((threshold) => threshold < Number(trial?.values[0])).length;
  const hidden = !thresholds.length;
  Object.assign(find("#threshold"), { max: thresholds.length - 1, value, hidden });

  /** @type {(who: string, card?: Card) => HTMLElement} */
  const title = (who, card) => {
    const score = card ? `${measure} ${Math.max(0, card.score).toFixed(4)}` : "no test";
    return html("h3", {}, who, html("span", {}, score));
  };
  const name = find("#algorithms [aria-pressed=true]").textContent;
  const reveal = button("Show its test", () => setLesson({ revealed: true }));
  const theirBody = theirs && !revealed ? reveal : branchTable(theirs);
  const lead = (mine?.score ?? 0) - (theirs?.score ?? 0);
  refill(
    "#work",
    html("div", { class: "test mine" }, title("Yours", mine), branchTable(mine)),
    html("div", { class: "test theirs" }, title(`${name}'s`, theirs), theirBody),
    html("h3", { role: "status" }, trial ? verdict(lead, name) : "Which attribute would you test?"),
  );
}

/** Say who has the higher score. @param {number} lead the learner's @param {string} name */
function verdict(lead, name) {
  if (Math.abs(lead) < 5e-5) return `You have matched ${name}.`;
  return lead > 0 ? `You beat ${name} at this node.` : `${name} is ahead. Can you match it?`;
}

/** Return the rows of each class that go down each branch of a test. @param {Card} [card] */
function branchTable(card) {
  const table = html("table");
  for (const { name, counts } of card?.branches ?? []) {
    const cell = html("td", {}, counts.length ? "" : "no rows");
    for (const [label, count] of counts)
      cell.append(html("span", {}, icon(label), ` ${state.table.classes[label]}: ${count}`));
    table.append(html("tr", {}, html("td", {}, name), cell));
  }
  return html("div", {}, card?.branches[0].name === "yes" ? card.text : "", table);
}
