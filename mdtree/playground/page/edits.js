// The learner's changes to the code: keeping them, running them, and the bar that shows them.

import { find, refill, showIf } from "./dom.js";
import { isExported, post, python, run, start, stop } from "./python.js";
import { algorithmNamed, algorithmsShown, change, set, showsOwnAlgorithm, state } from "./state.js";
import { storedCode } from "./storage.js";

/** The file of the learner's own algorithm. */
export const OWN_FILE = algorithmNamed("mine").file;
const POLL = 700; // milliseconds between looks at the server's files

/** @type {Record<string, string>} The text of each file that was edited on the exported page. */
export const edits = isExported ? storedCode.texts() : {};
/** @type {Record<string, string>} What Restore removed. It is on offer until the next change. */
let removed = {};
let restoredAt = -1; // the `state.change` at which it did
/** @type {string[]} The changed files that are running now. */
let running = Object.keys(edits);

/** Keep a file's text, or forget it if none is given. @param {string} file @param {string} [text] */
export function keep(file, text) {
  if (text === undefined) delete edits[file];
  else edits[file] = text;
  if (!storedCode.saveText(file, text))
    refill("#outcome", "This browser cannot keep your code. Download it before you leave.");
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
  running.filter((file) => file !== OWN_FILE || showsOwnAlgorithm());

/** Show the bar that says whether the code is changed, or is slow, with the buttons that apply. */
function drawBar() {
  const files = changedFiles();
  const isSlow = python.overdue > 0 && python.isReady;
  const isOwnCode = files.length > 0 || showsOwnAlgorithm();
  const isRemoved = Object.keys(removed).some((file) => !(file in edits));
  const canUndo = isRemoved && state.change === restoredAt;
  const unchanged = canUndo ? "The code is restored." : "This is your code.";
  const words = files.length ? `The code is changed: ${files.join(", ")}.` : unchanged;
  const news = python.isStopped ? " It was stopped." : isSlow ? " It is still running…" : "";
  refill("#changed p", words, news);
  const hasMine = start.algorithm === "mine" || OWN_FILE in edits || showsOwnAlgorithm();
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

/** Ask the server again and again whether a file has been saved, and run it if so. */
async function followFiles(seenVersion = -1) {
  const { version = seenVersion, changed = [] } = await post("changes").catch(() => ({}));
  const isNews = seenVersion < 0 ? changed.length > 0 : version !== seenVersion;
  if (isNews) await runEdits(changed);
  setTimeout(followFiles, POLL, version);
}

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

if (isExported) run({ ...edits });
else followFiles();
