// One plot: the regions of a tree, with the points over them.

import { Axes, FONT, INK, lineStyle } from "./axes.js";
import { clamp, svg } from "./dom.js";
import { marker, styleOf } from "./markers.js";
import { boundary, outline, overlay } from "./overlay.js";
import { columnNamed, columnOf, isMode, parentOf, state } from "./state.js";

export class Plot {
  // The layers, from the bottom up.
  regions = svg("g", { class: "regions" });
  under = svg("g");
  preview = svg("g");
  points = svg("g");
  over = svg("g");
  cursor = svg("path", { class: "cursor", d: "M-18 0h9M9 0h9M0-18v9M0 9v9", ...lineStyle(INK, 3) });

  /** What the axes and each point last showed. A drag is quick because it redraws only changes. */
  drawn = { axes: "", points: [""] };

  /** @param {HTMLElement} element @param {number} side 0 for the first algorithm, or else 1 */
  constructor(element, side) {
    this.element = element;
    this.side = side;
    this.axes = new Axes(element, [0, 1, 0, 1]);
  }

  /**
   * Draw everything.
   * @param {string | undefined} path a node to pick out @param {number[] | undefined} rows its rows
   */
  draw(path, rows) {
    const { box, x, y, mode } = state.settings;
    if (!box) return;
    this.drawAxes(new Axes(this.element, box, [x, y].map(columnNamed)));
    const tree = state.answer.trees[this.side];
    const nodes = mode === "code" ? [] : (tree?.nodes ?? []);
    this.regions.replaceChildren(tree?.vote ? this.voteOf(tree) : this.regionsOf(nodes, "all"));
    if (path) {
      const onPath = nodes.filter((n) => path.startsWith(n.path) || n.path.startsWith(path));
      const veil = svg("rect", { width: "100%", height: "100%", fill: "white", opacity: 0.78 });
      this.regions.append(veil, this.regionsOf(onPath, "lit"));
    }
    const [under, over] = overlay(this.axes);
    this.under.replaceChildren(...under);
    this.preview.replaceChildren();
    this.over.replaceChildren(...over);
    this.drawPoints(rows);
  }

  /** Draw the axes, and put the layers inside them. @param {Axes} axes */
  drawAxes(axes) {
    const key = JSON.stringify(axes);
    if (key === this.drawn.axes) return;
    this.axes = axes;
    this.drawn.axes = key;
    const { width, height, left, top } = axes;
    const layers = [this.regions, this.under, this.preview, this.points, this.over];
    const parts = [svg("svg", { width, height }, ...layers), axes.draw(), this.cursor];
    const font = { "font-family": FONT, "font-size": 0.9 * axes.unit };
    const transform = `translate(${left} ${top})`;
    this.element.replaceChildren(svg("g", { transform, ...font }, ...parts));
  }

  /**
   * Return the regions of an ensemble's vote, darker where it is clearer. In Step, the lines of the
   * newest tree go over them.
   * @param {Tree} tree
   */
  voteOf({ vote = [], nodes }) {
    const shades = vote.flatMap(({ label, outlines }) =>
      outlines.map((d, level) => {
        const paint = { fill: styleOf(label).colour, opacity: level ? 0.1 : 0.14 };
        return outline(this.axes, d, { ...paint, "fill-rule": "evenodd" });
      }),
    );
    const borders = vote.map(({ outlines }) => outline(this.axes, outlines[0], lineStyle(INK, 1)));
    const lines = isMode("step") ? [this.regionsOf(nodes, "all", false)] : borders;
    return svg("g", { class: "vote" }, ...shades, ...lines);
  }

  /**
   * Return a group for each node, inside its parent's and clipped to its branch.
   * @param {TreeNode[]} nodes @param {string} layer
   */
  regionsOf(nodes, layer, isFilled = true) {
    const root = svg("g");
    /** @type {Map<string, SVGElement>} */
    const groups = new Map();
    for (const { path, outlines, label } of nodes) {
      // The node that the learner is about to divide has no class yet.
      const isOpen = isMode("try") && path === state.answer.step?.path;
      const tint = isOpen ? "#eceae3" : styleOf(label ?? 0).tint;
      const fill = isFilled && label !== null ? tint : "none";
      let group = groups.get(parentOf(path)) ?? root;
      for (const [i, d] of outlines.entries()) {
        const edge = { ...lineStyle(INK, 1.3), "fill-rule": "evenodd" };
        if (label !== null && i === outlines.length - 1) {
          group.append(outline(this.axes, d, { ...edge, fill }));
        } else {
          const id = `${layer}${this.side}${path.replaceAll("/", "-")}${i}`;
          const clip = svg("clipPath", { id }, outline(this.axes, d, { "clip-rule": "evenodd" }));
          const inner = svg("g", { "clip-path": `url(#${id})` });
          group.append(clip, inner, outline(this.axes, d, edge));
          group = inner;
        }
      }
      if (path === "/") group.append(svg("rect", { width: "100%", height: "100%", fill }));
      groups.set(path, group);
    }
    return root;
  }

  /** Return the place of each row in pixels, or null if one of its values is unknown. */
  places() {
    const plane = [state.settings.x, state.settings.y].map(columnOf);
    return state.table.rows.map(({ cells }) => {
      const [x, y] = plane.map((column) => cells[column]);
      return typeof x === "number" && typeof y === "number" ? this.axes.place([x, y]) : null;
    });
  }

  /**
   * Draw the points. If some rows are picked out, the others are faint.
   * @param {number[] | undefined} picked
   */
  drawPoints(picked) {
    const { rows } = state.table;
    const tree = state.answer.trees[this.side];
    const wrong = new Set(isMode("play") ? tree?.wrong : []);
    const pruning = new Set(tree?.pruning);
    const lit = picked && new Set(picked);
    const { width, height, unit } = this.axes;
    const usualSize = clamp(Math.sqrt((width * height) / rows.length) / 38, 0.5, unit / 12);
    const old = [...this.points.children];
    this.drawn.points = this.places().map((place, i) => {
      const { label, held } = rows[i];
      // A point's area shows its weight, within limits that keep every point in sight.
      const size = usualSize * clamp(Math.sqrt(state.answer.step?.weights?.[i] || 1), 0.3, 4);
      const opacity = lit?.has(i) === false ? 0.16 : undefined;
      const kind = { isHeld: held, isWrong: wrong.has(i), isPruning: pruning.has(i) };
      const key = [place, size, opacity, Object.values(kind), styleOf(label).colour, label].join();
      if (old[i] && key === this.drawn.points[i]) return key;
      const looks = { class: "point", transform: `translate(${place}) scale(${size})`, opacity };
      const point = place ? svg("g", looks, ...marker(label, kind)) : svg("g");
      if (old[i]) old[i].replaceWith(point);
      else this.points.append(point);
      return key;
    });
    for (const point of old.slice(rows.length)) point.remove();
  }

  /** Show the candidate that the learner is pointing at in the list. @param {Test} test */
  showCandidate(test) {
    this.preview.replaceChildren(boundary(this.axes, test, lineStyle("#d9480f", 3, "3 3")));
  }
}
