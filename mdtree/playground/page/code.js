// The pane that shows Python's source as it runs. tracing.py decides where each move ends.

import { button, find, findAll, html, refill } from "./dom.js";
import { change, edit, state } from "./state.js";

const TOKENS = /(#.*|\b(?:and|def|elif|else|for|if|in|is|lambda|not|or|return|while|yield|None)\b)/;
const FEW = 12; // the rows to keep of a table that is too large

/** @type {number[]} The stops that Back returns to. */
let earlierStops = [];
/** @type {Frame[]} The calls at the previous stop, to show which variables have changed. */
let previous = [];

for (const move of findAll("#moves button")) {
  move.onclick = () => {
    const { at = 0, frames = [] } = state.answer.code ?? {};
    if (move.ariaDisabled === "true" || find("main").ariaBusy === "true") return;
    previous = frames;
    if (move.value === "back") return change({ lesson: { at: earlierStops.pop(), move: "stay" } });
    earlierStops.push(at);
    change({ lesson: { at, move: move.value } });
  };
}

/** Show where the code has stopped, in the innermost call or in another. @param {Code} code */
export function drawCode(code, depth = code.frames.length - 1) {
  const frame = code.frames[depth];
  if (state.lesson.at === undefined) [earlierStops, previous] = [[], []];
  for (const move of findAll("#moves button"))
    move.ariaDisabled = String(move.value === "back" ? !earlierStops.length : !frame);
  if (!frame) return code.limit ? drawTooLarge(code.limit) : drawFinished();
  const calls = html("div", { class: "calls" });
  for (const [i, call] of code.frames.entries()) {
    const choice = button(call.function, () => drawCode(code, i), { "aria-pressed": i === depth });
    calls.append(i ? "›" : "", choice);
  }
  const title = html("h3", {}, `mdtree/${frame.file}`);
  for (const number of frame.equations)
    title.append(html("span", { class: "badge" }, `Equation ${number}`));
  const source = html("div", { class: "source", tabindex: 0 }, ...sourceLines(frame));
  refill("#work", calls, title, source, variableList(frame, previous[depth]));
  source.scrollTop = (find(".source .now")?.offsetTop ?? 0) - source.clientHeight * 0.7;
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

/** Offer to make the table small enough. @param {string} limit */
function drawTooLarge(limit) {
  const title = html("h3", {}, "Follow the real Python, one line at a time");
  const need = `This needs a table that you could work by hand: up to ${limit}.`;
  const words = html("p", {}, need, " Undo brings the other rows back.");
  const offer = button(`Keep ${FEW} of these rows`, keepFew, { class: "main" });
  refill("#work", title, words, html("p", {}, offer));
}

function drawFinished() {
  const title = html("h3", {}, `The tree is finished. It has ${state.answer.trees[0].size}.`);
  const again = button("Start again", () => change({ lesson: {} }), { class: "main" });
  refill("#work", title, html("p", {}, again));
}
