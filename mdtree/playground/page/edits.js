// The learner's changes to the code: keeping them, running them, and the bar that shows them.

import "./controls.js"; // this fills the menus, to which we add the original
import { find, refill, showIf } from "./dom.js";
import { post, python, run, start, stop } from "./python.js";
import { algorithmsShown, change, set, state } from "./state.js";

export const isExported = !!start.libraries;
/** The file of the learner's own algorithm. */
export const OWN_FILE = start.algorithms.find(({ name }) => name === "mine")?.file ?? "mine.py";
const SAVED = `mdtree code ${location.pathname.replace(/index\.html$/, "")} `; // then a file's name
const POLL = 700; // milliseconds between looks at the server's files

/** @type {Record<string, string>} The text of each file that was edited on the exported page. */
export const edits = {};
/** @type {Record<string, string>} What Restore removed. It is on offer until the next change. */
let removed = {};
let restoredAt = -1;
/** @type {string[]} The changed files that are running now. */
let running = [];

/** Keep a file's text, or forget it if none is given. @param {string} file @param {string} [text] */
export function keep(file, text) {
  if (text === undefined) delete edits[file];
  else edits[file] = text;
  try {
    if (text === undefined) localStorage.removeItem(SAVED + file);
    else localStorage.setItem(SAVED + file, text);
  } catch {
    refill("#outcome", "This browser cannot keep your code. Download it before you leave.");
  }
}

/** Grow the trees again with the code as it is now. */
export async function runEdits(changed = Object.keys(edits)) {
  running = changed;
  await run({ ...edits });
  const { settings } = state;
  const second = settings.second === "original" && !running.length ? "" : settings.second;
  change({ settings: { ...settings, second }, lesson: {} });
  dispatchEvent(new Event("sourcechange"));
}

/** Put back the original text of some files, in a way that can be undone. @param {string[]} files */
export async function restore(files) {
  removed = Object.fromEntries(files.map((file) => [file, edits[file]]));
  for (const file of files) keep(file);
  await runEdits();
  restoredAt = state.change;
  drawBar();
}

/** Return the running files that differ, without the learner's own algorithm if it is not in use. */
export const changedFiles = () =>
  running.filter((file) => file !== OWN_FILE || algorithmsShown().includes("mine"));

function drawBar() {
  const [files, isSlow] = [changedFiles(), python.overdue > 0 && python.isReady];
  const isOwnCode = files.length > 0 || algorithmsShown().includes("mine");
  const canUndo =
    state.change === restoredAt && Object.keys(removed).some((file) => !(file in edits));
  const words = files.length ? `The code is changed: ${files.join(", ")}.` : "";
  const news = python.isStopped ? " It was stopped." : isSlow ? " It is still running…" : "";
  refill("#changed p", words || (canUndo ? "The code is restored." : "This is your code."), news);
  const hasMine =
    start.algorithm === "mine" || OWN_FILE in edits || algorithmsShown().includes("mine");
  showIf({
    "#changed": files.length || canUndo || python.isStopped || (isSlow && isOwnCode),
    "#stop": isSlow && isOwnCode && !python.isStopped,
    "#run-again": python.isStopped,
    "#edit-again, #compare, #second [value=original]": files.length,
    "#restore": files.length && isExported,
    "#undo-restore": canUndo,
    "#algorithms [value=mine], #second [value=mine]": hasMine,
  });
  find("#compare").ariaPressed = String(algorithmsShown()[1] === "original");
}

/** Ask the server again and again whether a file has been saved. */
async function followFiles(seen = "") {
  const reply = await post("changes").catch(() => null);
  const now = reply ? JSON.stringify(reply) : seen;
  if (now !== seen && (seen || reply.changed.length)) await runEdits(reply.changed);
  setTimeout(followFiles, POLL, now);
}

const about = "The same algorithm, before the code was changed.";
start.algorithms.push({ name: "original", title: "Original", about, options: {}, file: "" });
find("#second").append(new Option("the original", "original"));
find("#stop").onclick = stop;
find("#run-again").onclick = () => runEdits(running);
find("#restore").onclick = () => restore(changedFiles());
find("#undo-restore").onclick = () => {
  for (const [file, text] of Object.entries(removed)) if (!(file in edits)) keep(file, text);
  runEdits();
};
find("#compare").onclick = () =>
  set({ mode: "play", second: algorithmsShown()[1] === "original" ? "" : "original" });
addEventListener("pythonchange", drawBar);
addEventListener("statechange", drawBar);

if (isExported) {
  for (const [key, text] of Object.entries(localStorage))
    if (key.startsWith(SAVED)) edits[key.slice(SAVED.length)] = text;
  running = Object.keys(edits);
  run({ ...edits });
} else followFiles();
