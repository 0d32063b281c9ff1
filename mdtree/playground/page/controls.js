// The bars of controls above the cards.

import { button, find, findAll, html, press, refill, showIf } from "./dom.js";
import { icon } from "./markers.js";
import { ask, start } from "./python.js";
import {
  boxAround,
  change,
  edit,
  isMode,
  isTable,
  load,
  notify,
  numericNames,
  set,
  state,
  undoOrRedo,
} from "./state.js";
import { isTyping } from "./table.js";

/** @type {(names: string[]) => HTMLOptionElement[]} */
const options = (names) => names.map((name) => new Option(name, name));

// Fill the menus.
find("#shapes").append(...options(start.shapes));
find("#tables").append(...options(start.tables));
find("[name=criterion]").append(...options(start.criteria));
find("[name=prune]").append(...options(start.pruners));
for (const { name, title, about } of start.algorithms) {
  const choose = () => set({ algorithm: name, step: 0 });
  find("#algorithms").append(button(title, choose, { value: name, title: about }));
  find("#second").append(new Option(title, name));
}

for (const tab of findAll("#modes button")) tab.onclick = () => set({ mode: tab.value });
find("#examples").onchange = () => openExample().catch(notify).then(drawControls);
find("#second").onchange = () => set({ second: find("#second").value });
find("#more").onclick = () => {
  find("#more").ariaExpanded = String(!find("#options").toggleAttribute("hidden"));
};
find("#options").oninput = () => {
  const given = findAll("#options [name]").filter((field) => field.value !== "");
  /** @type {(field: HTMLInputElement) => string | number} */
  const valueOf = ({ type, value }) => (type === "number" ? Number(value) : value);
  set({ options: Object.fromEntries(given.map((field) => [field.name, valueOf(field)])) });
};
find("#undo").onclick = () => undoOrRedo(0);
find("#redo").onclick = () => undoOrRedo(1);
addEventListener("keydown", (event) => {
  // In a dialog, or in a cell that is half typed, the browser undoes the typing.
  const field = /** @type {HTMLInputElement} */ (event.target);
  const isUndoKey = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
  if (!isUndoKey || isTyping() || field.closest("dialog")) return;
  event.preventDefault();
  undoOrRedo(Number(event.shiftKey || event.key === "y"));
});
find("#hold").onclick = () => toggleHeldOut().catch(notify);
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

async function openExample() {
  load((await ask("example", { name: find("#examples").value })).table);
}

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
  press("#modes", settings.mode);
  press("#algorithms", settings.algorithm);
  refill("#own-table", table.name);
  find("#examples").value = table.name; // this selects nothing, unless it names an example
  find("#examples").value ||= "";
  find("#second").value = settings.second;
  find("#undo").ariaDisabled = String(!history[0].length);
  find("#redo").ariaDisabled = String(!history[1].length);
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
    "#as-table": settings.box,
    "#origin": !isTable() && !showsOrigin(boxAround(settings.x, settings.y)),
    "#plane": settings.box && table.columns.length > 2,
    "#pens": !isTable() && !isMode("try"),
  });
  drawOptions();
  drawPens();
}

/** Show the options that the chosen algorithms take, and count those that are set. */
function drawOptions() {
  const { algorithm, second, options } = state.settings;
  const chosen = start.algorithms.filter(({ name }) => name === algorithm || name === second);
  const taken = chosen.flatMap((each) => each.options);
  for (const field of findAll("#options [name]")) {
    if (field !== document.activeElement) field.value = String(options[field.name] ?? "");
    field.parentElement?.toggleAttribute("hidden", !taken.includes(field.name));
  }
  const count = Object.keys(options).filter((name) => taken.includes(name)).length;
  refill("#more", count ? `Options (${count})` : "Options");
}

/** Show a button for each class, one to add a class, and the eraser. */
function drawPens() {
  const { classes } = state.table;
  if (Number(state.pen) >= classes.length) state.pen = "0";
  const choose = (/** @type {string} */ value) => press("#pens", (state.pen = value));
  /** @type {(value: string, ...label: (Node | string)[]) => HTMLElement} */
  const pen = (value, ...label) => html("button", { value, click: () => choose(value) }, ...label);
  const addClass = () => {
    const name = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !classes.includes(letter));
    edit({ classes: [...classes, name ?? "?"] });
    choose(String(classes.length));
  };
  const pens = classes.map((name, label) => pen(`${label}`, icon(label), html("span", {}, name)));
  const adder = button("+", addClass, { title: "Add a class", "aria-label": "Add a class" });
  refill("#pens", ...pens, adder, pen("erase", "Erase"));
  press("#pens", state.pen);
}
