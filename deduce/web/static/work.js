// Long work: one job at a time, with its progress on show and a way to cancel it.

import { button, fill, find, h } from "./dom.js";
import { ask } from "./engine.js";

/** The seconds that a job gets at first, and the most that the engine allows. */
export const [SECONDS, MOST_SECONDS] = [30, 3600];

/** @type {AbortController | null} */
let running = null;

export const isBusy = () => running !== null;

/**
 * The engine's reply, which may be an error; null if the job was cancelled, or another took its place.
 * @param {string} label
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function attempt(label, request, signal) {
  running?.abort();
  const job = (running = new AbortController());
  const [began, text, clock] = [Date.now(), h("span", {}, `${label}…`), h("span", { class: "faint" })];
  const cancel = () => job.abort();
  const status = h("span", { class: "unseen", role: "status" }, `${label}. Escape cancels.`);
  const toast = h(
    "div",
    { class: "toast" },
    h("i", { class: "spinner" }),
    text,
    clock,
    status,
    button("Cancel", cancel),
  );
  // A quick job shows nothing. Behind a modal dialog, the button could not be reached.
  const showing = setTimeout(() => (find("dialog[open]") ?? find("#toasts")).append(toast), 250);
  const ticking = setInterval(() => fill(clock, `${Math.round((Date.now() - began) / 1000)} s`), 1000);
  addEventListener("keydown", (event) => event.key === "Escape" && cancel(), { signal: job.signal });
  const either = AbortSignal.any([signal, job.signal]);
  try {
    const reply = await ask(request, { signal: either, onProgress: (note) => fill(text, note.text) });
    return either.aborted ? null : reply;
  } catch (error) {
    if (either.aborted) return null;
    return { error: String(error) };
  } finally {
    clearTimeout(showing);
    clearInterval(ticking);
    toast.remove();
    if (running === job) running = null;
    // The request is over, and only the listener is left to hear this.
    cancel();
  }
}

/**
 * As `attempt`, but an error is shown, and gives null too.
 * @type {typeof attempt}
 */
export async function work(label, request, signal) {
  const reply = await attempt(label, request, signal);
  if (reply?.error) complain(reply.error);
  return reply?.error ? null : reply;
}

/** @param {string} text */
export function complain(text) {
  const dismiss = button("Dismiss", () => toast.remove());
  const toast = h("div", { class: "toast trouble", role: "alert" }, h("span", {}, text), dismiss);
  find(".trouble")?.remove();
  (find("dialog[open]") ?? find("#toasts")).append(toast);
}

/**
 * A button that does again, with more time, what ran out of it.
 * @param {number} seconds
 * @param {(seconds: number) => unknown} again
 */
export function longer(seconds, again) {
  const more = Math.min(seconds * 4, MOST_SECONDS);
  return more > seconds && button("Try for longer", () => again(more), { title: `Up to ${more} seconds` });
}

/** @type {import("./replies.js").Catalogue | undefined} */
let known;

/** What is installed. It is no job, so that neither Escape nor other work can leave a view without it. */
export async function catalogue() {
  const reply = known ?? (await ask({ ask: "catalogue" }).catch((error) => ({ error: String(error) })));
  if (reply.error) complain(reply.error);
  else known = reply;
  return known;
}
