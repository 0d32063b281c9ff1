// Changing points and dragging a test on a plot, by mouse, by touch and from the keyboard.
// In "Try it first" the learner moves the handles of a test, and everywhere else the rows.

import { find, refill } from "./dom.js";
import { handles } from "./overlay.js";
import { cellText } from "./scales.js";
import {
  addRow,
  columnOf,
  editRow,
  isMode,
  rangeOf,
  removeRow,
  setLesson,
  state,
} from "./state.js";

/** @typedef {import("./plot.js").Plot} Plot */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const REACH = { marker: 0.5, mouse: 0.9, finger: 1.3 }; // from the middle of a point, in rem

/** Return the places of the things that can be moved. @param {Plot} plot */
const movable = (plot) => (isMode("try") ? handles(plot.axes) : plot.places());

/**
 * Return the index of the nearest thing that can be moved, or -1 if none is within reach.
 * @param {Plot} plot @param {Point} place @param {number} reach
 */
function nearest(plot, [x, y], reach) {
  const distances = movable(plot).map((at) => (at ? Math.hypot(at[0] - x, at[1] - y) : Infinity));
  return distances.indexOf(Math.min(reach * plot.axes.unit, ...distances));
}

/**
 * Return a row's cells, moved to a place. A value changes only if the row moves along its axis,
 * and a duration goes below zero only if its column already does.
 * @param {Plot} plot @param {Cell[]} cells @param {Point} place @param {Point} [from]
 */
function movedTo({ axes }, cells, place, from) {
  const point = axes.pointAt(place);
  const moved = [...cells];
  for (const [axis, { name, unit }] of axes.columns.entries()) {
    if (from && Math.abs(place[axis] - from[axis]) < 1) continue;
    const least = unit === "duration" && rangeOf(name)[0] >= 0 ? 0 : -Infinity;
    moved[columnOf(name)] = Math.max(least, point[axis]);
  }
  return moved;
}

/**
 * Move a row or a handle to a place, if there is one with this index. Moves that follow each other
 * in one gesture are one change, unless another change comes between them.
 * @param {Plot} plot @param {number} index @param {Point} place
 * @param {{change?: number}} gesture remembers the change that it made
 */
function move(plot, index, place, gesture = {}) {
  const isDragging = gesture.change === state.change;
  const from = movable(plot)[index];
  if (!from) return;
  const { trial } = state.lesson;
  if (!trial || !isMode("try")) {
    const { id, cells } = state.table.rows[index];
    editRow(id, { cells: movedTo(plot, cells, place, from) }, isDragging);
  } else {
    const point = plot.axes.pointAt(place);
    const threshold = [point[trial.names[0] === state.settings.x ? 0 : 1]];
    const corners = trial.values.toSpliced(2 * index, 2, ...point);
    const values = trial.kind === "threshold" ? threshold : corners;
    setLesson({ trial: { ...trial, values } }, isDragging);
  }
  gesture.change = state.change;
}

/**
 * Use the pen on a row, or add a row, whose other values are unknown.
 * @param {Plot} plot @param {number} index @param {Point} place
 */
function click(plot, index, place) {
  const { table, pen } = state;
  if (isMode("try")) move(plot, Math.max(0, index), place);
  else if (index >= 0 && pen === "erase") removeRow(table.rows[index].id);
  else if (index >= 0) editRow(table.rows[index].id, { label: Number(pen) });
  else if (pen !== "erase") {
    const cells = movedTo(plot, Array(table.columns.length).fill(null), place);
    addRow({ cells, label: Number(pen), held: false });
  }
}

