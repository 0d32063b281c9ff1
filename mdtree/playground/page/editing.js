// Changing points and dragging a test on a plot, by mouse, by touch and from the keyboard.

import { find } from "./dom.js";
import { handles } from "./overlay.js";
import { change, columnOf, edit, editRow, remember, removeRow, state } from "./state.js";

/** @typedef {import("./plot.js").Plot} Plot */
/** @typedef {{row: number, handle: number}} Held What is being moved. One or both are -1. */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NOTHING = { row: -1, handle: -1 };

/**
 * Return the places of the things that can be moved: the handles if there are any, or else the
 * rows.
 * @param {Plot} plot
 */
const movable = (plot) => (state.settings.mode === "try" ? handles(plot.axes) : plot.places());

/** @param {number} index @returns {Held} */
const holding = (index) => ({
  ...NOTHING,
  [state.settings.mode === "try" ? "handle" : "row"]: index,
});

/**
 * Return the nearest thing that can be moved, within a reach.
 * @param {Plot} plot @param {Point} place @param {number} reach
 */
function nearest(plot, [x, y], reach) {
  const distances = movable(plot).map((place) =>
    place ? Math.hypot(place[0] - x, place[1] - y) : Infinity,
  );
  return holding(distances.indexOf(Math.min(reach * plot.axes.unit, ...distances)));
}

/**
 * Return a row's cells, moved to a point of the plane.
 * @param {Cell[]} cells @param {Point} point
 */
const movedTo = (cells, [x, y]) =>
  cells.with(columnOf(state.settings.x), x).with(columnOf(state.settings.y), y);

/** Move a row or a handle to a point. @param {Held} held @param {Point} point */
function move({ row, handle }, point) {
  const { trial } = state.lesson;
  if (state.table.rows[row])
    editRow(row, { cells: movedTo(state.table.rows[row].cells, point) }, true);
  if (handle < 0 || !trial) return;
  const threshold = [point[trial.names[0] === state.settings.x ? 0 : 1]];
  const values =
    trial.kind === "attribute" ? threshold : trial.values.toSpliced(2 * handle, 2, ...point);
  change({ lesson: { ...state.lesson, trial: { ...trial, values } } }, true);
}

/**
 * Use the pen on a row, or add a row, whose other values are unknown.
 * @param {Held} held @param {Point} point
 */
function click({ row }, point) {
  const { table, pen, settings } = state;
  if (settings.mode === "try") move(holding(0), point);
  else if (row >= 0 && pen === "erase") removeRow(row);
  else if (row >= 0) editRow(row, { label: Number(pen) });
  else if (pen !== "erase") {
    const cells = movedTo(
      table.columns.map(() => null),
      point,
    );
    edit({ rows: [...table.rows, { cells, label: Number(pen), held: false }] });
  }
}

/** Let a mouse, a pen or a finger edit a plot. @param {Plot} plot */
export function listenToPointer(plot) {
  const element = /** @type {SVGElement} */ (plot.element);
  /** @type {{held: Held, start: Point, hasMoved: boolean} | null} */
  let drag = null;
  /** @param {{clientX: number, clientY: number}} event */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left - plot.axes.left, clientY - top - plot.axes.top];
  };
  element.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    const start = placeOf(event);
    drag = {
      held: nearest(plot, start, event.pointerType === "touch" ? 1.3 : 0.9),
      start,
      hasMoved: false,
    };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const [x, y] = placeOf(event);
    const { row, handle } = drag?.held ?? nearest(plot, [x, y], 0.9);
    element.style.cursor = Math.max(row, handle) < 0 ? "" : "grab";
    if (
      !drag ||
      !event.isPrimary ||
      (!drag.hasMoved && Math.hypot(x - drag.start[0], y - drag.start[1]) < 4)
    )
      return;
    if (!drag.hasMoved && drag.held.row >= 0) remember();
    drag.hasMoved = true;
    move(drag.held, plot.axes.pointAt([x, y]));
  };
  element.onpointerup = (event) => {
    const [x, y] = placeOf(event);
    const isInside = x >= 0 && y >= 0 && x <= plot.axes.width && y <= plot.axes.height;
    if (drag && !drag.hasMoved && isInside) click(drag.held, plot.axes.pointAt([x, y]));
    drag = null;
  };
  element.onpointercancel = () => (drag = null);
  // A finger on a point drags it. A finger anywhere else scrolls the page.
  const isHolding = () => drag && Math.max(drag.held.row, drag.held.handle) >= 0;
  element.addEventListener("touchstart", (event) => isHolding() && event.preventDefault(), {
    passive: false,
  });
}

/** Let the keyboard edit a plot, through a cursor that can pick up a point. @param {Plot} plot */
export function listenToKeys(plot) {
  const element = /** @type {SVGElement} */ (plot.element);
  let [index, place, hasMoved] = [-1, [0, 0], false];
  const showCursor = () => plot.cursor.setAttribute("transform", `translate(${place})`);
  element.onblur = () => find("footer").classList.remove("keyboard");
  element.addEventListener("focus", () => {
    find("footer").classList.toggle("keyboard", element.matches(":focus-visible"));
    index = state.settings.mode === "try" ? 0 : -1;
    place = movable(plot)[index] ?? [plot.axes.width / 2, plot.axes.height / 2];
    showCursor();
  });
  element.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, places] = [
      event.key.length === 1 ? event.key.toUpperCase() : event.key,
      movable(plot),
    ];
    place = places[index] ?? place;
    const held = places[index] ? holding(index) : nearest(plot, place, 0.5);
    if (key in ARROWS) {
      const stride = plot.axes.unit * (event.shiftKey ? 3 : 0.6);
      const point = plot.axes.pointAt(
        place.map((value, axis) => value + stride * ARROWS[key][axis]),
      );
      if (places[index] && held.row >= 0 && !hasMoved) remember();
      if (places[index]) move(held, point);
      place = plot.axes.place(point);
    } else if (key === "N" || key === "P") {
      index =
        (key === "N" ? index + 1 : Math.max(index, 0) + places.length - 1) % (places.length || 1);
      place = places[index] ?? place;
    } else if (key === "Enter" || key === " ") click(held, plot.axes.pointAt(place));
    else if (key === "H" && held.row >= 0)
      editRow(held.row, { held: !state.table.rows[held.row].held });
    else if ((key === "Delete" || key === "Backspace") && held.row >= 0) removeRow(held.row);
    else if (key !== "Escape") return;
    if (["Escape", "Delete", "Backspace"].includes(key)) index = -1;
    hasMoved = key in ARROWS;
    event.preventDefault();
    showCursor();
    const row = state.table.rows[holding(index).row];
    const name = row ? `Row ${index + 1}, class ${state.table.classes[row.label]}, at ` : "";
    find("#spoken").textContent = name + plot.axes.pointAt(place).join(", ");
  };
}
