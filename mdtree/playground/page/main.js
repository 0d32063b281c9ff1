// The playground. When the learner changes something, we ask Python, and draw its answer.

import { drawCode, listenToMoves } from "./code.js";
import { drawControls, listenToSettings, listenToTools } from "./controls.js";
import { find, html, refill } from "./dom.js";
import { listenToKeys, listenToPointer } from "./editing.js";
import { legend } from "./markers.js";
import { Plot } from "./plot.js";
import { ask, oneAtATime, startWorker } from "./python.js";
import { followLink, listenToDialogs } from "./sharing.js";
import { events, load, notify, state } from "./state.js";
import { drawStep, listenToSteps } from "./steps.js";
import { drawTable, lightRows } from "./table.js";
import { drawTree, fitTree, listenToTree } from "./tree.js";

/** @type {Record<string, string>} */
const HINTS = {
  play: "Drag a point. Click to add one, or to change its class. Point at a node to see its rows.",
  table: "Type in any cell, and the tree follows. Point at a node to see its rows.",
  step: "Candidates are green: longer, larger or darker for a higher score. Point at one in the list.",
  prune: "The tree is grown. Each step now decides whether a subtree stays or is replaced.",
  finished: "Point at a node to see its rows, or click it to go back to its step.",
  try: "Choose a test of your own, and move it. How high can you make its score?",
  code: "This is the source that is running. Step over a line, or into it to reach the equations.",
};
/** @type {Record<string, string>} */
const DASHED = {
  rectangle: "each class's rectangle",
  level: "where the polynomial is 0, 0.25, 0.75 and 1",
};
const SLICE =
  "So a correctly classified point may lie in another colour. To avoid that, tick “Learn from these two only”.";
const SAVED = `mdtree ${location.pathname}${location.search}`; // the key for this tab's work
const SLOW = 500; // milliseconds, after which the old answer fades
const DIAGRAM_PAUSE = 400; // between diagrams during a drag, which leaves time for the regions

/** @type {Start} */
const start = await (await fetch(`start.json${location.search}`)).json();
const plots = [0, 1].map((side) => new Plot(find(`#data-${side} .plot`), side));
/** @type {{side: number, path?: string}} The node that the learner is pointing at. */
let pointed = { side: 0 };
/** @type {Question | undefined} The question that `state.answer` answers. */
let answered;
/** @type {Table | undefined} The table as it was last drawn in rows and columns. */
let tabulated;
let drawnChange = 0;
/** @type {(value?: unknown) => void} Lets the next diagram be drawn at once. */
let endPause = () => {};

/** Return the words under the plot or the table, which say what is drawn there. */
function caption() {
  const { code, step, slice } = state.answer;
  if (code) return code.test ? `The test: ${code.test.text}` : "";
  if (isTable()) return "";
  const winner = step?.chosen ? step.candidates?.[0] : undefined;
  if (winner && (winner.outline ?? winner.x ?? winner.y) === undefined) {
    return "The chosen test uses an attribute that is not on this plane.";
  }
  const kind = step?.marks?.[0]?.kind;
  const dashed = kind ? `Dashed: ${DASHED[kind]}. ` : "";
  return dashed + (slice ? `The regions are a slice, at ${slice}. ${SLICE}` : "");
}

/** Return the names of the one or two algorithms on show. */
function algorithmsShown() {
  const { algorithm, second, mode } = state.settings;
  return mode === "play" && second ? [algorithm, second] : [algorithm];
}
const isTable = () => state.asTable || !state.settings.box;

/** Show the cards that the mode needs. */
function drawLayout() {
  const [{ mode }, isPair] = [state.settings, algorithmsShown().length > 1];
  find("main").dataset.layout = isPair ? (isTable() ? "table pair" : "pair") : mode;
  const visible = {
    "#data-1": isPair,
    "#tree-0": mode !== "code",
    "#tree-1": isPair,
    "#lesson": mode !== "play",
    "#stepper": mode !== "code",
    "#moves": mode === "code",
    "#trial": mode === "try",
    "#table": isTable(),
    "#data-0 .plot": !isTable(),
    "#data-1 .plot": !isTable(),
  };
  for (const [selector, isVisible] of Object.entries(visible))
    find(selector).toggleAttribute("hidden", !isVisible);
}

/** Return the name of the hint that suits what is on show. */
function hintName() {
  const [{ mode }, { step }] = [state.settings, state.answer];
  if (mode === "step" && step && !step.candidates) return step.path ? "prune" : "finished";
  return isTable() && ["play", "step"].includes(mode) ? "table" : mode;
}

/**
 * Return the rows to pick out: those of the node that is pointed at, or else those of the
 * lesson's.
 */
function pickedRows() {
  const { trees, step, code } = state.answer;
  const rowsAt = (path = "") => trees[pointed.side]?.nodes.find((node) => node.path === path)?.rows;
  const training = rowsAt(step?.path)?.filter((i) => !state.table.rows[i]?.held);
  return rowsAt(pointed.path) ?? (step ?? code)?.rows ?? training;
}

/** Draw the rows, on the plots or in the table. */
function drawRows() {
  for (const plot of plots.slice(0, algorithmsShown().length)) {
    plot.draw(
      (plot.side === pointed.side && pointed.path) || state.answer.step?.path,
      pickedRows(),
    );
  }
  if (isTable()) lightRows(pickedRows());
}