/** Let a mouse, a pen or a finger edit a plot. @param {Plot} plot */
export function listenToPointer(plot) {
  const { element } = plot;
  /** @type {{index: number, start: Point, isFirm: boolean, hasMoved?: true, change?: number} | null} */
  let drag = null;
  /** @param {PointerEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left - plot.axes.left, clientY - top - plot.axes.top];
  };
  element.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    const start = placeOf(event);
    const isTouch = event.pointerType === "touch";
    const firmReach = isMode("try") ? REACH.finger : REACH.marker;
    const isFirm = !isTouch || nearest(plot, start, firmReach) >= 0;
    drag = { index: nearest(plot, start, isTouch ? REACH.finger : REACH.mouse), start, isFirm };
    find(".diagram :focus")?.blur(); // a node that was tapped is no longer picked out
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const [x, y] = placeOf(event);
    element.style.cursor = (drag?.index ?? nearest(plot, [x, y], REACH.mouse)) < 0 ? "" : "grab";
    if (!drag || !event.isPrimary) return;
    const across = Math.abs(x - drag.start[0]);
    const down = Math.abs(y - drag.start[1]);
    if (!drag.hasMoved && Math.hypot(across, down) < 4) return;
    if (!drag.hasMoved && !drag.isFirm && down >= across) drag.index = -1;
    move(plot, drag.index, [x, y], drag);
    drag.hasMoved = true;
  };
  element.onpointerup = (event) => {
    const [x, y] = placeOf(event);
    const isInside = x >= 0 && y >= 0 && x <= plot.axes.width && y <= plot.axes.height;
    if (drag && !drag.hasMoved && isInside) click(plot, drag.index, [x, y]);
    drag = null;
  };
  element.onpointercancel = () => (drag = null);
  // A finger that is right on a point drags it. One that is only near drags it if it starts
  // sideways. Any other swipe scrolls the page.
  const onTouch = (/** @type {Event} */ event) => drag?.isFirm && event.preventDefault();
  element.addEventListener("touchstart", onTouch, { passive: false });
}

/** Let the keyboard edit a plot, through a cursor that can pick up a point. @param {Plot} plot */
export function listenToKeys(plot) {
  const { element } = plot;
  let picked = -1; // the row or the handle that the cursor carries
  let place = [0, 0];
  let gesture = {};
  const showCursor = () => plot.cursor.setAttribute("transform", `translate(${place})`);
  element.onblur = () => find("footer").classList.remove("keyboard");
  element.addEventListener("focus", () => {
    find("footer").classList.toggle("keyboard", element.matches(":focus-visible"));
    picked = isMode("try") ? 0 : -1;
    place = movable(plot)[picked] ?? [plot.axes.width / 2, plot.axes.height / 2];
    showCursor();
  });
  element.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const places = movable(plot);
    place = places[picked] ?? place;
    const index = places[picked] ? picked : nearest(plot, place, REACH.marker);
    const row = isMode("try") ? undefined : state.table.rows[index];
    if (key in ARROWS) {
      const stride = plot.axes.unit * (event.shiftKey ? 3 : 0.6);
      const next = place.map((value, axis) => value + stride * ARROWS[key][axis]);
      move(plot, picked, next, gesture);
      place = plot.axes.place(plot.axes.pointAt(next));
    } else if (key === "N" || key === "P") {
      const next = key === "N" ? picked + 1 : Math.max(picked, 0) + places.length - 1;
      picked = next % (places.length || 1);
      place = places[picked] ?? place;
    } else if (key === "Enter" || key === " ") click(plot, index, place);
    else if (key === "H" && row) editRow(row.id, { held: !row.held });
    else if ((key === "Delete" || key === "Backspace") && row) removeRow(row.id);
    else if (key !== "Escape") return;
    if (["Escape", "Delete", "Backspace"].includes(key)) picked = -1;
    if (!(key in ARROWS)) gesture = {};
    event.preventDefault();
    showCursor();
    speak(plot, picked, place);
  };
}

/**
 * Tell a screen reader where the cursor is.
 * @param {Plot} plot @param {number} picked @param {Point} place
 */
function speak(plot, picked, place) {
  const { axes } = plot;
  const row = isMode("try") ? undefined : state.table.rows[picked];
  const name = row ? `Row ${picked + 1}, class ${state.table.classes[row.label]}, at ` : "";
  const values = axes.pointAt(place).map((value, axis) => cellText(value, axes.columns[axis]));
  refill("#spoken", name + values.join(", "));
  if (values.includes("…"))
    addEventListener("newtexts", () => speak(plot, picked, place), { once: true });
}
