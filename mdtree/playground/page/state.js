// What the learner has made, and the ways to change it. A table is never altered, only replaced.

import { find } from "./dom.js";
import { start } from "./python.js";

/** These settings are used unless the learner, a link or a lesson chooses others. */
export const DEFAULTS = { algorithm: "id3", second: "", options: {}, ensemble: "", trees: 25 };
const MOST_UNDONE = 200; // the changes that Undo can take back
const LARGEST_PLOTTED = 1e150; // the square of a larger number could overflow

export const state = {
  /** @type {Table} */
  table: { name: "", columns: [], target: "", classes: [], styles: [], rows: [] },
  /** `load` adds the settings that depend on the table. */
  settings: /** @type {Settings} */ ({ ...DEFAULTS, mode: "play" }),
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
  /** @type {Record<"undo" | "redo", {table: Table, settings: Settings}[]>} */
  history: { undo: [], redo: [] },
};
let lastRowId = 0;
/** @type {Promise<unknown>} The last of the actions that wait for their turn. */
let lastAction = Promise.resolve();

/** Return whether the rows are shown as a table, and not on a plot. */
export const isTable = () => state.asTable || !state.settings.box;
export const isMode = (/** @type {string} */ mode) => state.settings.mode === mode;

/** Return the kind of ensemble on the page, or "". Two of the tabs always show one tree. */
export const ensembleShown = () =>
  isMode("play") || isMode("step") ? state.settings.ensemble : "";

/** Return the names of the one or two algorithms on the page. */
export function algorithmsShown() {
  const { algorithm, second } = state.settings;
  return isMode("play") && second ? [algorithm, second] : [algorithm];
}

/** Return whether the learner's own algorithm is one of them. */
export const showsOwnAlgorithm = () => algorithmsShown().includes("mine");

/** Return an algorithm's title, options and file. @param {string} name */
export const algorithmNamed = (name) => start.algorithms.filter((each) => each.name === name)[0];

/** Return the path of a node's parent, such as "/1/" for "/1/0/". @param {string} path */
export const parentOf = (path) => path.replace(/\d+\/$/, "");

/**
 * Do an action after all the earlier ones, and after using any cell that is half typed.
 * Some actions wait for Python, and without this a later one could overtake them.
 * @param {() => unknown} action It may throw a message for the learner.
 */
