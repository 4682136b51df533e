// The static site's way to the engine, which runs in a worker. It takes the place of the file that asks a server.

import { keepOffline } from "./updates.js";

/** @typedef {{text: string}} Note */
/** @typedef {{request: string, finish: (reply: any) => void, report: (note: Note) => void}} Job */

/** Only ending the worker stops Python, and a new one takes seconds. So a cancelled job gets this long in all. */
const GRACE = 2000;

/** @type {Job[]} */
let waiting = [];
/** @type {(Job & {began: number}) | null} */
let running = null;
/** @type {Worker | null} */
let worker = null;
/** What the worker is doing, until it is ready. @type {Note | null} */
let starting = null;

function start() {
  starting = { text: "Starting Python…" };
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "some of its files could not be loaded");
  worker.onmessage = ({ data }) => {
    if (data.failure) return fail(data.failure);
    if (data.progress) return running?.report(JSON.parse(data.progress));
    if (data.reply) running?.finish(JSON.parse(data.reply));
    if (data.ready) {
      for (const job of waiting) job.report({ text: "Working…" });
      keepOffline();
    }
    [running, starting] = [null, data.starting ?? null];
    next();
  };
}

function stop() {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = running = null;
}

/** The next request starts afresh. */
function fail(/** @type {string} */ reason) {
  const failed = running ? [running] : waiting.splice(0);
  stop();
  for (const job of failed) job.finish({ error: `The engine stopped: ${reason}. Try again. Your progress is kept.` });
  if (waiting.length) next();
}

function next() {
  if (!worker) start();
  if (starting) for (const job of waiting) job.report(starting);
  const job = !starting && !running && waiting.shift();
  if (!job) return;
  running = Object.assign(job, { began: performance.now() });
  worker?.postMessage(job.request);
}

function cancel(/** @type {Job} */ job) {
  waiting = waiting.filter((other) => other !== job);
  job.report = () => {};
  if (running !== job) return;
  const restart = () => {
    if (running !== job) return;
    stop();
    next();
  };
  setTimeout(restart, running.began + GRACE - performance.now());
}

/**
 * Send a request and give its reply. Requests are served one at a time, in order.
 * @param {object} request
 * @param {{signal?: AbortSignal, onProgress?: (note: Note) => void}} [options]
 * @returns {Promise<any>}
 */
export async function ask(request, { signal, onProgress = () => {} } = {}) {
  signal?.throwIfAborted();
  if ("ask" in request && request.ask === "catalogue") {
    return (await fetch(new URL("catalogue.json", import.meta.url), { signal })).json();
  }
  return new Promise((finish, reject) => {
    const job = { request: JSON.stringify(request), finish, report: onProgress };
    signal?.addEventListener("abort", () => {
      reject(signal.reason);
      cancel(job);
    });
    waiting.push(job);
    next();
  });
}

start();
