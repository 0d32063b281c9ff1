// Asking Python. It is behind the server that sent this page, or else in a worker.

const STOPPED =
  "the server has stopped. Your points are kept: run mdtree play again, and carry on.";

/** @type {(request: string) => Promise<string>} */
let send = async (body) => {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("answer", { method: "POST", headers, body }).catch(() => null);
  if (!response?.ok) throw new Error(response ? "the server refused that request" : STOPPED);
  return response.text();
};

/**
 * Start Python in a worker, and send all questions there from now on.
 * @param {Start["libraries"]} libraries
 * @param {(stage: string, share: number) => void} onProgress
 * @returns {Promise<void>}
 */
export function startWorker(libraries, onProgress) {
  const worker = new Worker("worker.js", { type: "module" });
  /** @type {((reply: string) => void)[]} The worker answers in the order that it is asked. */
  const waiting = [];
  const failure = "Python could not be loaded. Check your connection, and reload the page.";
  worker.postMessage(libraries);
  /** @type {Promise<void>} */
  const ready = new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error(failure));
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") waiting.shift()?.(data);
      else if (data.failed) reject(new Error(failure));
      else if (data.stage) onProgress(data.stage, data.share);
      else resolve();
    };
  });
  send = async (request) => {
    await ready;
    worker.postMessage(request);
    return new Promise((resolve) => waiting.push(resolve));
  };
  return ready;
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
