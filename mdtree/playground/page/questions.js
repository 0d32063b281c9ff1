// Turning a lesson's folded answers into questions that check what the learner types.
// In an answer, the first bold words are right. Each item of its list starts with a usual mistake.

import { checkAnswer, readNumbers } from "./checking.js";
import { html } from "./dom.js";
import { progress, saveProgress } from "./progress.js";

const NUMBERS = /^-?[\d.]+(, -?[\d.]+)*$/;

/** Return an element's first bold words. @param {Element} element */
const boldWords = (element) => element.querySelector("strong")?.textContent ?? "";

/** Return the numbers in some words, or else the words, which are then a choice. */
const valueOf = (/** @type {string} */ words) =>
  NUMBERS.test(words) ? words.split(",").map(Number) : words;

/** Put a form before each folded answer. @param {Element} text @param {number} lesson */
export function addQuestions(text, lesson) {
  const answers = [...text.querySelectorAll("details")].filter(
    (folded) => folded.querySelector("summary")?.textContent === "Answer",
  );
  const markIfFinished = () => {
    if (text.querySelectorAll("form.right").length === answers.length)
      saveProgress({ finished: [...new Set([...progress.finished, lesson])] });
  };
  for (const [i, answer] of answers.entries()) {
    const form = questionForm(answer, `${lesson}.${i + 1}`);
    form.addEventListener("submit", markIfFinished);
    answer.before(form);
  }
}

/** Return the form for one question. @param {HTMLDetailsElement} answer @param {string} key */
function questionForm(answer, key) {
  const right = valueOf(boldWords(answer));
  const notes = new Map([...answer.querySelectorAll("li")].map((item) => [boldWords(item), item]));
  const mistakes = Object.fromEntries([...notes.keys()].map((words) => [words, valueOf(words)]));
  const size = typeof right === "string" ? 0 : right.length;
  const field = /** @type {HTMLInputElement} */ (
    size ? html("input", { autocomplete: "off" }) : choices([boldWords(answer), ...notes.keys()])
  );
  field.ariaLabel = `Your answer to question ${key}`;
  field.value = progress.answers[key] ?? "";
  const reply = html("p", { role: "status" });
  const form = html("form", {}, field, html("button", { class: "main" }, "Check"), reply);

  const check = () => {
    const typed = field.value.replace(/([\d.]+) *%/g, "$1/100");
    const { state, message, mistake } = checkAnswer(typed, { size, right: [right], mistakes });
    form.className = state;
    const note = notes.get(mistake ?? "")?.cloneNode(true).childNodes;
    const advice = state === "wrong" && size ? adviceOn(typed, Number(right[0])) : "";
    reply.replaceChildren(...(note ? ["Not yet. ", ...note] : [message, advice]));
    answer.open ||= state === "right";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    saveProgress({ answers: { ...progress.answers, [key]: field.value } });
    check();
    reply.scrollIntoView({ block: "nearest" });
  };
  check();
  return form;
}

/** Return a hint for a number that is nearly right. @param {string} typed @param {number} right */
function adviceOn(typed, right) {
  const [given] = readNumbers(typed, 1) ?? [NaN];
  if (Math.abs(given / 100 - right) < 0.01) return " If that is a percentage, add the sign %.";
  return Math.abs(given - right) < 0.02 ? " You are close. Round only at the end." : "";
}

/** Return a menu, in an order that does not give the answer away. @param {string[]} names */
function choices(names) {
  const options = names.toSorted().map((name) => new Option(name, name));
  return html("select", {}, new Option("Choose", ""), ...options);
}
