// The page of a worksheet: it finds a student's sheet, keeps what they type, and saves it to a file.
// It knows nothing about trees. On a practice sheet, each input carries its own right answer.

import { checkAnswer } from "./checking.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * @typedef {object} Data
 * @property {string} [variant] The code of the page's only sheet. A whole class's page has none.
 * @property {string} id The owner of that sheet.
 * @property {boolean} [practice]
 * @property {string[]} lines Every line of HTML that any sheet has.
 * @property {Record<string, number[]>} sheets The lines of each variant's sheet.
 * @property {Record<string, string>} hashes The variant for the hash of each id.
 * @property {string} salt
 * @property {number} iterations
 */

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");
const DASH = /^\s*[−–—-]+\s*$/;
let variant = "";
let fileName = "";
let canKeep = true; // until the browser refuses to store something

/** @param {string} id */
function element(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @returns {Field[]} */
function fields() {
  return Array.from(element("sheet").querySelectorAll("input, select"));
}

/** Return what is typed on the page, by the name of each blank. */
function answers() {
  return Object.fromEntries(fields().filter((f) => f.value).map((f) => [f.name, f.value]));
}

/**
 * Run an action on the browser's storage. Return null if the browser does not allow that.
 * @template T
 * @param {() => T} action
 */
function withStorage(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * Return the answers that the browser keeps, which another tab may have changed.
 * @returns {Record<string, string>}
 */
function keptAnswers() {
  const read = () => JSON.parse(localStorage.getItem(`mdtree ${variant}`) ?? "{}");
  return (canKeep && withStorage(read)) || answers();
}

/**
 * Keep some answers in the browser, in place of the earlier ones, and show them.
 * @param {Record<string, string>} typed
 */
function keep(typed) {
  const write = () => localStorage.setItem(`mdtree ${variant}`, JSON.stringify(typed));
  canKeep = withStorage(write) !== null;
  show(typed);
}

/**
 * Colour a field, and return a sentence about it if there is something to say.
 * @param {Field} field
 */
function inspect(field) {
  const size = Number(field.dataset.size ?? 0);
  const typed = (DASH.test(field.value) && field.dataset.dash) || field.value;
  const verdict = checkAnswer(typed, { size, ...JSON.parse(field.dataset.check ?? "{}") });
  field.className = verdict.state;
  return verdict.message;
}

/** Label each "Branch 1" in the later questions with its value, once the student has chosen a root. */
function nameBranches() {
  const root = answers()["root, Best"];
  for (const cell of element("sheet").querySelectorAll("td:first-child")) {
    const counts = fields().find((field) => field.name === `tests, ${root}, ${cell.textContent}`);
    const name = counts?.parentElement?.textContent?.trim();
    if (name) cell.setAttribute("data-name", name);
    else cell.removeAttribute("data-name");
  }
}

/** Give each cell its column's heading, which a narrow screen shows above the blank. */
function labelCells() {
  for (const field of fields()) {
    const cell = field.closest("td");
    const heading = field.closest("table")?.rows[0].cells[cell?.cellIndex ?? 0];
    cell?.setAttribute("data-heading", heading?.textContent ?? "");
  }
}

/**
 * Say how things stand.
 * @param {string} message
 */
function showStatus(message = "") {
  let state = canKeep
    ? "This browser keeps what you type. Save it to a file to hand in."
    : "This browser cannot keep what you type. Save it before you close the page.";
  if (data.practice) {
    const needed = fields().filter((f) => JSON.parse(f.dataset.check ?? "").right.length);
    const right = needed.filter((field) => field.className === "right");
    state = `${right.length} of ${needed.length} are right.`;
    if (right.length === needed.length) {
      state += " The working is below.";
      element("working").hidden = false;
    }
  }
  element("status").textContent = data.practice ? `${message} ${state}` : message || state;
}

/** @param {Record<string, string>} typed */
function show(typed) {
  for (const field of fields()) {
    const text = typed[field.name] ?? "";
    if (field.value !== text) field.value = text; // or the cursor would move
    inspect(field);
  }
  nameBranches();
  showStatus();
}

/**
 * Start work on the sheet that is on the page.
 * @param {string} code
 * @param {string} owner
 */
function start(code, owner) {
  variant = code;
  fileName = `${owner}-answers.json`;
  element("tools").hidden = false;
  element("reveal").hidden = !data.practice;
  element("save").hidden = element("load").hidden = Boolean(data.practice);
  canKeep = withStorage(() => localStorage.length) !== null;
  labelCells();
  show(keptAnswers());
  onstorage = ({ key, newValue }) => {
    const wasCleared = key === `mdtree ${variant}` && newValue === null;
    if (wasCleared) forgetStudent();
    else show(keptAnswers());
  };
}

/**
 * Return the hash of an id. This must agree with `plain_key` and `class_page` in Python.
 * @param {string} id
 */
async function hash(id) {
  const encoder = new TextEncoder();
  const text = encoder.encode(id.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " "));
  const key = await crypto.subtle.importKey("raw", text, "PBKDF2", false, ["deriveBits"]);
  const salt = encoder.encode(data.salt);
  const method = { name: "PBKDF2", hash: "SHA-256", salt, iterations: data.iterations };
  const bytes = new Uint8Array(await crypto.subtle.deriveBits(method, key, 64));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Show the sheet of the student who has an id.
 * @param {string} id
 */
async function openSheet(id) {
  const code = crypto.subtle && data.hashes[await hash(id)];
  if (!code) {
    element("problem").textContent = crypto.subtle
      ? "There is no sheet for that id. Check it, try another of your ids, or ask your teacher."
      : "This page cannot work from here. Download it, and open the file.";
    return;
  }
  withStorage(() => sessionStorage.setItem(`mdtree ${data.salt}`, id));
  element("sheet").innerHTML = data.sheets[code].map((i) => data.lines[i]).join("\n");
  element("sheet").querySelector("p")?.prepend(`${id} · `);
  element("who").hidden = true;
  element("leave").hidden = false;
  element("clear").textContent = "Clear and close my sheet";
  start(code, id);
}

/** Forget who is using the page, so that it asks for an id again. */
function closeSheet() {
  withStorage(() => sessionStorage.removeItem(`mdtree ${data.salt}`));
  location.reload();
}

function save() {
  show(keptAnswers());
  const file = { mdtree_answers: 1, variant, saved: new Date().toISOString(), answers: answers() };
  const link = document.createElement("a");
  const text = JSON.stringify(file, null, 1);
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = fileName;
  link.click();
  const count = Object.keys(file.answers).length;
  showStatus(`Saved ${count} answer${count === 1 ? "" : "s"} as ${fileName}. ${pointToGaps()}`);
}

/**
 * Tell whether a blank is empty, unless it is beside a leaf, which has no test to describe.
 * @param {Field} field
 */
function isMissing(field) {
  const isLeaf = field.closest("tr")?.querySelector("select")?.value.startsWith("leaf: ");
  return !isLeaf && !field.value.trim();
}

/** Go to the first blank that is unreadable or empty, and return what the student should do. */
function pointToGaps() {
  const unreadable = fields().filter((field) => field.className === "unreadable");
  const gaps = unreadable.length ? unreadable : fields().filter(isMissing);
  if (!gaps.length) return "Hand it in.";
  gaps[0].focus();
  gaps[0].scrollIntoView({ block: "center" });
  const which = `${gaps.length}, starting at “${gaps[0].name}”`;
  return unreadable.length
    ? `Answers that cannot be read: ${which}. Correct them, and save again.`
    : `Empty blanks: ${which}. If any needs an answer, save again before you hand it in.`;
}

/**
 * Return what a saved file holds, or null if it is not such a file.
 * @param {string} text
 * @returns {{variant: string, answers: Record<string, string>} | null}
 */
function readSaved(text) {
  try {
    const file = JSON.parse(text);
    const isText = Object.values(file.answers).every((answer) => typeof answer === "string");
    return file.mdtree_answers === 1 && isText ? file : null;
  } catch {
    return null;
  }
}

async function load() {
  const file = readSaved((await element("file").files?.[0]?.text()) ?? "");
  element("file").value = "";
  if (!file) return showStatus("That file is damaged, or was not saved from a worksheet.");
  if (file.variant !== variant) return showStatus("That file holds answers to another sheet.");
  const typed = Object.entries(keptAnswers());
  const lost = typed.filter(([name, text]) => text && text !== file.answers[name]).length;
  const question = `Opening this file will change or remove ${lost} of your answers. Open it?`;
  if (!lost || confirm(question)) keep(file.answers);
}

function clear() {
  if (!confirm("Remove all your answers from this browser? Files that you saved will stay.")) return;
  withStorage(() => localStorage.removeItem(`mdtree ${variant}`));
  forgetStudent();
}

/** Leave nothing of the student's on this page. Every tab that has their sheet does this. */
function forgetStudent() {
  element("working").hidden = true;
  show({});
  if (data.hashes) closeSheet();
}

element("sheet").oninput = (event) => {
  const field = /** @type {Field} */ (event.target);
  keep({ ...keptAnswers(), [field.name]: field.value });
  showStatus(inspect(field));
};
element("save").onclick = save;
element("load").onclick = () => element("file").click();
element("file").onchange = load;
element("clear").onclick = clear;
element("leave").onclick = closeSheet;
element("reveal").onclick = () => {
  element("working").hidden = false;
  element("working").scrollIntoView();
};
element("who").onsubmit = (event) => {
  event.preventDefault();
  openSheet(element("id").value.trim());
};

if (data.variant) {
  start(data.variant, data.id);
} else if (data.hashes) {
  element("who").hidden = false;
  const id = withStorage(() => sessionStorage.getItem(`mdtree ${data.salt}`));
  if (id) openSheet(id);
}