/**
 * Write an algorithm's name, the size of its tree and its accuracy.
 * @param {string} name @param {number} side
 */
function drawScores(name, side) {
  const { trees } = state.answer;
  const [tree, rows] = [trees[side], answered?.table.rows ?? []];
  const { title = "", about = "" } =
    start.algorithms.find((algorithm) => algorithm.name === name) ?? {};
  const scores = [false, true].map((held) => {
    const count = rows.filter((row) => row.held === held).length;
    if (!tree || !count || state.answer.code) return "";
    const right = count - tree.wrong.filter((i) => rows[i].held === held).length;
    const percent = html("b", {}, `${Math.floor((100 * right) / count)}%`);
    return html(
      "span",
      { title: `${right} of ${count} right` },
      percent,
      ` of ${count} ${held ? "held out" : "training"}`,
    );
  });
  refill(find(`#data-${side} h2`), [
    title,
    " ",
    html("small", {}, state.settings.mode === "play" ? (tree?.size ?? "") : ""),
  ]);
  refill(find(`#data-${side} .scores`), scores);
  refill(find(`#data-${side} .caption`), [...legend(tree, !isTable()), caption()]);
  find(`#tree-${side} .about`).textContent =
    find("main").dataset.layout === "play" ? about : `${title}'s tree`;
}

/** Ask about the current state, and draw the answer unless the learner has moved on. */
const update = oneAtATime(async () => {
  const { table, settings, lesson, change } = state;
  const failed = (/** @type {Error} */ error) => ({
    styles: state.answer.styles,
    trees: [],
    remark: error.message,
  });
  const timer = setTimeout(() => find("main").classList.add("slow"), SLOW);
  /** @type {Answer} */
  const answer = await ask("show", { table, settings, lesson }).catch(failed);
  clearTimeout(timer);
  find("main").classList.remove("slow");
  if (change !== state.change) return;
  const hasNewStyles = JSON.stringify(answer.styles) !== JSON.stringify(state.answer.styles);
  [state.answer, answered] = [answer, { table, settings, lesson }];
  find("main").ariaBusy = String(table !== state.table || lesson !== state.lesson);
  find("#loading").hidden = true;
  find("#hint").textContent = HINTS[hintName()];
  notify(state.notice);
  if (hasNewStyles) drawControls(start);
  if (hasNewStyles && isTable()) drawTable();
  algorithmsShown().forEach(drawScores);
  drawRows();
  if (answer.step) drawStep(answer.step, (test) => plots[0].showCandidate(test));
  else if (answer.code) drawCode(answer.code);
  else refill(find("#work"), []);
  updateDiagrams();
});

/** Draw the diagrams of the latest answer. They are slower than the regions, so they follow. */
const updateDiagrams = oneAtATime(async () => {
  const [{ trees }, { change }] = [state.answer, state];
  const isWanted = trees.length && answered && !state.answer.code;
  const { diagrams = [] } = isWanted
    ? await ask("diagrams", { ...answered }).catch(() => ({}))
    : {};
  if (change === state.change)
    for (const side of [0, 1]) drawTree(side, trees[side], diagrams[side]);
  await new Promise((resolve) => {
    setTimeout(resolve, change === state.change ? DIAGRAM_PAUSE : 0);
    endPause = resolve;
  });
});

/** Show a change at once, as far as we can without Python, and then ask Python. */
function onChange() {
  if (drawnChange !== state.change) {
    [drawnChange, pointed] = [state.change, { side: 0 }];
    endPause();
    drawControls(start);
    drawLayout();
    if (isTable() && tabulated !== state.table) drawTable();
    tabulated = isTable() ? state.table : undefined;
    if (answered?.settings.box !== state.settings.box) {
      // The last answer was for other axes.
      state.answer = { styles: state.answer.styles, trees: [], remark: "" };
      drawRows();
    }
  }
  if (!isTable())
    for (const plot of plots.slice(0, algorithmsShown().length)) plot.drawPoints(pickedRows());
  find("main").ariaBusy = "true";
  update();
}

for (const plot of plots) {
  listenToPointer(plot);
  listenToKeys(plot);
  listenToTree(plot.side, (path) => {
    if (path === pointed.path) return;
    pointed = { side: plot.side, path };
    drawRows();
  });
  new ResizeObserver(drawRows).observe(plot.element);
  new ResizeObserver(() => fitTree(plot.side)).observe(find(`#tree-${plot.side}`));
}
listenToSettings(start);
listenToTools();
listenToDialogs();
listenToSteps();
listenToMoves();
events.addEventListener("change", onChange);
events.addEventListener("remember", () => drawControls(start));
addEventListener("hashchange", followLink);
addEventListener("pagehide", () =>
  sessionStorage.setItem(SAVED, JSON.stringify([state.table, state.settings])),
);

if (start.libraries) {
  const ready = startWorker(start.libraries, (stage, share) => {
    find("#stage").textContent = stage;
    find("progress").value = String(share);
  });
  ready.catch((error) => (find("#stage").textContent = error.message));
}
const [table, settings] = JSON.parse(sessionStorage.getItem(SAVED) ?? "[]");
load(table ?? start.table, settings);
followLink();
