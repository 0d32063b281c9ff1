// The card in which the learner edits a file. On the served page, it says which file to edit.

import { find, html, refill, showIf } from "./dom.js";
import { OWN_FILE, changedFiles, edits, keep, restore, runEdits } from "./edits.js";
import { isExported, post, python } from "./python.js";
import { download } from "./sharing.js";
import { algorithmNamed, isMode, notify, set, state } from "./state.js";

const INDENT = "    ";
const area = find("#text");

/** @type {Record<string, {text: string, path?: string}>} The files, without this page's edits. */
let sources = {};
let file = "";

/** Get the files. One that a later release has renamed can still be opened, if it was edited. */
async function fetchSources() {
  if (!isExported) sources = await post("source");
  else if (!sources[OWN_FILE]) sources = await (await fetch("source.json")).json();
  for (const name of Object.keys(edits)) sources[name] ??= { text: "" };
}

/**
 * Open a file, such as "mdtree/algorithms/id3.py", with one line selected.
 * @param {string} path @param {string | number} line its number, or some of its text
 */
export async function openEditor(path, line = 1) {
  await fetchSources().catch(notify);
  if (!sources[path]) return;
  showIf({ "#editor": true });
  if (!isMode("play")) set({ mode: "play" });
  file = path;
  drawFile();
  selectLine(typeof line === "number" ? line : numberOfLine(line));
  find("#editor").scrollIntoView({ block: "nearest" });
}

/**
 * Return the number of the open file's first line that has some text. If the learner has changed
 * that line, return where it was.
 * @param {string} part
 */
function numberOfLine(part) {
  const text = [area.value, sources[file].text].find((each) => each.includes(part)) ?? "";
  return text.slice(0, text.indexOf(part)).split("\n").length;
}

/** Open the learner's own algorithm, which starts as a template, and run it. */
export async function openTemplate() {
  await openEditor(OWN_FILE, "def candidates");
  set({ algorithm: "mine", step: 0 });
}

/** Open the file of the chosen algorithm. */
export function editAlgorithm() {
  openEditor(algorithmNamed(state.settings.algorithm).file, "def candidates");
}

/** Return the number of the first line that the learner has changed. @param {string} path */
function firstChange(path) {
  const original = sources[path]?.text.split("\n") ?? [];
  const index = (edits[path] ?? "").split("\n").findIndex((line, i) => line !== original[i]);
  return Math.max(0, index) + 1;
}

/** Show the open file, and the menu of the others. */
function drawFile() {
  const files = Object.keys(sources).map((name) => new Option(name.replace("mdtree/", ""), name));
  refill("#files", ...files);
  find("#files").value = file;
  const text = edits[file] ?? sources[file].text;
  if (area.value !== text) area.value = text;
  drawOutcome();
}

/** Select a line without its indent, and bring it into view. @param {number} number */
function selectLine(number) {
  const lines = area.value.split("\n");
  const line = lines[number - 1] ?? "";
  const end = lines.slice(0, number).join("\n").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(end - line.trimStart().length, end);
  const top = find(`#lines > :nth-child(${number})`)?.offsetTop ?? 0;
  find("#sheet").scrollTop = top - find("#sheet").clientHeight / 3;
  const { path } = sources[file];
  const follow = `Edit line ${number} of ${path} in your own editor. The page follows when you save.`;
  const begin = "Download this file, and run: mdtree play -a mine.py";
  refill("#where", isExported ? "" : path ? follow : begin);
}

/** Number the lines and mark a wrong one. They lie unseen behind the text, and wrap as it does. */
function drawLines() {
  const [wrongFile, wrongLine] = python.outcome.place ?? [];
  const lines = area.value.split("\n").map((line) => html("div", {}, line));
  if (file === wrongFile) lines[Number(wrongLine) - 1]?.classList.add("wrong");
  refill("#lines", ...lines);
  showIf({ "#run": isExported, "#restore-file": file in edits });
}

/** Show the last run's error, or what it printed. */
function drawOutcome() {
  const { error, printed } = python.outcome;
  refill("#outcome", error ?? "");
  refill("#printed", printed ?? "");
  drawLines();
}

/** Indent with Tab, and keep the indent on a new line. @param {KeyboardEvent} event */
function onKey(event) {
  const before = area.value.slice(0, area.selectionStart ?? 0);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const indent = line.match(/^ */)?.[0] + (line.endsWith(":") ? INDENT : "");
  const typed = { Tab: INDENT, Enter: `\n${indent}` }[event.key];
  if (event.key === "Escape") find("#close-editor").focus();
  if (!typed || event.shiftKey || event.isComposing || !isExported) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) runEdits();
  // This is the only way to insert text that Ctrl-Z can undo. Tab must not replace a selection.
  else if (event.key === "Enter" || area.selectionStart === area.selectionEnd)
    document.execCommand("insertText", false, typed);
}

let shownError = "";
addEventListener("pythonchange", () => {
  const { error = "", place } = python.outcome;
  const isOpen = !find("#editor").hidden;
  if (isOpen) drawOutcome();
  // The learner may be typing as the error arrives, so its line must not stay selected.
  const deselect = () => (area.selectionStart = area.selectionEnd);
  if (isOpen && place && error !== shownError) openEditor(...place).then(deselect);
  shownError = error;
});
addEventListener("sourcechange", () => file && fetchSources().then(drawFile, notify));
addEventListener("statechange", () => isMode("play") || showIf({ "#editor": false }));

area.readOnly = !isExported;
area.onkeydown = onKey;
area.oninput = () => {
  keep(file, area.value === sources[file].text ? undefined : area.value);
  drawLines();
};
find("#files").onchange = () =>
  find("#files").value === OWN_FILE ? openTemplate() : openEditor(find("#files").value);
find("#run").onclick = () => runEdits();
find("#restore-file").onclick = () => restore([file]);
find("#save-file").onclick = () => download([file.replace(/.*\//, ""), area.value]);
find("#close-editor").onclick = () => showIf({ "#editor": false });
find("#template").onclick = openTemplate;
find("#edit").onclick = editAlgorithm;
find("#edit-again").onclick = async () => {
  await fetchSources().catch(notify);
  const [changed] = changedFiles();
  if (python.outcome.place) openEditor(...python.outcome.place);
  else if (changed) openEditor(changed, firstChange(changed));
  else editAlgorithm();
};
