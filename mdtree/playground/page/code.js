// The pane that shows Python's source as it runs. tracing.py decides where each move ends.

import { find, findAll, html, refill } from "./dom.js";
import { change, edit, state } from "./state.js";

const TOKENS = /(#.*|\b(?:and|def|elif|else|for|if|in|is|lambda|not|or|return|while|yield|None)\b)/;

/** @type {number[]} The stops that Back returns to. */
let trail = [];
/** @type {Frame[]} The calls at the previous stop, to show which variables have changed. */
let previous = [];

export function listenToMoves() {
  for (const button of findAll("#moves button")) {
    button.onclick = () => {
      const { at = 0, frames = [] } = state.answer.code ?? {};
      if (button.ariaDisabled === "true" || find("main").ariaBusy === "true") return;
      previous = frames;
      if (button.value !== "back") trail.push(at);
      change({
        lesson:
          button.value === "back" ? { at: trail.pop(), move: "stay" } : { at, move: button.value },
      });
    };
  }
}

/** Show where the code has stopped, in the innermost call or in another. @param {Code} code */
export function drawCode(code, depth = code.frames.length - 1) {
  const frame = code.frames[depth];
  if (state.lesson.at === undefined) [trail, previous] = [[], []];
  for (const button of findAll("#moves button")) {
    button.ariaDisabled = String(button.value === "back" ? !trail.length : !frame);
  }
  if (!frame) return refill(find("#work"), code.limit ? tooLarge(code.limit) : finished());
  const calls = code.frames.flatMap((call, i) => [
    i ? "›" : "",
    html("button", { "aria-pressed": i === depth, click: () => drawCode(code, i) }, call.function),
  ]);
  const badges = frame.equations.map((number) =>
    html("span", { class: "badge" }, `Equation ${number}`),
  );
  const source = html("div", { class: "source", tabindex: 0 }, ...sourceLines(frame));
  const before = new Map(
    previous[depth]?.function === frame.function ? previous[depth].variables : [],
  );
  const variables = frame.variables.flatMap(([name, value]) => [
    html("dt", {}, name),
    html("dd", { class: before.get(name) === value ? "" : "changed" }, value),
  ]);
  refill(find("#work"), [
    html("div", { class: "calls" }, ...calls),
    html("h3", {}, `mdtree/${frame.file}`, ...badges),
    source,
    html("dl", { class: "variables" }, ...variables),
  ]);
  source.scrollTop = (find(".source .now")?.offsetTop ?? 0) - source.clientHeight * 0.7;
}

/** Return a function's lines, with its comments and keywords coloured. @param {Frame} frame */
function sourceLines({ source, first, line }) {
  let quotes = 0;
  return source.map((text, i) => {
    const isDocstring = quotes % 2 === 1 || text.includes('"""');
    quotes += text.split('"""').length - 1;
    const parts = (isDocstring ? ["", text] : text.split(TOKENS)).map((part, j) =>
      j % 2
        ? html("span", { class: isDocstring || part[0] === "#" ? "comment" : "keyword" }, part)
        : part,
    );
    return html(
      "div",
      { class: first + i === line ? "now" : "", "data-line": first + i },
      ...parts,
    );
  });
}

/** Return an offer to make the table small enough. @param {string} limit */
function tooLarge(limit) {
  const keepFew = () => {
    const training = state.table.rows
      .filter((row) => !row.held)
      .toSorted((a, b) => a.label - b.label);
    const kept = new Set(
      Array.from({ length: 12 }, (_, i) => training[Math.floor((i * training.length) / 12)]),
    );
    edit({ rows: state.table.rows.filter((row) => kept.has(row)) });
  };
  return [
    html("h3", {}, "Follow the real Python, one line at a time"),
    html(
      "p",
      {},
      `This needs a table that you could work by hand: up to ${limit}. Undo brings the other rows back.`,
    ),
    html("p", {}, html("button", { class: "main", click: keepFew }, "Keep 12 of these rows")),
  ];
}

function finished() {
  const again = html(
    "button",
    { class: "main", click: () => change({ lesson: {} }) },
    "Start again",
  );
  return [
    html("h3", {}, `The tree is finished. It has ${state.answer.trees[0].size}.`),
    html("p", {}, again),
  ];
}
