// The rows as a table that can be edited.
// A row keeps its elements while it is on view. So a change never takes away the box in which the
// learner is typing, or the button that they are pressing.

import { button, clamp, find, findAll, html, refill, showIf } from "./dom.js";
import { icon } from "./markers.js";
import { ask } from "./python.js";
import { cellText, isWritten } from "./scales.js";
import {
  addRow,
  boxAround,
  classesWith,
  edit,
  editRow,
  inTurn,
  rangeOf,
  removeRow,
  rowsWith,
  set,
  state,
} from "./state.js";

const PAGE = 50; // rows are shown this many at a time
let page = 0;
/** @type {Column[] | undefined} Each table that is opened has its own list of columns. */
let drawnColumns;
/** @type {Map<string, TypedCell>} What has been typed, until it is in the table or refused. */
const typed = new Map();

find("#add-row").onclick = () => inTurn(copyLastRow);
find("#earlier").onclick = () => inTurn(() => drawTable(-1));
find("#later").onclick = () => inTurn(() => drawTable(1));
new ResizeObserver(() => {
  find("#table").classList.toggle("wide", find("#table").scrollWidth > find("#table").clientWidth);
}).observe(find("#table table"));

/** Add a copy of the last row, and go to the last page. */
function copyLastRow() {
  const { columns, rows } = state.table;
  page = Infinity;
  addRow(rows.at(-1) ?? { cells: columns.map(() => null), label: 0, held: false });
}

/**
 * Return the cell that some text stands for, or throw a message. Python reads all but plain digits.
 * @param {string} text @param {Column} column @returns {Promise<Cell>}
 */
async function readCell(text, column) {
  if (text === "" || text === "?") return null;
  if (!column.numeric) return text;
  if (!isWritten(column) && /^-?\d{1,15}(\.\d+)?$/.test(text)) return Number(text);
  return (await ask("cell", { text, column })).cell;
}

/**
 * Change a cell to what was typed, or throw a message. The axes move only if its point leaves them.
 * @param {Row} row @param {number} column @param {string} text
 */
async function editCell({ id, cells }, column, text) {
  editRow(id, { cells: cells.with(column, await readCell(text, state.table.columns[column])) });
  const { x, y, box } = state.settings;
  if (y && !(box && holdsEveryPoint(box))) set({ box: boxAround(x, y) });
}

/** Return whether every point is within a box. @param {number[]} box */
function holdsEveryPoint([left, right, bottom, top]) {
  const [leastX, mostX] = rangeOf(state.settings.x);
  const [leastY, mostY] = rangeOf(state.settings.y);
  return left <= leastX && mostX <= right && bottom <= leastY && mostY <= top;
}

/**
 * Give a row the class that was typed. If that leaves its old class with no rows, the class goes.
 * @param {Row} row @param {string} name
 */
function editClass({ id, label: old }, name) {
  if (name === "" || name === "?") throw new Error("every row needs a class");
  const { classes, styles } = classesWith(name);
  const rows = rowsWith(id, { label: classes.indexOf(name) });
  if (rows.some((row) => row.label === old)) return edit({ classes, styles, rows });
  edit({
    classes: classes.toSpliced(old, 1),
    styles: styles.toSpliced(old, 1),
    rows: rows.map((row) => ({ ...row, label: row.label - Number(row.label > old) })),
  });
}

/** Return the name of a cell in `typed`. @param {number} id the row's @param {number} column */
const keyOf = (id, column) => `${id} ${column}`;

/** Use what was typed in a cell. If it is refused, say why. @param {TypedCell} [cell] */
function useTyped(cell) {
  if (!cell || cell.isInTurn) return;
  cell.isInTurn = true;
  const { id, column } = cell;
  const text = cell.text.trim();
  inTurn(async () => {
    const row = state.table.rows.find((each) => each.id === id);
    try {
      if (row && text !== textsOf(row)[column])
        await (column < row.cells.length ? editCell(row, column, text) : editClass(row, text));
    } finally {
      if (typed.get(keyOf(id, column)) === cell) typed.delete(keyOf(id, column));
      drawTable();
    }
  });
}

/** Return the text of a row's cells, and then its class. @param {Row} row */
function textsOf({ cells, label }) {
  const { columns, classes } = state.table;
  return [...cells.map((cell, j) => cellText(cell, columns[j])), classes[label]];
}

/** Return the position of the row, the column and the text of each cell that is not used yet. */
export const unreadCells = () =>
  [...typed.values()].map(({ id, column, text }) => {
    return [state.table.rows.findIndex((row) => row.id === id), column, text];
  });

