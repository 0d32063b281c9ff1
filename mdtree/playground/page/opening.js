// Bringing a table in: an example, a link, or the learner's own file.

import { find, findAll, html, refill, showIf } from "./dom.js";
import { ask, oneAtATime } from "./python.js";
import { inTurn, load, notify } from "./state.js";

const MOST_BYTES = 2e6;
const TOO_LARGE = "this file is over 2 MB, which is more than the playground takes; use mdtree fit";
const dialog = find("#opening");

/** @type {File | undefined} What the learner last chose or pasted. It stays, for a second try. */
let file;

const showProblem = (/** @type {Error} */ error) => refill("#problem", error.message);
const listColumns = oneAtATime(() => askForColumns().catch(showProblem));
find("#open").onclick = () => dialog.showModal();
find("#read").onclick = () => inTurn(() => openFile().catch(showProblem));
find("#flags").oninput = listColumns;
find("#file").onchange = () => {
  find("#pasted").value = "";
  startOn(find("#file").files?.[0]);
};
find("#pasted").oninput = () => {
  find("#file").value = "";
  startOn(new File([find("#pasted").value], "pasted table"));
};

/**
 * Open a shape or a bundled table, as one change that can be undone.
 * @param {string} name
 * @param {Partial<Settings>} [settings] If some are given, the others go back to their defaults.
 */
export const openExample = (name, settings) =>
  inTurn(async () => load((await ask("example", { name })).table, settings));

/** Open the link in the address, if there is one. It stays there until Python has read it. */
export async function followLink() {
  const link = location.hash.slice(1);
  if (!link || link.startsWith("lesson-")) return; // learn.js follows the address of a lesson
  await inTurn(() => ask("restore", { link }).then(({ table, settings }) => load(table, settings)));
  history.replaceState(null, "", location.pathname + location.search);
}

/** Forget all that was said about the last file, and list a new one's columns. @param {File} [chosen] */
function startOn(chosen) {
  file = chosen;
  find("#flags").value = "";
  refill("#target");
  refill("#used");
  showIf({ "#reading": file });
  listColumns();
}

/** Return the file's bytes as base 64, and the flags for reading them. */
async function upload() {
  if (!file) throw new Error("choose a file, or paste some rows");
  if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { content, flags: find("#flags").value };
}

/** List the file's columns, so that the learner can choose the class and leave others out. */
async function askForColumns() {
  /** @type {{names: string[], target: string}} */
  const { names, target } = await ask("columns", await upload());
  refill("#problem");
  if (String(names) === String(findAll("#used input").map((box) => box.value))) return;
  refill("#target", ...names.map((name) => new Option(name, name, false, name === target)));
  const box = (/** @type {string} */ value) =>
    html("input", { type: "checkbox", checked: true, value });
  refill("#used", ...names.map((name) => html("label", {}, box(name), name)));
}

/** Open the file. If it cannot be read, throw a message, and keep the learner's points. */
async function openFile() {
  const target = find("#target").value;
  const unused = findAll("#used :not(:checked)[value]").filter((box) => box.value !== target);
  const choices = unused.map((box) => `--ignore=${box.value}`);
  if (target) choices.push(`--target=${target}`);
  const reply = await ask("upload", { name: file?.name, choices, ...(await upload()) });
  load(reply.table);
  notify(reply.notes.join("; "));
  refill("#problem");
  dialog.close();
}
