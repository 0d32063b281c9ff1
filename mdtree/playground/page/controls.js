// The bars of controls above the cards.

import { button, find, findAll, html, markChosen, refill, showIf } from "./dom.js";
import { icon } from "./markers.js";
import { openExample } from "./opening.js";
import { ask, start } from "./python.js";
import {
  algorithmNamed,
  algorithmsShown,
  boxAround,
  change,
  classesWith,
  edit,
  ensembleShown,
  inTurn,
  isMode,
  isTable,
  numericNames,
  set,
  state,
  undoOrRedo,
} from "./state.js";

/** @type {(names: string[]) => HTMLOptionElement[]} */
const options = (names) => names.map((name) => new Option(name, name));

/** @type {(field: HTMLInputElement) => string | number} */
const valueOf = ({ type, value }) => (type === "number" && value ? Number(value) : value);

// Fill the menus.
find("#shapes").append(...options(start.shapes));
find("#tables").append(...options(start.tables));
find("[name=criterion]").append(...options(start.criteria));
find("[name=prune]").append(...options(start.pruners));
for (const { name, title, about } of start.algorithms) {
  const choose = () => set({ algorithm: name });
  find("#algorithms").append(button(title, choose, { value: name, title: about }));
  find("#second").append(new Option(title, name));
}
const about = "The same algorithm, before the code was changed.";
start.algorithms.push({ name: "original", title: "Original", about, options: {}, file: "" });
find("#second").append(new Option("the original", "original"));

for (const tab of findAll("#modes button")) tab.onclick = () => set({ mode: tab.value });
find("#examples").onchange = () => openExample(find("#examples").value).then(drawControls);
find("#second").onchange = () => set({ second: find("#second").value });
find("#ensemble").onchange = () => set({ ensemble: find("#ensemble").value });
find("#trees").oninput = () => find("#trees").value && set({ trees: find("#trees").valueAsNumber });
find("#more").onclick = () => {
  find("#more").ariaExpanded = String(!find("#options").toggleAttribute("hidden"));
};
find("#options").oninput = () => {
  const given = findAll("#options [name]").filter((field) => field.value !== "");
  set({ options: Object.fromEntries(given.map((field) => [field.name, valueOf(field)])) });
};
find("#undo").onclick = () => inTurn(() => undoOrRedo("undo"));
find("#redo").onclick = () => inTurn(() => undoOrRedo("redo"));
addEventListener("keydown", (event) => {
  const isUndoKey = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
  // In these places, the typing is not a change to the table, so the browser undoes it.
  const field = /** @type {Element} */ (event.target);
  if (!isUndoKey || field.closest("dialog, textarea, [contenteditable], aside input")) return;
  event.preventDefault();
  inTurn(() => undoOrRedo(event.shiftKey || event.key.toLowerCase() === "y" ? "redo" : "undo"));
});
find("#hold").onclick = () => inTurn(toggleHeldOut);
// The learner's own test starts again, because a line cannot be moved without the plot.
find("#as-table").onclick = () =>
  change({ asTable: !state.asTable, lesson: { ...state.lesson, trial: undefined } });
find("#origin").onclick = () =>
  set({ box: boxAround(state.settings.x, state.settings.y, !showsOrigin()) });
find("#plane-only").onchange = () => set({ planeOnly: find("#plane-only").checked });
find("#x").onchange = find("#y").onchange = () => {
  let [x, y] = [find("#x").value, find("#y").value];
  if (x === y) [x, y] = [state.settings.y, state.settings.x];
  set({ x, y, box: boxAround(x, y) });
};

/** Hold out a quarter of the rows, or bring them all back. */
async function toggleHeldOut() {
  const { rows } = state.table;
  const labels = rows.map((row) => row.label);
  const held = rows.some((row) => row.held) ? [] : (await ask("hold", { labels })).held;
  if (rows === state.table.rows)
    edit({ rows: rows.map((row, i) => ({ ...row, held: held.includes(i) })) });
}

