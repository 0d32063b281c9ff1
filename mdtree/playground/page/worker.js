// Python and Graphviz for the exported page. They run in a worker, so the page never freezes.

const BYTES = 12.5e6; // about the size of Pyodide's files, for the progress bar

/** Report each piece of each download, because Pyodide does not report its own progress. */
function watchDownloads() {
  const plainFetch = fetch;
  let bytes = 0;
  /** @param {Uint8Array} piece */
  const write = (piece) => {
    bytes += piece.length;
    const stage = `Fetching Python, which will run in your browser: ${(bytes / 1e6).toFixed(1)} MB`;
    postMessage({ stage, share: 0.8 * Math.min(1, bytes / BYTES) });
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    response.clone().body?.pipeTo(new WritableStream({ write }));
    if (!response.ok) postMessage({ failed: true });
    return response;
  };
}

/**
 * Load the libraries, and return a function that answers a question.
 * @param {{pyodide: string, viz: string}} libraries
 */
async function start(libraries) {
  watchDownloads();
  const [python, archive, graphviz] = await Promise.all([
    import(libraries.pyodide).then((module) => module.loadPyodide()),
    fetch("mdtree.zip").then((response) => response.arrayBuffer()),
    import(libraries.viz).then((module) => module.instance()).catch(() => null),
  ]);
  postMessage({ stage: "Starting mdtree…", share: 0.9 });
  python.unpackArchive(archive, "zip");
  const answer = python.pyimport("mdtree.playground.answers").answer;
  return (/** @type {string} */ request) => {
    const reply = JSON.parse(answer(request));
    for (const diagram of reply.diagrams ?? [])
      diagram.svg = graphviz?.render(diagram.dot, { format: "svg" }).output ?? null;
    return JSON.stringify(reply);
  };
}

// The first message says where the libraries are. Each later one is a question, and waits for them.
self.onmessage = ({ data: libraries }) => {
  const answering = start(libraries);
  answering.catch(() => postMessage({ failed: true }));
  self.onmessage = async ({ data }) => postMessage((await answering)(data));
};
