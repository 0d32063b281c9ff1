// Asking Python. It is behind the server that sent this page, or else in a worker.

import { find, refill } from "./dom.js";

const SERVER_STOPPED =
  "the server has stopped. Stay in this tab to keep your points, and run mdtree play again.";
const CODE_STOPPED = "the code was stopped. Is there a loop that never ends?";
const NOT_LOADED = "Python could not be loaded. Check your connection, and reload the page.";
const PATIENCE = 2000; // milliseconds, after which we offer to stop the code

/** @type {Start} The menus and the first table. Only an exported site has `libraries`. */
export const start = await (await fetch(`start.json${location.search}`)).json();

export const isExported = !!start.libraries;

/** How Python is getting on. The event "pythonchange" says that something here has changed. */
export const python = {
  isReady: !isExported,
  /** The number of questions that have waited longer than our patience. */
  overdue: 0,
  /** After `stop`, no tree is grown until `run`. Otherwise an endless loop would start again. */
  isStopped: false,
  /** @type {{error?: string, place?: [string, number], printed?: string}} About the last tree. */
  outcome: {},
};

/** @param {Partial<typeof python>} changes */
function report(changes) {
  Object.assign(python, changes);
  dispatchEvent(new Event("pythonchange"));
}

/** Send a request to the server, and return its reply. @param {string} path */
export async function post(path, body = "{}") {
  const headers = { "Content-Type": "application/json", Key: location.search.slice(1) };
  const response = await fetch(path, { method: "POST", headers, body }).catch(() => null);
  if (response?.ok) return response.json();
  throw new Error(response ? "the server refused that request" : SERVER_STOPPED);
}

/** @type {Record<string, string>} The text of each file that the learner has changed. */
let edits = {};
/** @type {((reply: object) => void)[]} The worker answers in the order that it is asked. */
const waiting = [];
/** @type {Worker | null} It is null on the served page, or if Python could not be loaded. */
let worker = start.libraries && startWorker();

/** Start Python in a worker, and show its progress. */
function startWorker() {
  const started = new Worker("worker.js", { type: "module" });
  started.onerror = fail;
  started.onmessage = ({ data }) => {
    if (data.reply) return waiting.shift()?.(data.reply);
    if (data.failed) return python.isReady ? stop() : fail();
    refill("#stage", data.stage);
    find("progress").value = data.share;
    if (data.share === 1) report({ isReady: true });
  };
  started.postMessage(start.libraries);
  return started;
}

/** End the worker, and answer each question that is waiting. @param {string} error */
function endWorker(error) {
  worker?.terminate();
  worker = null;
  for (const resolve of waiting.splice(0)) resolve({ error });
}

/** Say that Python could not be loaded. */
function fail() {
  endWorker(NOT_LOADED);
  find("progress").hidden = true;
  refill("#stage", NOT_LOADED);
}

/** Stop the code that is running. A worker cannot be interrupted, so we start another. */
export async function stop() {
  report({ isStopped: true, isReady: !isExported, outcome: { error: CODE_STOPPED } });
  if (!isExported) return post("stop").catch(() => null);
  endWorker(CODE_STOPPED);
  worker = startWorker();
}

/** Grow the trees from now on with these edits. The server reads its own files. */
export async function run(changed = edits) {
  edits = changed;
  if (python.overdue && python.isReady) await stop();
  report({ isStopped: false, outcome: {} });
}

/** @param {string} request @returns {Promise<any>} */
async function send(request) {
  if (!isExported) return post("answer", request);
  if (!worker) return { error: NOT_LOADED };
  worker.postMessage({ request, edits: JSON.stringify(edits) });
  return new Promise((resolve) => waiting.push(resolve));
}

/**
 * Return Python's answer to a question, or throw its message.
 * @param {string} question @param {object} details
 */
export async function ask(question, details) {
  const growsTree = ["show", "diagrams", "notes"].includes(question);
  if (growsTree && python.isStopped) throw new Error(CODE_STOPPED);
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    report({ overdue: python.overdue + 1 });
  }, PATIENCE);
  const reply = await send(JSON.stringify({ question, ...details })).finally(() => {
    clearTimeout(timer);
    if (isLate) report({ overdue: python.overdue - 1 });
  });
  const { error, place, printed = python.outcome.printed } = reply;
  if (question === "show") report({ outcome: { error, place, printed } });
  if (error) throw new Error(error);
  return reply;
}

/**
 * Return a function that starts a task. If the task is running, it runs once more afterwards.
 * So questions do not pile up during a drag, and a late answer cannot overtake a newer one.
 * @param {() => Promise<void>} task
 */
export function oneAtATime(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await task().catch(reportError);
    }
    isRunning = false;
  };
}
