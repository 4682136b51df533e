// Runs the engine in Pyodide. It takes a request as JSON text, and posts notes of progress and then the reply.

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const say = (/** @type {string} */ text) => postMessage({ starting: { text } });

/** The page ends this worker when it hears. @returns {Promise<never>} */
function fail(/** @type {unknown} */ error) {
  postMessage({ failure: String(error).trim().split("\n").at(-1) });
  return new Promise(() => {});
}

// Pyodide tells nobody how its downloads go, waits for ever on one that fails, and needs a host that knows .wasm.
const plainFetch = fetch;
let loaded = 0;

async function download(/** @type {RequestInfo | URL} */ address) {
  const response = await plainFetch(address);
  if (!response.ok || !response.body) throw `${String(address).split("/").at(-1)} could not be loaded`;
  const [reader, pieces] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    loaded += piece.value.length;
    say(`Loading Python: ${Math.round(loaded / 1e6)} MB`);
  }
  return new Response(new Blob(pieces));
}

self.fetch = (address) => download(address).catch(fail);
WebAssembly.instantiateStreaming = async (response, imports) =>
  WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch(fail);

const SET_UP = `
import sys
from glob import glob

sys.path[:0] = ["/engine", "/libraries.zip"]
from deduce.core.registry import load_plugin
from deduce.web.api import answer, warm

warm()
for file in sorted(glob("/engine/plugins/*.py")):
    load_plugin(file)
answer
`;

async function start() {
  const archives = ["engine.zip", "libraries.zip"].map(async (name) => (await fetch(beside(name))).arrayBuffer());
  const [{ loadPyodide }, runtime] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(beside("pyodide/" + name))),
  );
  const indexURL = beside("pyodide/");
  const pyodide = await loadPyodide({ indexURL, packageBaseUrl: indexURL, createPyodideModule: runtime.default });
  const [engine, libraries] = await Promise.all(archives);
  say("Starting the engine…");
  pyodide.FS.writeFile("/libraries.zip", new Uint8Array(libraries));
  pyodide.unpackArchive(engine, "zip", { extractDir: "/engine" });
  const answer = pyodide.runPython(SET_UP);
  self.onmessage = ({ data }) => {
    try {
      postMessage({ reply: answer(data, (/** @type {string} */ progress) => postMessage({ progress })) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ ready: true });
}

start().catch(fail);
