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
let variant = "";
let fileName = "";

/** @param {string} id */
function element(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @returns {Field[]} */
function fields() {
  return Array.from(element("sheet").querySelectorAll("input, select"));
}

/** Return what has been typed, by the name of each blank. */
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
 * Colour a field, and return a sentence about it if there is something to say.
 * @param {Field} field
 */
function inspect(field) {
  const size = Number(field.dataset.size ?? 0);
  const verdict = checkAnswer(field.value, { size, ...JSON.parse(field.dataset.check ?? "{}") });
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

/**
 * Keep the answers in the browser, and say how things stand.
 * @param {string} message
 */
function update(message = "") {
  nameBranches();
  const key = `mdtree ${variant}`;
  const isKept = withStorage(() => localStorage.setItem(key, JSON.stringify(answers()))) !== null;
  let state = isKept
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
function fill(typed) {
  for (const field of fields()) {
    field.value = typed[field.name] ?? "";
    inspect(field);
  }
  update();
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
  fill(withStorage(() => JSON.parse(localStorage.getItem(`mdtree ${code}`) ?? "{}")) ?? {});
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
  start(code, id);
}

function save() {
  const file = { mdtree_answers: 1, variant, saved: new Date().toISOString(), answers: answers() };
  const link = document.createElement("a");
  const text = JSON.stringify(file, null, 1);
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = fileName;
  link.click();
  const unreadable = fields().filter((field) => field.className === "unreadable").length;
  const warning = unreadable ? ` It has ${unreadable} that cannot be read; see the red boxes.` : "";
  update(`Saved ${Object.keys(file.answers).length} answers as ${fileName}. Hand it in.${warning}`);
}

async function load() {
  const text = (await element("file").files?.[0]?.text()) ?? "";
  element("file").value = "";
  if (text.includes(`"variant": "${variant}"`)) fill(JSON.parse(text).answers);
  else update("That file does not hold answers to this sheet.");
}

element("sheet").oninput = (event) => update(inspect(/** @type {Field} */ (event.target)));
element("save").onclick = save;
element("load").onclick = () => element("file").click();
element("file").onchange = load;
element("clear").onclick = () => confirm("Clear all your answers from this browser?") && fill({});
element("reveal").onclick = () => {
  element("working").hidden = false;
  element("working").scrollIntoView();
};
element("leave").onclick = () => {
  withStorage(() => sessionStorage.removeItem(`mdtree ${data.salt}`));
  location.reload();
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
