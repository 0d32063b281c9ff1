// Python and Graphviz for the exported page. They run in a worker, so the page never freezes.

const BYTES = 12.5e6; // about the size of Pyodide's files, for the progress bar
const MOST_PRINTED = 100; // lines that we keep of what the learner's code prints

const fail = () => postMessage({ failed: true });
self.onunhandledrejection = (event) => {
  event.preventDefault();
  fail();
};

/** Report each piece of each download, and any failure. Pyodide itself reports neither. */
function watchDownloads() {
  const plainFetch = fetch;
  const { instantiateStreaming } = WebAssembly;
  let bytes = 0;
  /** @param {Uint8Array} piece */
  const write = (piece) => {
    bytes += piece.length;
    const stage = `Fetching Python, which will run in your browser: ${(bytes / 1e6).toFixed(1)} MB`;
    postMessage({ stage, share: 0.8 * Math.min(1, bytes / BYTES) });
  };
  /** @type {<T>(work: Promise<T>) => Promise<T>} */
  const watched = (work) => {
    work.catch(fail);
    return work;
  };
  self.fetch = async (...request) => {
    const response = await watched(plainFetch(...request));
    response.clone().body?.pipeTo(new WritableStream({ write })).catch(fail);
    if (!response.ok) fail();
    return response;
  };
  WebAssembly.instantiateStreaming = (...source) => watched(instantiateStreaming(...source));
}

/**
 * Load the libraries, and return a function that answers a question with the learner's edits.
 * @param {{pyodide: string, viz: string}} libraries
 */
async function start(libraries) {
  watchDownloads();
  /** @type {string[]} */
  let printed = [];
  const stdout = (/** @type {string} */ line) => {
    printed = [...printed, line].slice(-MOST_PRINTED);
  };
  const loadingGraphviz = import(libraries.viz).catch(() => null);
  const [python, archive] = await Promise.all([
    import(libraries.pyodide).then((module) => module.loadPyodide({ stdout })),
    fetch("mdtree.zip").then((response) => response.arrayBuffer()),
  ]);
  postMessage({ stage: "Starting mdtree…", share: 0.9 });
  python.unpackArchive(archive, "zip");
  const code = python.pyimport("mdtree.playground.live").LiveCode("mine.py");
  postMessage({ stage: "Growing the tree…", share: 1 });
  let written = "{}";
  /** @type {Promise<any> | undefined} Graphviz starts only after the first regions are drawn. */
  let graphviz;
  return async (/** @type {{request: string, edits: string}} */ { request, edits }) => {
    if (edits !== written) code.write(edits);
    written = edits;
    printed = [];
    const reply = JSON.parse(code.answer(request));
    for (const diagram of reply.diagrams ?? []) {
      graphviz ??= loadingGraphviz.then((module) => module.instance()).catch(() => null);
      diagram.svg = (await graphviz)?.render(diagram.dot, { format: "svg" }).output ?? null;
    }
    return { ...reply, printed: printed.join("\n") || undefined };
  };
}

// The first message says where the libraries are. Each later one is a question, and waits its turn.
self.onmessage = ({ data: libraries }) => {
  const answering = start(libraries);
  let turn = answering.then(() => {}, fail);
  self.onmessage = ({ data }) => {
    turn = turn.then(async () => postMessage({ reply: await (await answering)(data) })).catch(fail);
  };
};
