// The bars of controls above the cards.

import { find, findAll, html, press, refill } from "./dom.js";
import { icon } from "./markers.js";
import { ask } from "./python.js";
import {
  boxAround,
  change,
  edit,
  load,
  notify,
  numericNames,
  set,
  state,
  travel,
} from "./state.js";

/** @type {(names: string[]) => HTMLOptionElement[]} */
const options = (names) => names.map((name) => new Option(name, name));

/** Fill the menus, and make them change the settings. @param {Start} start */
export function listenToSettings(start) {
  const { algorithms, shapes, tables, criteria, pruners } = start;
  find("#examples").append(
    html("option", { hidden: true, value: "" }),
    html("optgroup", { label: "Simulated shapes" }, ...options(shapes)),
    html("optgroup", { label: "Tables" }, ...options(tables)),
  );
  find("#examples").onchange = () =>
    ask("example", { name: find("#examples").value })
      .then(({ table }) => load(table), notify)
      .then(() => drawControls(start));
  for (const button of findAll("#modes button")) button.onclick = () => set({ mode: button.value });
  for (const { name, title, about } of algorithms) {
    find("#algorithms").append(
      html(
        "button",
        { value: name, title: about, click: () => set({ algorithm: name, step: 0 }) },
        title,
      ),
    );
  }
  find("#second").append(
    new Option("nothing", ""),
    ...algorithms.map(({ name, title }) => new Option(title, name)),
  );
  find("#second").onchange = () => set({ second: find("#second").value });
  find("[name=criterion]").append(new Option("default", ""), ...options(criteria));
  find("[name=prune]").append(new Option("default", ""), ...options(pruners));
  find("#more").onclick = () =>
    (find("#more").ariaExpanded = String(!(find("#options").hidden = !find("#options").hidden)));
  find("#options").oninput = () => {
    const given = findAll("#options [name]").filter((field) => field.value !== "");
    set({
      options: Object.fromEntries(
        given.map(({ name, type, value }) => [name, type === "number" ? Number(value) : value]),
      ),
    });
  };
}

/** Make the buttons that act on the table and the plot work. */
export function listenToTools() {
  find("#undo").onclick = () => travel(0);
  find("#redo").onclick = () => travel(1);
  addEventListener("keydown", (event) => {
    // In a dialog, or in a cell that is half typed, the browser undoes the typing.
    const field = /** @type {HTMLInputElement} */ (event.target);
    const isTyping =
      field.closest("dialog") ||
      (field.matches("#table [list]") && field.value !== field.defaultValue);
    if (!(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key) || isTyping) return;
    event.preventDefault();
    travel(Number(event.shiftKey || event.key === "y"));
  });
  find("#hold").onclick = () => toggleHeldOut().catch(notify);
  find("#as-table").onclick = () => change({ asTable: !state.asTable });
  find("#origin").onclick = () =>
    set({ box: boxAround(state.settings.x, state.settings.y, !showsOrigin()) });
  find("#plane-only").onchange = () => set({ planeOnly: find("#plane-only").checked });
  find("#x").onchange = find("#y").onchange = () => {
    let [x, y] = [find("#x").value, find("#y").value];
    if (x === y) [x, y] = [state.settings.y, state.settings.x];
    set({ x, y, box: boxAround(x, y) });
  };
}

/** Hold out a quarter of the rows, or bring them all back. */
async function toggleHeldOut() {
  const { rows } = state.table;
  const { held } = rows.some((row) => row.held)
    ? { held: [] }
    : await ask("hold", { labels: rows.map((row) => row.label) });
  if (rows === state.table.rows)
    edit({ rows: rows.map((row, i) => ({ ...row, held: held.includes(i) })) });
}

/** Return whether a box holds the origin. */
const showsOrigin = (box = state.settings.box) =>
  !!box && box[0] * box[1] <= 0 && box[2] * box[3] <= 0;

/** Make every control show the current state. @param {Start} start */
export function drawControls({ algorithms }) {
  const { settings, table, history } = state;
  const isPlot = settings.box && !state.asTable;
  press("#modes", settings.mode);
  press("#algorithms", settings.algorithm);
  find("#examples option").textContent = table.name;
  find("#examples").value = table.name;
  find("#examples").value ||= "";
  find("#second").value = settings.second;
  find("#beside").hidden = settings.mode !== "play";
  const inUse = algorithms.filter(
    ({ name }) => name === settings.algorithm || name === settings.second,
  );
  for (const field of findAll("#options [name]")) {
    if (field !== document.activeElement) field.value = String(settings.options[field.name] ?? "");
    field.parentElement?.toggleAttribute(
      "hidden",
      !inUse.some(({ options }) => options.includes(field.name)),
    );
  }
  const count = findAll("#options label:not([hidden]) [name]").filter(({ value }) => value).length;
  find("#more").textContent = count ? `Options (${count})` : "Options";
  find("#undo").ariaDisabled = String(!history[0].length);
  find("#redo").ariaDisabled = String(!history[1].length);
  find("#hold").textContent = table.rows.some((row) => row.held) ? "Train on all" : "Hold some out";
  Object.assign(find("#as-table"), { hidden: !settings.box, ariaPressed: String(state.asTable) });
  const needsOrigin = isPlot && !showsOrigin(boxAround(settings.x, settings.y));
  Object.assign(find("#origin"), { hidden: !needsOrigin, ariaPressed: String(showsOrigin()) });
  find("#plane").hidden = !settings.box || table.columns.length < 3;
  find("#plane-only").checked = settings.planeOnly;
  for (const [menu, value] of [
    ["#x", settings.x],
    ["#y", settings.y],
  ]) {
    refill(find(menu), options(numericNames()));
    find(menu).value = value;
  }
  find("#pens").hidden = !isPlot || settings.mode === "try";
  drawPens();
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
  refill(find("#pens"), [
    ...classes.map((name, label) => pen(String(label), icon(label), html("span", {}, name))),
    html("button", { title: "Add a class", "aria-label": "Add a class", click: addClass }, "+"),
    pen("erase", "Erase"),
  ]);
  press("#pens", state.pen);
}
