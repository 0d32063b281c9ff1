// Asking Python. It is behind the server that sent this page, or else in a worker.

import { find, refill } from "./dom.js";

const STOPPED = "the server has stopped. Your points are kept: run mdtree play again to continue.";

/** @type {(request: string) => Promise<string>} */
let send = async (body) => {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("answer", { method: "POST", headers, body }).catch(() => null);
  if (!response?.ok) throw new Error(response ? "the server refused that request" : STOPPED);
  return response.text();
};

/** @type {Start} The menus and the first table. Only an exported site has `libraries`. */
export const start = await (await fetch(`start.json${location.search}`)).json();
if (start.libraries) startWorker(start.libraries);

/**
 * Start Python in a worker, show its progress, and send all questions there from now on.
 * @param {Start["libraries"]} libraries
 */
function startWorker(libraries) {
  const worker = new Worker("worker.js", { type: "module" });
  /** @type {((reply: string) => void)[]} The worker answers in the order that it is asked. */
  const waiting = [];
  const fail = () => {
    worker.terminate();
    find("progress").hidden = true;
    refill("#stage", "Python could not be loaded. Check your connection, and reload the page.");
  };
  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    if (typeof data === "string") return waiting.shift()?.(data);
    if (data.failed) return fail();
    refill("#stage", data.stage);
    find("progress").value = data.share;
  };
  worker.postMessage(libraries);
  send = (request) => {
    worker.postMessage(request);
    return new Promise((resolve) => waiting.push(resolve));
  };
}

/**
 * Return Python's answer to a question, or throw its message.
 * @param {string} question @param {object} details
 */
export async function ask(question, details) {
  const reply = JSON.parse(await send(JSON.stringify({ question, ...details })));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/**
 * Return a function that starts a task. If the task is running, it runs once more afterwards.
 * So questions do not pile up during a drag, and a late answer cannot overtake a newer one.
 * @param {() => Promise<void>} task
 */
export function oneAtATime(task) {
  let [isRunning, isWanted] = [false, false];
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
