// The rows as a table that can be edited.

import { find, findAll, html, refill } from "./dom.js";
import { icon } from "./markers.js";
import { boxAround, edit, editRow, notify, removeRow, set, state } from "./state.js";

const PAGE = 50; // rows are shown this many at a time
let page = 0;

/**
 * Change a cell to what was typed.
 * @param {number} row @param {number} column @param {HTMLInputElement} input
 */
function editCell(row, column, input) {
  const { columns, rows, classes } = state.table;
  const [text, isNumeric] = [input.value.trim(), columns[column]?.numeric];
  const cell = text === "" || text === "?" ? null : isNumeric ? Number(text) : text;
  if (column === columns.length && cell !== null) {
    const names = [...new Set([...classes, text])];
    edit({ classes: names, rows: rows.with(row, { ...rows[row], label: names.indexOf(text) }) });
  } else if (column < columns.length && (typeof cell !== "number" || isFinite(cell))) {
    editRow(row, { cells: rows[row].cells.with(column, cell) });
    const { x, y, box } = state.settings;
    if (box) set({ box: boxAround(x, y) });
  } else {
    notify(
      isNumeric
        ? `"${text}" is not a number; write one such as 2.5, or ? if it is unknown`
        : "every row needs a class",
    );
    input.value = input.defaultValue;
  }
}

/** @param {Row} row @param {number} i */
function rowElement(row, i) {
  const { columns, classes, target } = state.table;
  const cells = [...row.cells, classes[row.label]].map((cell, j) => {
    const input = html("input", {
      value: cell ?? "?",
      size: String(cell).length + 1,
      list: `values-${j}`,
      "aria-label": `${columns[j]?.name ?? target}, row ${i + 1}`,
      // Let the focus move on first, so that it keeps its new place when the table is redrawn.
      change: (event) => setTimeout(editCell, 0, i, j, event.target),
    });
    return html("td", {}, j === columns.length ? icon(row.label, row.held) : "", input);
  });
  const toggle = () => editRow(i, { held: !row.held });
  const held = html("input", {
    type: "checkbox",
    checked: row.held || undefined,
    "aria-label": `Hold out row ${i + 1}`,
    change: toggle,
  });
  const remove = html(
    "button",
    { "aria-label": `Delete row ${i + 1}`, click: () => removeRow(i) },
    "×",
  );
  return html(
    "tr",
    { "data-row": i },
    html("th", {}, `${i + 1}`),
    ...cells,
    html("td", {}, held),
    html("td", {}, remove),
  );
}

/** Draw one page of the table. */
export function drawTable() {
  const { columns, rows, classes, target } = state.table;
  page = Math.max(0, Math.min(page, Math.ceil(rows.length / PAGE) - 1));
  const first = page * PAGE;
  const head = html(
    "tr",
    {},
    ...["", ...columns.map((column) => column.name), target, "Held", ""].map((name) =>
      html("th", {}, name),
    ),
  );
  const body = rows.slice(first, first + PAGE).map((row, i) => rowElement(row, first + i));
  const choices = [
    ...columns.map((column, j) => (column.numeric ? [] : rows.map((row) => row.cells[j] ?? "?"))),
    classes,
  ];
  const lists = choices.map((values, j) =>
    html(
      "datalist",
      { id: `values-${j}` },
      ...[...new Set(values)].map((value) => html("option", { value })),
    ),
  );
  const add = () => {
    page = Infinity;
    edit({
      rows: [...rows, rows.at(-1) ?? { cells: columns.map(() => null), label: 0, held: false }],
    });
  };
  /** @type {(words: string, by: number) => HTMLElement} */
  const turn = (words, by) => html("button", { click: () => ((page += by), drawTable()) }, words);
  const paging = rows.length > PAGE ? [turn("Earlier rows", -1), turn("Later rows", 1)] : [];
  const buttons = html(
    "div",
    { class: "group" },
    html("button", { click: add }, "Add a row"),
    ...paging,
  );
  refill(find("#table"), [
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)),
    buttons,
    ...lists,
  ]);
  find("#table").classList.toggle("wide", find("#table").scrollWidth > find("#table").clientWidth);
}

/** Pick out some rows, or none, and frame the pruning rows. @param {number[] | undefined} rows */
export function lightRows(rows) {
  for (const line of findAll("#table [data-row]")) {
    line.className =
      !rows || rows.length === state.table.rows.length
        ? ""
        : rows.includes(Number(line.dataset.row))
          ? "lit"
          : "dim";
    const isPruning = state.answer.trees[0]?.pruning.includes(Number(line.dataset.row));
    line.classList.toggle("pruning", !!isPruning);
  }
}
