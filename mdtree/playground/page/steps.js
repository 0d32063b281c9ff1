// The panes for stepping through a tree's growth, and for trying a test of one's own.

import { find, html, refill } from "./dom.js";
import { icon } from "./markers.js";
import { change, set, state, valuesOf } from "./state.js";

const MOST_LISTED = 200;

export function listenToSteps() {
  /** @param {number} by */
  const go = (by) => {
    const last = (state.answer.step?.count ?? 1) - 1;
    set({ step: Math.max(0, Math.min(last, Math.min(last, state.settings.step) + by)) });
  };
  find("#back").onclick = () => go(-1);
  find("#next").onclick = () => go(1);
  find("#step").oninput = () => set({ step: find("#step").valueAsNumber });
  find("#kind").onchange = () => tryKind(find("#kind").value);
  find("#threshold").oninput = () => {
    const { trial } = state.lesson;
    const values = [Number(find("#threshold").valueAsNumber.toPrecision(5))];
    if (trial) change({ lesson: { ...state.lesson, trial: { ...trial, values } } }, true);
  };
}

/** Show the current step. @param {Step} step @param {(test: Test) => void} onPoint */
export function drawStep(step, onPoint) {
  refill(find("#step-title"), [
    step.title,
    " ",
    html("small", {}, `step ${step.index + 1} of ${step.count}`),
  ]);
  Object.assign(find("#step"), { max: step.count - 1, value: step.index });
  find("#back").ariaDisabled = String(step.index === 0);
  find("#next").ariaDisabled = String(step.index === step.count - 1);
  if (step.measure) return drawTrial(step);
  const notes = html("div");
  const end = `It has ${state.answer.trees[0].size}.`;
  if (step.notes)
    notes.innerHTML = step.notes; // explain has escaped every name in it
  else
    notes.append(
      state.settings.options.prune || step.count > step.paths.length + 1
        ? end
        : `${end} To prune it, choose a way under Options.`,
    );
  refill(find("#work"), [...candidateList(step, onPoint), notes]);
  find("#work").scrollTop = 0;
}

/** @param {Step} step @param {(test: Test) => void} onPoint */
function candidateList({ candidates = [], chosen, thinned, scoredBy }, onPoint) {
  const top = Math.max(1e-9, ...candidates.map((test) => test.score));
  const lines = candidates.slice(0, MOST_LISTED).map((test, i) => {
    const [isWinner, point] = [chosen && i === 0, () => onPoint(test)];
    return html(
      "button",
      {
        class: isWinner ? "winner" : "",
        pointerenter: point,
        focus: point,
        tabindex: i < 10 ? 0 : -1,
      },
      html("span", {}, (isWinner ? "✓ " : "") + test.text + (test.allowed ? "" : " (not allowed)")),
      html("span", { class: "bar", style: `width: ${(100 * Math.max(0, test.score)) / top}%` }),
      Math.abs(test.score) < 5e-5 ? "0.0000" : test.score.toFixed(4),
    );
  });
  const some = candidates.length > MOST_LISTED ? `The best ${MOST_LISTED}` : "The";
  const title = thinned ? "The winner, and a sample of the grid" : `${some} candidates`;
  return lines.length
    ? [html("h3", {}, `${title}, by ${scoredBy}`), html("div", { class: "candidates" }, ...lines)]
    : [];
}

/**
 * Return the least and the greatest value of a column, among the rows at the node.
 * @param {string} name
 */
function rangeAtNode(name) {
  const values = valuesOf(
    name,
    state.table.rows.filter((_, i) => state.answer.step?.rows?.includes(i)),
  );
  return values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
}

/**
 * Start a test of the learner's own.
 * @param {string} choice "line", "corner", or ":" and a column's name
 */
function tryKind(choice) {
  const { x, y } = state.settings;
  /** @type {(name: string, share: number) => number} */
  const along = (name, share) => {
    const [low, high] = rangeAtNode(name);
    return Number((low + share * (high - low)).toPrecision(5));
  };
  const values =
    choice === "line"
      ? [along(x, 0.2), along(y, 0.4), along(x, 0.8), along(y, 0.4)]
      : [along(x, 0.3), along(y, 0.3)];
  const single = {
    kind: "attribute",
    names: [choice.slice(1)],
    values: [along(choice.slice(1), 0.3)],
  };
  change({
    lesson: {
      ...state.lesson,
      trial: choice[0] === ":" ? single : { kind: choice, names: [x, y], values },
    },
  });
}

/** Show the learner's test beside the algorithm's. @param {Step} step */
function drawTrial({ mine, theirs, measure }) {
  const { box, x, y, planeOnly, algorithm } = state.settings;
  const { trial, revealed } = state.lesson;
  const columns = state.table.columns.filter(
    ({ name }) => !(box && planeOnly) || name === x || name === y,
  );
  if (!trial) {
    const kinds = columns.map(
      ({ name, numeric }) => new Option(numeric ? `threshold on ${name}` : name, `:${name}`),
    );
    const pairs = box ? [new Option("a line", "line"), new Option("two thresholds", "corner")] : [];
    const none = html("option", { hidden: true, value: "" }, "choose an attribute");
    refill(find("#kind"), [none, ...kinds, ...pairs]);
    const usual = algorithm === "je" ? "corner" : /lac|omni/.test(algorithm) ? "line" : `:${x}`;
    if (box) return tryKind((find("#kind").value = usual));
  }
  const [min, max] = rangeAtNode(trial?.names[0] ?? "");
  const hidden =
    trial?.kind !== "attribute" || !columns.find(({ name }) => name === trial.names[0])?.numeric;
  Object.assign(find("#threshold"), {
    hidden,
    min,
    max,
    step: (max - min) / 100,
    value: trial?.values[0],
  });

  /**
   * @type {(who: string, card: Card | undefined, style: string, body?: HTMLElement) => HTMLElement}
   */
  const testBox = (who, card, style, body) => {
    const score = card ? `${measure} ${Math.max(0, card.score).toFixed(4)}` : "no test";
    const title = html("h3", {}, who, html("span", {}, score));
    return html("div", { class: `test ${style}` }, title, body ?? branchTable(card));
  };
  const reveal = html(
    "button",
    { click: () => change({ lesson: { ...state.lesson, revealed: true } }) },
    "Show its test",
  );
  const name = find("#algorithms [aria-pressed=true]").textContent;
  const lead = (mine?.score ?? 0) - (theirs?.score ?? 0);
  const verdict =
    lead > 5e-5
      ? `You beat ${name} at this node.`
      : lead > -5e-5
        ? `You have matched ${name}.`
        : `${name} is ahead. Can you match it?`;
  refill(find("#work"), [
    testBox("Yours", mine, "mine"),
    testBox(`${name}'s`, theirs, "theirs", theirs && !revealed ? reveal : undefined),
    html("h3", { role: "status" }, trial ? verdict : "Which attribute would you test?"),
  ]);
}

/**
 * Return the rows of each class that go down each branch of a test.
 * @param {Card | undefined} card
 */
function branchTable(card) {
  const rows = (card?.branches ?? []).map(({ name, counts }) => {
    const parts = counts.map(([label, count]) =>
      html("span", {}, icon(label), ` ${state.table.classes[label]}: ${count}`),
    );
    return html(
      "tr",
      {},
      html("td", {}, name),
      html("td", {}, ...(parts.length ? parts : ["no rows"])),
    );
  });
  return html(
    "div",
    {},
    card?.branches[0].name === "yes" ? card.text : "",
    html("table", {}, ...rows),
  );
}
