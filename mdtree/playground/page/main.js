// The playground. When the learner changes something, we ask Python, and draw its answer.

import { drawCode } from "./code.js";
import { drawControls } from "./controls.js";
import { find, refill, showIf } from "./dom.js";
import "./editor.js";
import { listenToKeys, listenToPointer } from "./gestures.js";
import { followLink } from "./opening.js";
import { Plot } from "./plot.js";
import { ask, oneAtATime, start } from "./python.js";
import "./sharing.js";
import { algorithmsShown, isMode, isTable, load, notify, state } from "./state.js";
import { drawStep } from "./steps.js";
import { storedWork } from "./storage.js";
import { drawTable, highlightRows, retype, unreadCells } from "./table.js";
import { drawTree, listenToTree } from "./tree.js";
import { drawWords, hint } from "./words.js";

const SLOW = 500; // milliseconds, after which the old answer fades
const DIAGRAM_PAUSE = 400; // between diagrams during a drag, which leaves time for the regions

const plots = [0, 1].map((side) => new Plot(find(`#data-${side} .plot`), side));
const plotsShown = () => (isTable() ? [] : plots.slice(0, algorithmsShown().length));
/** @type {{side: number, path?: string}} The node that the learner is pointing at. */
let pointed = { side: 0 };
/** @type {Question | undefined} The question that `state.answer` answers. */
let answeredQuestion;
/** @type {Table | undefined} The table as it was last drawn in rows and columns. */
let drawnTable;
let drawnChange = 0; // the `state.change` that the controls show
let answeredChange = 0; // and the one that Python answered last
/** @type {(value?: unknown) => void} Lets the next diagram be drawn at once. */
let endPause = () => {};

/** Return an answer that has no trees. */
const noTrees = (remark = "") => ({ styles: state.answer.styles, trees: [], remark });

/** Show the cards that the mode needs. */
function drawLayout() {
  const isPair = algorithmsShown().length > 1;
  const pairLayout = isTable() ? "table pair" : "pair";
  find("main").dataset.layout = isPair ? pairLayout : state.settings.mode;
  showIf({
    "#data-1, #tree-1": isPair,
    "#lesson": !isMode("play"),
    "#tree-0": !isMode("code"),
    "#moves": isMode("code"),
    "#table": isTable(),
    ".plot": !isTable(),
  });
}

/** Return the rows to pick out: those of the node that is pointed at, or else of the lesson's. */
function pickedRows() {
  const { trees, step, code } = state.answer;
  const rowsAt = (path = "") => trees[pointed.side]?.nodes.find((node) => node.path === path)?.rows;
  const training = rowsAt(step?.path)?.filter((i) => !state.table.rows[i]?.held);
  return rowsAt(pointed.path) ?? (step ?? code)?.rows ?? training;
}

/** Draw the rows, on the plots or in the table. */
function drawRows() {
  for (const plot of plotsShown()) {
    const path = plot.side === pointed.side ? pointed.path : undefined;
    plot.draw(path ?? state.answer.step?.path, pickedRows());
  }
  if (isTable()) highlightRows(pickedRows());
}

/** Keep Python's answer, and draw it. @param {Answer} answer @param {Row[]} rows it is about */
function drawAnswer(answer, rows) {
  const hasNewStyles = JSON.stringify(answer.styles) !== JSON.stringify(state.answer.styles);
  state.answer = answer;
  find("#loading").hidden = true;
  notify(state.notice);
  if (hasNewStyles) drawControls();
  if (hasNewStyles && isTable()) drawTable();
  drawWords(rows);
  drawRows();
  if (answer.step) drawStep(answer.step, (test) => plots[0].showCandidate(test));
  else if (answer.code) drawCode(answer.code);
  else refill("#work");
  showIf({ "#stepper": answer.step, "#trial": isMode("try") && answer.step?.path });
  refill("#hint", hint());
}

/** Ask about the current state, and draw the answer unless the learner has moved on. */
const update = oneAtATime(async () => {
  const { table, settings, lesson, change } = state;
  const isDragging = change === answeredChange; // then fading would make the regions flicker
  const timer = setTimeout(() => find("main").classList.toggle("slow", !isDragging), SLOW);
  const question = { table, settings, lesson };
  /** @type {Answer} */
  const answer = await ask("show", question).catch((error) => noTrees(error.message));
  clearTimeout(timer);
  find("main").classList.remove("slow");
  if (change !== state.change) return;
  answeredQuestion = question;
  answeredChange = change;
  find("main").ariaBusy = String(table !== state.table || lesson !== state.lesson);
  drawAnswer(answer, table.rows);
  updateDiagrams();
});

/** Draw the diagrams of the latest answer. They are slower than the regions, so they follow. */
const updateDiagrams = oneAtATime(async () => {
  const { trees, code } = state.answer;
  const { change } = state;
  const isWanted = trees.length > 0 && !code;
  const reply = isWanted && (await ask("diagrams", { ...answeredQuestion }).catch(() => null));
  if (change !== state.change) return;
  for (const side of [0, 1]) drawTree(side, trees[side], reply?.diagrams?.[side]);
  await new Promise((resolve) => {
    endPause = resolve;
    setTimeout(resolve, DIAGRAM_PAUSE);
  });
});

/** Show a change at once, as far as we can without Python, and then ask Python. */
function onChange() {
  if (drawnChange !== state.change) {
    drawnChange = state.change;
    pointed = { side: 0 };
    endPause();
    drawControls();
    drawLayout();
    if (isTable() && drawnTable !== state.table) drawTable();
    drawnTable = isTable() ? state.table : undefined;
    if (answeredQuestion?.settings.box !== state.settings.box) {
      state.answer = noTrees(); // the last answer was for other axes
      drawRows();
    }
  }
  for (const plot of plotsShown()) plot.drawPoints(pickedRows());
  find("main").ariaBusy = "true";
  update();
  save();
}

/** Keep the learner's work, for a reload. */
function save() {
  storedWork.save([state.table, state.settings, unreadCells()]);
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
}
addEventListener("statechange", onChange);
addEventListener("newtexts", () => {
  for (const plot of plots) plot.drawn.axes = "";
  if (isTable()) drawTable();
  drawRows();
});
addEventListener("hashchange", followLink);
find("#table").oninput = save;

const [table, settings, unread = []] = storedWork.load() ?? [];
load(table ?? start.table, settings ?? { algorithm: start.algorithm });
retype(unread);
save();
followLink();
