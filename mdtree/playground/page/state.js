// What the learner has made, and the ways to change it. A table is never altered, only replaced.

import { find } from "./dom.js";

export const state = {
  /** @type {Table} */
  table: { name: "", columns: [], target: "", classes: [], rows: [] },
  /** `load` adds the settings that depend on the table. */
  settings: /** @type {Settings} */ ({ algorithm: "id3", second: "", options: {}, mode: "play" }),
  /** @type {Lesson} */
  lesson: {},
  /** @type {Answer} Python's latest answer. */
  answer: { styles: [], trees: [], remark: "" },
  /** Counts the changes, with a whole drag as one. An answer from an earlier change is dropped. */
  change: 0,
  /** The class that a click gives to a point, or "erase". */
  pen: "0",
  asTable: false,
  /** A message that stays until the next change, such as a note on how a file was read. */
  notice: "",
  /**
   * @type {{table: Table, settings: Settings}[][]} What Undo would restore, and what Redo would.
   */
  history: [[], []],
};

export const isTable = () => state.asTable || !state.settings.box;
export const isMode = (/** @type {string} */ mode) => state.settings.mode === mode;

/** Return the names of the one or two algorithms on the page. */
export function algorithmsShown() {
  const { algorithm, second } = state.settings;
  return isMode("play") && second ? [algorithm, second] : [algorithm];
}

/**
 * Change some of the state, and tell the page. `isDragging` is true after a drag's first move.
 * @param {Partial<typeof state>} changes
 */
export function change(changes, isDragging = false) {
  Object.assign(state, { notice: "" }, changes);
  if (!isDragging) state.change += 1;
  dispatchEvent(new Event("statechange"));
}

/** Change a part of the lesson. @param {Lesson} changes */
export const setLesson = (changes, isDragging = false) =>
  change({ lesson: { ...state.lesson, ...changes } }, isDragging);

/**
 * Change some settings, which starts the lesson again. Another tab or step has the same tree, so
 * it keeps the place in the code.
 * @param {Partial<Settings>} changes
 */
export function set(changes) {
  const isSameTree = Object.keys(changes).every((name) => name === "mode" || name === "step");
  const { at, move } = state.lesson;
  change({ settings: { ...state.settings, ...changes }, lesson: isSameTree ? { at, move } : {} });
}

/** Show a message until the next change. @param {string | Error} message */
export function notify(message) {
  state.notice = message instanceof Error ? message.message : message;
  find("#message").textContent = state.notice || withLabel(state.answer.remark);
}

/** Return a remark with an option's label in place of its Python name. @param {string} remark */
function withLabel(remark) {
  return remark.replace(/^\w+(?=.* must be )/, (name) => {
    const label = find(`#options [name="${name}"]`)?.previousSibling?.textContent;
    return label ? `the option “${label.trim()}”` : name;
  });
}

/** Keep the table as it is now, for Undo. */
function remember() {
  const { table, settings, history } = state;
  state.history = [[...history[0].slice(-199), { table, settings }], []];
}

/**
 * Undo if `from` is 0, and redo if it is 1. The algorithm and its options stay.
 * @param {number} from
 */
export function undoOrRedo(from) {
  const saved = state.history[from].pop();
  if (!saved) return;
  state.history[1 - from].push({ table: state.table, settings: state.settings });
  const { x, y, box } = saved.settings;
  change({ table: saved.table, settings: { ...state.settings, x, y, box }, lesson: {} });
}

/** Change the table. @param {Partial<Table>} changes */
export function edit(changes, isDragging = false) {
  if (!isDragging) remember();
  const { trial, revealed } = state.lesson;
  change({ table: { ...state.table, ...changes }, lesson: { trial, revealed } }, isDragging);
}

/** Change one row. @param {number} index @param {Partial<Row>} changes */
export function editRow(index, changes, isDragging = false) {
  const { rows } = state.table;
  edit({ rows: rows.with(index, { ...rows[index], ...changes }) }, isDragging);
}

/** @param {number} index */
export const removeRow = (index) => edit({ rows: state.table.rows.toSpliced(index, 1) });

/**
 * Start on another table.
 * @param {Table} table @param {Partial<Settings>} [settings] from a link
 */
export function load(table, settings) {
  if (state.table.columns.length) remember();
  Object.assign(state, { table, pen: "0", asTable: false, answer: { ...state.answer, trees: [] } });
  const [x = "", y = ""] = table.plane ?? numericNames();
  set({ x, y, box: y ? boxAround(x, y) : null, step: 0, planeOnly: false, ...settings });
}

export const numericNames = () =>
  state.table.columns.filter((column) => column.numeric).map((column) => column.name);

/** Return the position of a column. @param {string} name */
export const columnOf = (name) => state.table.columns.findIndex((column) => column.name === name);
export const columnNamed = (/** @type {string} */ name) => state.table.columns[columnOf(name)];

/** Return the known values in a numeric column. @param {string} name @param {Row[]} rows */
export function knownValues(name, rows) {
  const column = columnOf(name);
  return rows.map((row) => row.cells[column]).filter((cell) => typeof cell === "number");
}

/** Return the least and the greatest known value in a numeric column. @param {string} name */
export function rangeOf(name, rows = state.table.rows) {
  const values = knownValues(name, rows);
  return values.length ? [Math.min(...values), Math.max(...values)] : [0, 10];
}

/**
 * Return the ends of two axes that hold every point, and the origin if it is near.
 * @param {string} x @param {string} y
 */
export function boxAround(x, y, withOrigin = false) {
  return [x, y].flatMap((name) => {
    const [least, most] = rangeOf(name);
    const needsZero = withOrigin || (least > 0 && least < most / 3);
    const [low, high] = needsZero ? [Math.min(0, least), Math.max(0, most)] : [least, most];
    const margin = (high - low || Math.abs(high) || 10) * 0.06;
    return [low - margin, high + margin];
  });
}