/** Return whether a box holds the origin. */
const showsOrigin = (box = state.settings.box) =>
  !!box && box[0] * box[1] <= 0 && box[2] * box[3] <= 0;

/** Make every control show the current state. */
export function drawControls() {
  const { settings, table, history } = state;
  markChosen("#modes", settings.mode);
  markChosen("#algorithms", settings.algorithm);
  // An example that has been changed is not selected, so choosing it again gives a fresh copy.
  const hasExampleName = [...start.shapes, ...start.tables].includes(table.name);
  refill("#own-table", table.name, hasExampleName ? ", changed" : "");
  find("#examples").value = table.isExample ? table.name : "";
  find("#second").value = settings.second;
  find("#ensemble").value = settings.ensemble;
  if (find("#trees").valueAsNumber !== settings.trees)
    find("#trees").valueAsNumber = settings.trees;
  find("#undo").ariaDisabled = String(!history.undo.length);
  find("#redo").ariaDisabled = String(!history.redo.length);
  refill("#hold", table.rows.some((row) => row.held) ? "Train on all" : "Hold some out");
  find("#as-table").ariaPressed = String(state.asTable);
  find("#origin").ariaPressed = String(showsOrigin());
  find("#plane-only").checked = settings.planeOnly;
  for (const axis of /** @type {const} */ (["x", "y"])) {
    refill(`#${axis}`, ...options(numericNames()));
    find(`#${axis}`).value = settings[axis];
  }
  showIf({
    "#beside": isMode("play"),
    "#many": isMode("play") || isMode("step"),
    "#tree-count": settings.ensemble,
    "#as-table": settings.box,
    "#origin": !isTable() && !showsOrigin(boxAround(settings.x, settings.y)),
    "#plane": settings.y && table.columns.length > 2,
    "#pens": !isTable() && !isMode("try"),
  });
  drawOptions();
  drawPens();
}

/** Show the options that the chosen algorithms take, and count those that are set. */
function drawOptions() {
  const { options } = state.settings;
  const chosen = algorithmsShown().map(algorithmNamed);
  const taken = chosen.flatMap((each) => Object.keys(each.options));
  for (const field of findAll("#options [name]")) {
    const value = options[field.name] ?? "";
    if (valueOf(field) !== value) field.value = String(value);
    const defaults = chosen.flatMap((each) => each.options[field.name] ?? []);
    const inEnsemble = start.ensembles[ensembleShown()]?.[field.name];
    const usual = String(inEnsemble ?? [...new Set(defaults)].join(" / "));
    if (field instanceof HTMLSelectElement) field.options[0].text = `${usual} (default)`;
    else field.placeholder = usual;
    field.parentElement?.toggleAttribute("hidden", !taken.includes(field.name));
  }
  const count = Object.keys(options).filter((name) => taken.includes(name)).length;
  refill("#more", count ? `Options (${count})` : "Options");
}

/** Show a button for each class, one to add a class, and the eraser. */
function drawPens() {
  const { classes } = state.table;
  if (Number(state.pen) >= classes.length) state.pen = "0";
  /** @type {(value: string, ...label: (Node | string)[]) => HTMLElement} */
  const pen = (value, ...label) =>
    html("button", { value, click: () => choosePen(value) }, ...label);
  const pens = classes.map((name, label) => pen(`${label}`, icon(label), html("span", {}, name)));
  const name = { title: "Add a class", "aria-label": "Add a class" };
  const adder = button("+", () => inTurn(addClass), name);
  refill("#pens", ...pens, adder, pen("erase", "Erase"));
  markChosen("#pens", state.pen);
}

/** Choose what a click does. @param {string} value a class's number, or "erase" */
function choosePen(value) {
  state.pen = value;
  markChosen("#pens", value);
}

/** Add a class, named by the first letter that is free, and choose its pen. */
function addClass() {
  const free = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].filter((c) => !state.table.classes.includes(c));
  edit(classesWith(free[0]));
  choosePen(String(state.table.classes.length - 1));
}