export function inTurn(action) {
  find("#table [list]:focus")?.dispatchEvent(new Event("change"));
  lastAction = lastAction.then(action).catch(notify);
  return lastAction;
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

/** Return the settings that decide which trees are grown, as text. @param {Settings} settings */
function treeSettings({ algorithm, second, options, ensemble, trees, planeOnly, x, y }) {
  return JSON.stringify([algorithm, second, options, ensemble, trees, planeOnly && [x, y]]);
}

/**
 * Change some settings. If they give another tree, the change can be undone and the lesson starts
 * again. If they only change the view, the lesson goes on.
 * @param {Partial<Settings>} changes
 */
export function set(changes) {
  const old = state.settings;
  const lesson = { ...state.lesson };
  const settings = { ...old, ...changes };
  if (treeSettings(settings) !== treeSettings(old)) {
    remember();
    const wasStepping = old.step > 0 && (isMode("step") || isMode("try"));
    const notice = wasStepping ? "the tree was grown again, so this is its first step" : "";
    return change({ settings: { ...settings, step: 0 }, lesson: {}, notice });
  }
  const isNewNode = settings.step !== old.step;
  if (isNewNode) delete lesson.revealed;
  const isNewPlane = settings.x !== old.x || settings.y !== old.y;
  if (isNewPlane || (isNewNode && isMode("try"))) delete lesson.trial;
  change({ settings, lesson });
}

/** Show a message until the next change. @param {string | Error} message */
export function notify(message) {
  state.notice = message instanceof Error ? message.message : message;
  find("#message").textContent = state.notice || withOptionLabel(state.answer.remark);
}

/** Return a remark with an option's label in place of its Python name. @param {string} remark */
function withOptionLabel(remark) {
  return remark.replace(/^\w+(?=.* must be )|\w+ \(--[\w-]+\)/, (name) => {
    const label = find(`#options [name="${name.split(" ")[0]}"]`)?.previousSibling?.textContent;
    return label ? `the option “${label.trim()}”` : name;
  });
}

/** Keep the table and the settings as they are now, for Undo. */
function remember() {
  const { table, settings, history } = state;
  state.history = { undo: [...history.undo, { table, settings }].slice(-MOST_UNDONE), redo: [] };
}

/** Go back to an earlier table and settings, or forward again. @param {"undo" | "redo"} way */
export function undoOrRedo(way) {
  const { table, settings, history } = state;
  const saved = history[way].pop();
  if (!saved) return;
  history[way === "undo" ? "redo" : "undo"].push({ table, settings });
  change({ table: saved.table, settings: { ...saved.settings, mode: settings.mode }, lesson: {} });
}

/** Change the table, unless that would make it too large. @param {Partial<Table>} changes */
export function edit(changes, isDragging = false) {
  const table = { ...state.table, ...changes, isExample: false };
  for (const part of /** @type {const} */ (["rows", "classes"])) {
    const most = start.limits[part];
    if (table[part].length > most)
      return notify(`the playground takes up to ${most.toLocaleString("en")} ${part}`);
  }
  if (!isDragging) remember();
  const { trial, revealed } = state.lesson;
  change({ table, lesson: { trial, revealed } }, isDragging);
}

/** Return the rows, with some changes to one. @param {number} id @param {Partial<Row>} changes */
export const rowsWith = (id, changes) =>
  state.table.rows.map((row) => (row.id === id ? { ...row, ...changes } : row));

/** Change one row. @param {number} id @param {Partial<Row>} changes */
export const editRow = (id, changes, isDragging = false) =>
  edit({ rows: rowsWith(id, changes) }, isDragging);

/** @param {number} id */
export const removeRow = (id) => edit({ rows: state.table.rows.filter((row) => row.id !== id) });

/** @param {Omit<Row, "id">} row */
export const addRow = (row) => edit({ rows: [...state.table.rows, { ...row, id: ++lastRowId }] });

/** Return the classes and their styles, with one more if the name is new. @param {string} name */
export function classesWith(name) {
  const { classes, styles } = state.table;
  if (classes.includes(name)) return { classes, styles };
  const unused = [...styles.keys()].find((style) => !styles.includes(style)) ?? styles.length;
  return { classes: [...classes, name], styles: [...styles, unused] };
}

/**
 * Start on another table, as one change that can be undone.
 * @param {Table} table @param {Partial<Settings>} [given] by a link or a lesson
 */
export function load(table, given) {
  if (state.table.columns.length) remember();
  state.table = { ...table, rows: table.rows.map((row) => ({ ...row, id: ++lastRowId })) };
  const [x = "", y = ""] = table.plane ?? numericNames();
  const view = { x, y, box: y ? boxAround(x, y) : null, step: 0, planeOnly: false };
  const settings = { ...state.settings, ...(given && DEFAULTS), ...view, ...given };
  change({
    settings,
    lesson: {},
    pen: "0",
    asTable: false,
    answer: { ...state.answer, trees: [] },
  });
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
 * Return null if the values are too large to plot.
 * @param {string} x @param {string} y
 */
export function boxAround(x, y, withOrigin = false) {
  const box = [x, y].flatMap((name) => {
    const [least, most] = rangeOf(name);
    const needsZero = withOrigin || (least > 0 && least < most / 3);
    const [low, high] = needsZero ? [Math.min(0, least), Math.max(0, most)] : [least, most];
    const margin = (high - low || Math.abs(high) || 10) * 0.06;
    return [low - margin, high + margin];
  });
  return box.every((end) => Math.abs(end) < LARGEST_PLOTTED) ? box : null;
}