/** Type again what a reload interrupted. @param {[number, number, string][]} cells */
export function retype(cells) {
  for (const [row, column, text] of cells) {
    const cell = { id: state.table.rows[row]?.id, column, text };
    typed.set(keyOf(cell.id, column), cell);
    useTyped(cell);
  }
}

/** Return the empty elements for one row. @param {Row} row */
function newLine({ id, cells }) {
  const line = html("tr", { "data-id": id }, html("th"));
  for (const column of [...cells.keys(), cells.length]) {
    const key = keyOf(id, column);
    const input = document.createElement("input");
    input.setAttribute("list", `values-${column}`);
    input.size = 2;
    input.onfocus = () => input.select(); // so typing replaces the cell, as in a spreadsheet
    input.oninput = () => typed.set(key, { id, column, text: input.value });
    input.onchange = input.onblur = () => useTyped(typed.get(key));
    line.append(html("td", {}, column < cells.length ? "" : html("span"), input));
  }
  const hold = (/** @type {boolean} */ held) => inTurn(() => editRow(id, { held }));
  const held = html("input", { type: "checkbox", change: (event) => hold(event.target.checked) });
  const remove = button("×", () => inTurn(() => removeRow(id)));
  line.append(html("td", {}, held), html("td", {}, remove));
  return line;
}

/** Write a row into its elements. @param {HTMLElement} line @param {number} index the row's */
function fillLine(line, index) {
  const { columns, target, rows } = state.table;
  const { id, cells, label, held } = rows[index];
  const name = `row ${index + 1}`;
  const inputs = line.querySelectorAll("input");
  for (const [j, written] of textsOf(rows[index]).entries()) {
    const input = inputs[j];
    const text = typed.get(keyOf(id, j))?.text ?? written;
    input.ariaLabel = `${columns[j]?.name ?? target}, ${name}`;
    input.size = Math.max(input.size, text.length);
    if (input.value !== text) input.value = text;
  }
  Object.assign(inputs[cells.length + 1], { checked: held, ariaLabel: `Hold out ${name}` });
  line.dataset.row = `${index}`;
  line.querySelector("th")?.replaceChildren(`${index + 1}`);
  line.querySelector("span")?.replaceChildren(icon(label, { isHeld: held }));
  line.querySelector("button")?.setAttribute("aria-label", `Delete ${name}`);
}

/** Return, for each column, a list of the values to suggest as the learner types. */
function suggestions() {
  const { columns, rows, classes } = state.table;
  const seen = columns.map(({ numeric, levels = [] }, j) =>
    numeric ? levels : rows.map((row) => row.cells[j]),
  );
  return [...seen, classes].map((values, j) => {
    const options = [...new Set(values)].map((value) => html("option", { value: value ?? "?" }));
    return html("datalist", { id: `values-${j}` }, ...options);
  });
}

/** Draw one page of the table, after turning so many pages. */
export function drawTable(turn = 0) {
  const { columns, rows, target } = state.table;
  const body = find("#table tbody");
  if (drawnColumns !== columns) page = 0;
  drawnColumns = columns;
  page = clamp(page + turn, 0, Math.ceil(rows.length / PAGE) - 1);
  const names = ["", ...columns.map((column) => column.name), target, "Held", ""];
  refill("#table thead tr", ...names.map((name) => html("th", {}, name)));
  const shown = rows.slice(page * PAGE, (page + 1) * PAGE);
  for (const line of findAll("#table [data-id]"))
    if (!shown.some((row) => row.id === Number(line.dataset.id))) line.remove();
  for (const [i, row] of shown.entries()) {
    const line = find(`#table [data-id="${row.id}"]`);
    fillLine(line ?? body.insertBefore(newLine(row), body.children[i] ?? null), page * PAGE + i);
  }
  refill("#suggestions", ...suggestions());
  showIf({ "#earlier, #later": rows.length > PAGE });
}

/** Pick out some rows, and mark any pruning rows or weights. @param {number[] | undefined} rows */
export function highlightRows(rows) {
  const isSome = !!rows && rows.length < state.table.rows.length;
  for (const line of findAll("#table [data-row]")) {
    const i = Number(line.dataset.row);
    line.classList.toggle("lit", isSome && rows.includes(i));
    line.classList.toggle("dim", isSome && !rows.includes(i));
    const weight = state.answer.step?.weights?.[i];
    line.querySelector("th")?.setAttribute("data-weight", weight ? ` ×${+weight.toFixed(2)}` : "");
    line.classList.toggle("pruning", !!state.answer.trees[0]?.pruning.includes(i));
  }
}
