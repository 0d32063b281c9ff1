// The Learn tab: a lesson of the course, beside the plane. docs/course/build.py makes the lessons.

import { find, findAll, html, refill } from "./dom.js";
import { addExperiments } from "./experiments.js";
import { progress, saveProgress } from "./progress.js";
import { addQuestions } from "./questions.js";

const panel = find("#learn");
const text = find("#learn article");
let shown = -1; // the number of the lesson in the panel. The contents are lesson 0

/** Open or close the panel. It keeps its place in the text. @param {boolean} isOpen */
function showPanel(isOpen) {
  panel.hidden = !isOpen;
  panel.classList.remove("aside");
  find("#to-learn").ariaExpanded = String(isOpen);
  refill("#to-learn", isOpen || progress.lesson ? "Learn" : "Learn: start here");
  if (isOpen) text.scrollTop = progress.places[shown] ?? 0;
  else history.replaceState(null, "", location.pathname + location.search);
}

/** Show the lesson that the address names, such as #lesson-4. */
async function followAddress() {
  const number = Number(location.hash.match(/^#lesson-(\d+)$/)?.[1] ?? NaN);
  if (Number.isNaN(number)) return;
  if (number !== shown) await drawLesson(number);
  showPanel(true);
  text.focus({ preventScroll: true });
}

/** Put a lesson into the panel, with its experiments and its questions. @param {number} number */
async function drawLesson(number) {
  const response = await fetch(`course/${number}.html`).catch(() => null);
  if (!response?.ok) {
    shown = -1;
    return text.replaceChildren("This lesson could not be loaded. Choose one under Contents.");
  }
  text.innerHTML = await response.text();
  shown = number;
  saveProgress({ lesson: number || progress.lesson });
  addExperiments(text);
  addQuestions(text, number);
  if (number === 0) markProgress();
}

/** In the contents, tick the finished lessons, and offer the one that was open last. */
function markProgress() {
  for (const link of findAll("#learn td a")) {
    const number = Number(link.getAttribute("href")?.replace("#lesson-", ""));
    if (progress.finished.includes(number)) link.after(html("span", { title: "finished" }, " ✓"));
  }
  const words = progress.lesson ? `Go on with lesson ${progress.lesson}` : "Start lesson 1";
  const address = `#lesson-${progress.lesson || 1}`;
  find("#learn h1").after(html("p", {}, html("a", { href: address, class: "start" }, words)));
}

find("#to-learn").onclick = () => {
  if (!panel.hidden && getComputedStyle(text).visibility === "visible") return showPanel(false);
  history.replaceState(null, "", `#lesson-${shown < 0 ? progress.lesson : shown}`);
  followAddress();
};
find("#close-learn").onclick = () => showPanel(false);
// On a phone the lesson covers the plane. So an experiment puts it aside, until the learner returns.
addEventListener("experiment", () => panel.classList.add("aside"));
find("#back-to-learn").onclick = () => panel.classList.remove("aside");
text.onscroll = () => {
  if (!panel.hidden) saveProgress({ places: { ...progress.places, [shown]: text.scrollTop } });
};
addEventListener("hashchange", followAddress);
if (progress.lesson) refill("#to-learn", "Learn");
followAddress();
