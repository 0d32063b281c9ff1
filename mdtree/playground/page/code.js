// The pane that shows Python's source as it runs. tracing.py decides where each move ends.

import { button, find, findAll, html, refill } from "./dom.js";
import { editAlgorithm, openEditor } from "./editor.js";
import { boxAround, change, edit, set, state } from "./state.js";
import { scoreText, testText } from "./words.js";

const TOKENS = /(#.*|\b(?:and|def|elif|else|for|if|in|is|lambda|not|or|return|while|yield|None)\b)/;
const FEW = 12; // the rows to keep of a table that is too large

/** @type {Code | undefined} The last stop that was drawn. A move that fails does not lose it. */
let current;
/** @type {number[]} The stops that Back returns to. */
let earlierStops = [];
/** @type {Frame[]} The calls at the previous stop, to show which variables have changed. */
let previous = [];

addEventListener("statechange", () => {
  if (state.lesson.at !== undefined) return;
  current = undefined; // the run has started again
  earlierStops = [];
  previous = [];
});
for (const each of findAll("#moves [value]"))
  each.onclick = () => each.ariaDisabled === "true" || makeMove(each.value);

/** Ask for a move from the current stop. @param {string} move such as "over", or "back" */
function makeMove(move) {
  if (find("main").ariaBusy === "true") return;
  if (!current) return change({ lesson: {} });
  const { at, frames } = current;
  previous = frames;
  if (move === "back") return change({ lesson: { at: earlierStops.pop(), move: "stay" } });
  if (earlierStops.at(-1) !== at) earlierStops.push(at);
  change({ lesson: { at, move } });
}

/** Show where the code has stopped, in the innermost call or in another. @param {Code} code */
export function drawCode(code, depth = code.frames.length - 1) {
  const frame = code.frames[depth];
  const hasMoved = code.at !== current?.at;
  current = code;
  for (const move of findAll("#moves [value]"))
    move.ariaDisabled = String(move.value === "back" ? !earlierStops.length : !frame);
  find("#edit").onclick = () => (frame ? openEditor(frame.file, frame.line) : editAlgorithm());
  if (!frame) return code.isTooSlow ? drawTooSlow() : drawFinished();
  const calls = html("div", { class: "calls" });
  for (const [i, call] of code.frames.entries()) {
    const choice = button(call.function, () => drawCode(code, i), { "aria-pressed": i === depth });
    calls.append(i ? "›" : "", choice);
  }
  const title = html("h3", {}, frame.file);
  for (const number of frame.equations)
    title.append(html("span", { class: "badge" }, `Equation ${number}`));
  const source = html("div", { class: "source", tabindex: 0 }, ...sourceLines(frame));
  refill("#work", scoreboard(code), calls, title, source, variableList(frame, previous[depth]));
  source.scrollTop = (find(".source .now")?.offsetTop ?? 0) - source.clientHeight * 0.6;
  if (hasMoved) setTimeout(turnTo, 0, code.plane);
}

/** Turn the plot, if it does not show these attributes. @param {string[]} names one or two */
function turnTo(names = []) {
  const { x, y, box } = state.settings;
  if (!box || names.every((name) => name === x || name === y)) return;
  const [across, up = y] = names;
  set({ x: across, y: up, box: boxAround(across, up) ?? box });
}

/** Return the current test and the best so far, or else the choice. @param {Code} code */
function scoreboard({ test, best, count, reason }) {
  /** @type {(kind: string, label: string, test?: Partial<Candidate> | null) => HTMLElement} */
  const row = (kind, label, test) => {
    const score = test?.score === undefined ? "" : `score ${scoreText(test.score)}`;
    const text = html("span", {}, test ? testText(test) : "none");
    return html("div", { class: kind }, html("b", {}, label), text, score);
  };
  const why = test ? `The reason: ${reason}.` : `This node is a leaf, because ${reason}.`;
  const label = test?.score === undefined ? "This test" : `Candidate ${count}`;
  const rows = reason
    ? [row("chosen", "Chosen", test), html("p", {}, why)]
    : [row("in-hand", label, test), row("best", "Best so far", best)];
  return html("div", { class: "scoreboard", "aria-live": "polite" }, ...rows);
}

/** Return a function's lines, with its comments and keywords coloured. @param {Frame} frame */
function sourceLines({ source, first, line }) {
  let quotes = 0;
  return source.map((text, i) => {
    const isDocstring = quotes % 2 === 1 || text.includes('"""');
    quotes += text.split('"""').length - 1;
    const element = html("div", { class: first + i === line ? "now" : "", "data-line": first + i });
    // Every second part is a comment or a keyword.
    for (const [j, part] of (isDocstring ? ["", text] : text.split(TOKENS)).entries()) {
      const kind = isDocstring || part[0] === "#" ? "comment" : "keyword";
      element.append(j % 2 ? html("span", { class: kind }, part) : part);
    }
    return element;
  });
}

/**
 * Return a call's variables, and mark those that have changed.
 * @param {Frame} frame @param {Frame | undefined} earlier
 */
function variableList(frame, earlier) {
  const before = new Map(earlier?.function === frame.function ? earlier.variables : []);
  const list = html("dl", { class: "variables" });
  for (const [name, value] of frame.variables) {
    const looks = { class: before.get(name) === value ? "" : "changed" };
    list.append(html("dt", {}, name), html("dd", looks, value));
  }
  return list;
}

/** Keep a few training rows, with the classes in the same proportions. */
function keepFew() {
  const rows = state.table.rows.filter((row) => !row.held).toSorted((a, b) => a.label - b.label);
  const kept = Array.from({ length: FEW }, (_, i) => rows[Math.floor((i * rows.length) / FEW)]);
  edit({ rows: state.table.rows.filter((row) => kept.includes(row)) });
}

/** Offer to make the table smaller, if it has rows to spare. */
function drawTooSlow() {
  const title = html("h3", {}, "This table is too large to follow any further");
  const offer = button(`Keep ${FEW} of these rows`, keepFew, { class: "main" });
  const hasMore = state.table.rows.filter((row) => !row.held).length > FEW;
  const advice = hasMore ? [offer, " Undo brings the others back."] : ["Use fewer columns."];
  refill("#work", title, html("p", {}, ...advice));
}

/** Say that the tree is finished, and offer to start again. */
function drawFinished() {
  const title = html("h3", {}, `The tree is finished. It has ${state.answer.trees[0].size}.`);
  const again = button("Start again", () => change({ lesson: {} }), { class: "main" });
  refill("#work", title, html("p", {}, again));
}
