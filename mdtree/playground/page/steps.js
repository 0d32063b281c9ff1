// The pane for stepping through the growth and the pruning of a tree.

import { clamp, find, html, refill } from "./dom.js";
import { sharesOf } from "./overlay.js";
import { isMode, set, state } from "./state.js";
import { drawTrial } from "./trial.js";
import { scoreText, testText } from "./words.js";

const MOST_LISTED = 200;

/** Go forwards or back by some steps. @param {number} by */
function go(by) {
  const last = (state.answer.step?.count ?? 1) - 1;
  set({ step: clamp(Math.min(last, state.settings.step) + by, 0, last) });
}
find("#back").onclick = () => go(-1);
find("#next").onclick = () => go(1);
find("#step").oninput = () => set({ step: find("#step").valueAsNumber });

/** Show the current step. @param {Step} step @param {(test: Test) => void} onPoint */
export function drawStep(step, onPoint) {
  const { title, index, count, paths } = step;
  refill("#step-title", title, " ", html("small", {}, `step ${index + 1} of ${count}`));
  Object.assign(find("#step"), { max: count - 1, value: index });
  find("#back").ariaDisabled = String(index === 0);
  find("#next").ariaDisabled = String(index === count - 1);
  refill("#aside", step.aside ?? "");
  if (isMode("try") && step.path) return drawTrial(step);
  const isPruned = state.settings.options.prune || count > paths.length + 1;
  const advice = isPruned ? "" : " To prune it, choose a way under Options.";
  const notes = html("div", {}, `It has ${state.answer.trees[0].size}.`, advice);
  if (step.notes) notes.innerHTML = step.notes; // explain has escaped every name in it
  refill("#work", ...candidateList(step, onPoint), notes);
  find("#work").scrollTop = 0;
}

/**
 * Return a heading, and a list of the best candidates.
 * @param {Step} step @param {(test: Test) => void} onPoint
 */
function candidateList({ candidates = [], chosen, thinned, measure, chargedFor }, onPoint) {
  if (!candidates.length) return [];
  const list = html("div", { class: "candidates" });
  const shares = sharesOf(candidates);
  for (const [i, test] of candidates.slice(0, MOST_LISTED).entries()) {
    const isWinner = chosen && i === 0;
    const point = () => onPoint(test);
    const name = (isWinner ? "✓ " : "") + testText(test);
    const bar = html("span", { class: "bar", style: `width: ${100 * shares[i]}%` });
    const line = html("button", { pointerenter: point, focus: point, tabindex: i < 10 ? 0 : -1 });
    line.classList.toggle("winner", !!isWinner);
    line.append(html("span", {}, name), bar, scoreText(test.score));
    list.append(line);
  }
  const some = candidates.length > MOST_LISTED ? `The best ${MOST_LISTED}` : "The";
  const title = thinned ? "The winner, and a sample of the grid" : `${some} candidates`;
  const charge = chargedFor ? `, after a charge for ${chargedFor}` : "";
  return [html("h3", {}, `${title}, by ${measure}${charge}`), list];
}
