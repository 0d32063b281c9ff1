// One plot: the regions of a tree, with the points over them.

import { Axes, INK } from "./axes.js";
import { svg } from "./dom.js";
import { marker, styleOf } from "./markers.js";
import { boundary, outline, overlay } from "./overlay.js";
import { columnOf, state } from "./state.js";

export class Plot {
  /**
   * @param {Element} element @param {number} side 0 for the first algorithm, and 1 for the second
   */
  constructor(element, side) {
    this.element = element;
    this.side = side;
    this.axes = new Axes(element, [0, 1, 0, 1]);
    this.points = svg("g");
    this.preview = svg("g");
    this.cursor = svg("path", {
      class: "cursor",
      d: "M-18 0h9M9 0h9M0-18v9M0 9v9",
      stroke: INK,
      "stroke-width": 3,
    });
  }

  /**
   * Draw everything.
   * @param {string | undefined} path a node to pick out @param {number[] | undefined} rows its rows
   */
  draw(path, rows) {
    const { box, x, y, mode } = state.settings;
    if (!box) return;
    const axes = (this.axes = new Axes(this.element, box));
    const { width, height, left, top } = axes;
    const nodes = mode === "code" ? [] : (state.answer.trees[this.side]?.nodes ?? []);
    const regions = svg("g", { class: "regions" }, this.regions(nodes));
    if (path) {
      const onPath = nodes.filter(
        (node) => path.startsWith(node.path) || node.path.startsWith(path),
      );
      regions.append(
        svg("rect", { width, height, fill: "white", opacity: 0.78 }),
        this.regions(onPath, "lit"),
      );
    }
    const [under, over] = overlay(axes);
    this.drawPoints(rows);
    this.preview.replaceChildren();
    const clipped = svg(
      "svg",
      { width, height },
      regions,
      ...under,
      this.preview,
      this.points,
      ...over,
    );
    const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 0.9 * axes.unit };
    const all = svg(
      "g",
      { transform: `translate(${left} ${top})`, ...font },
      clipped,
      axes.draw([x, y]),
      this.cursor,
    );
    this.element.replaceChildren(all);
  }

  /**
   * Return a group for each node, inside its parent's and clipped to its branch.
   * @param {TreeNode[]} nodes
   */
  regions(nodes, layer = "all") {
    const { width, height } = this.axes;
    const root = svg("g");
    /** @type {Map<string, SVGElement>} */
    const groups = new Map();
    for (const { path, outlines, label } of nodes) {
      let group = groups.get(path.replace(/\d+\/$/, "")) ?? root;
      outlines.forEach((d, i) => {
        const id = `${layer}${this.side}${path.replaceAll("/", "-")}${i}`;
        const inner = svg("g", { "clip-path": `url(#${id})` });
        const edge = outline(this.axes, d, { stroke: INK, "stroke-width": 1.3 });
        group.append(
          svg("clipPath", { id }, outline(this.axes, d, { "clip-rule": "evenodd" })),
          inner,
          edge,
        );
        group = inner;
      });
      const isOpen = state.settings.mode === "try" && path === state.answer.step?.path; // for the learner to divide
      if (label !== null)
        group.append(
          svg("rect", { width, height, fill: isOpen ? "#eceae3" : styleOf(label).tint }),
        );
      groups.set(path, group);
    }
    return root;
  }

  /** Return the place of each row in pixels, or null if one of its values is unknown. */
  places() {
    const [i, j] = [columnOf(state.settings.x), columnOf(state.settings.y)];
    return state.table.rows.map(({ cells: { [i]: x, [j]: y } }) =>
      typeof x === "number" && typeof y === "number" ? this.axes.place([x, y]) : null,
    );
  }

  /**
   * Draw the points. If some rows are picked out, the others are faint.
   * @param {number[] | undefined} picked
   */
  drawPoints(picked) {
    const { rows } = state.table;
    const wrong = new Set(
      state.settings.mode === "play" ? state.answer.trees[this.side]?.wrong : [],
    );
    const lit = picked && new Set(picked);
    const { width, height, unit } = this.axes;
    const size = Math.min(unit / 12, Math.max(0.5, Math.sqrt((width * height) / rows.length) / 38));
    const points = this.places().flatMap((place, i) => {
      const [transform, opacity] = [
        `translate(${place}) scale(${size})`,
        lit?.has(i) === false ? 0.16 : undefined,
      ];
      const shapes = marker(rows[i].label, rows[i].held, wrong.has(i));
      return place ? [svg("g", { class: "point", transform, opacity }, ...shapes)] : [];
    });
    this.points.replaceChildren(...points);
  }

  /** Show the candidate that the learner is pointing at in the list. @param {Test} test */
  showCandidate(test) {
    this.preview.replaceChildren(
      boundary(this.axes, test, {
        stroke: "#d9480f",
        "stroke-width": 3,
        "stroke-dasharray": "3 3",
      }),
    );
  }
}
