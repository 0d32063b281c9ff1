// The rows as a table that can be edited.

import { button, clamp, find, findAll, html, refill } from "./dom.js";
import { icon } from "./markers.js";
import { ask } from "./python.js";
import { cellText } from "./scales.js";
import { boxAround, edit, editRow, notify, removeRow, set, state } from "./state.js";

const PAGE = 50; // rows are shown this many at a time
let page = 0;

/**
 * Return the cell that some text stands for, or throw a message. Python reads dates and durations.
 * @param {string} text @param {Column} [column] none for the class @returns {Promise<Cell>}
 */
async function cellOf(text, column) {
  if (text === "" || text === "?") return null;
  if (!column?.numeric) return text;
  if (column.unit) return (await ask("time", { text, unit: column.unit })).cell;
  if (isFinite(Number(text))) return Number(text);
  throw new Error(`"${text}" is not a number; write one such as 2.5, or ? if it is unknown`);
}

/**
 * Change a cell or a class to what was typed, or throw a message. If a row has been deleted
 * from the table that it was typed in, this position could belong to another row.
 * @param {Table} typedIn @param {number} row @param {number} column @param {string} text
 */
async function editCell(typedIn, row, column, text) {
  const cell = await cellOf(text, typedIn.columns[column]);
  const { columns, rows, classes } = state.table;
  if (columns !== typedIn.columns || rows.length < typedIn.rows.length)
    throw new Error(`the rows changed while your text was being read; type ${text} again`);
  if (column < columns.length) {
    editRow(row, { cells: rows[row].cells.with(column, cell) });
    const { x, y, box } = state.settings;
    if (box) set({ box: boxAround(x, y) });
  } else if (cell !== null) {
    const names = [...new Set([...classes, text])];
    edit({ classes: names, rows: rows.with(row, { ...rows[row], label: names.indexOf(text) }) });
  } else throw new Error("every row needs a class");
}

/**
 * Use what was typed in a box. If it is refused, say why, and put the old text back.
 * @param {Table} typedIn @param {number} row @param {number} column @param {HTMLInputElement} input
 */
function useTyped(typedIn, row, column, input) {
  const before = input.defaultValue;
  input.defaultValue = input.value;
  editCell(typedIn, row, column, input.value.trim()).catch((error) => {
    notify(error);
    input.value = input.defaultValue = before;
  });
}

/** Return whether the learner is in the middle of typing a cell. */
export function isTyping() {
  const input = find("#table [list]:focus");
  return !!input && input.value !== input.defaultValue;
}

/** Return one row of the table. @param {Row} row @param {number} i */
function rowElement(row, i) {
  const { columns, classes, target } = state.table;
  const line = html("tr", { "data-row": i }, html("th", {}, `${i + 1}`));
  for (const [j, cell] of [...row.cells, classes[row.label]].entries()) {
    const value = cellText(cell, columns[j]?.unit);
    const input = html("input", {
      value,
      size: value.length + 1,
      list: `values-${j}`,
      "aria-label": `${columns[j]?.name ?? target}, row ${i + 1}`,
      // Let the focus move on first, so that it keeps its new place when the table is redrawn.
      change: (event) => setTimeout(useTyped, 0, state.table, i, j, event.target),
    });
    line.append(html("td", {}, j === columns.length ? icon(row.label, row.held) : "", input));
  }
  const held = html("input", { type: "checkbox", "aria-label": `Hold out row ${i + 1}` });
  Object.assign(held, { checked: row.held, onchange: () => editRow(i, { held: !row.held }) });
  const remove = button("×", () => removeRow(i), { "aria-label": `Delete row ${i + 1}` });
  line.append(html("td", {}, held), html("td", {}, remove));
  return line;
}

/** Return, for each column, a list of the values to suggest as the learner types. */
function suggestions() {
  const { columns, rows, classes } = state.table;
  const seen = columns.map(({ numeric }, j) => (numeric ? [] : rows.map((row) => row.cells[j])));
  return [...seen, classes].map((values, j) => {
    const options = [...new Set(values)].map((value) => html("option", { value: value ?? "?" }));
    return html("datalist", { id: `values-${j}` }, ...options);
  });
}

/** Add a copy of the last row, and go to the last page. */
function addRow() {
  const { columns, rows } = state.table;
  const blank = { cells: columns.map(() => null), label: 0, held: false };
  page = Infinity;
  edit({ rows: [...rows, rows.at(-1) ?? blank] });
}

/** Draw one page of the table, after turning so many pages. */
export function drawTable(turn = 0) {
  if (isTyping()) return; // that would lose the text, and finishing the cell draws the table again
  const { columns, rows, target } = state.table;
  page = clamp(page + turn, 0, Math.ceil(rows.length / PAGE) - 1);
  const names = ["", ...columns.map((column) => column.name), target, "Held", ""];
  const head = html("thead", {}, html("tr", {}, ...names.map((name) => html("th", {}, name))));
  const first = page * PAGE;
  const body = rows.slice(first, first + PAGE).map((row, i) => rowElement(row, first + i));
  const buttons = html("div", { class: "group" }, button("Add a row", addRow));
  if (rows.length > PAGE) {
    buttons.append(button("Earlier rows", () => drawTable(-1)));
    buttons.append(button("Later rows", () => drawTable(1)));
  }
  refill("#table", html("table", {}, head, html("tbody", {}, ...body)), buttons, ...suggestions());
  find("#table").classList.toggle("wide", find("#table").scrollWidth > find("#table").clientWidth);
}

/** Pick out some rows, or none, and frame the pruning rows. @param {number[] | undefined} rows */
export function lightRows(rows) {
  const isSome = !!rows && rows.length < state.table.rows.length;
  for (const line of findAll("#table [data-row]")) {
    const i = Number(line.dataset.row);
    line.classList.toggle("lit", isSome && rows.includes(i));
    line.classList.toggle("dim", isSome && !rows.includes(i));
    line.classList.toggle("pruning", !!state.answer.trees[0]?.pruning.includes(i));
  }
}
