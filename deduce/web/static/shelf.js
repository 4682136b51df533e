// What the browser keeps between visits: each puzzle that was opened, with its game.

/** @import {Puzzle} from "./replies.js" */
import { complain } from "./work.js";

/**
 * @typedef {object} Kept
 * @property {string} [title]
 * @property {string} [packed]
 * @property {number} [when]
 * @property {boolean} [edited] Whether it was written here, so that the next edit takes its place.
 * @property {string} [draft] What is in the editor, while that is not yet a puzzle.
 * @property {import("./game.js").Saved} [game]
 * @property {number} [seconds]
 * @property {boolean} [solved]
 * @property {string} [step] Where the walkthrough was left.
 * @property {number[]} [solution] What fog is lifted by. It is empty if the puzzle has no one solution.
 */

const PREFIX = "deduce:1:";
let warned = false;

/** @type {(key: string) => Kept} */
export function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {(puzzle: Puzzle, changes?: Kept) => void} */
export function keep({ key, title, packed }, changes = {}) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ ...kept(key), ...changes, title, packed, when: Date.now() }));
  } catch {
    if (!warned)
      complain("This browser’s storage is full or switched off, so your progress will not outlast the page.");
    warned = true;
  }
}

/**
 * Note that a puzzle is open. A later deduce may read more of its link, and so give it another key.
 * @param {Puzzle} puzzle
 */
export function shelve(puzzle) {
  const earlier = !kept(puzzle.key).packed && shelved().find(({ packed }) => packed === puzzle.packed);
  keep(puzzle, earlier ? kept(earlier.key) : {});
  if (earlier) forget(earlier.key);
}

/** @param {string} key */
export const forget = (key) => localStorage.removeItem(PREFIX + key);

/**
 * Call back when another tab changes what is kept of a puzzle.
 * @type {(key: string, listener: () => void, signal: AbortSignal) => void}
 */
export function watch(key, listener, signal) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener(), { signal });
}

/** Every puzzle, the latest first. */
export function shelved() {
  try {
    const keys = Object.keys(localStorage).flatMap((name) =>
      name.startsWith(PREFIX) ? name.slice(PREFIX.length) : [],
    );
    return keys.map((key) => ({ key, ...kept(key) })).sort((a, b) => (b.when ?? 0) - (a.when ?? 0));
  } catch {
    return [];
  }
}

/**
 * An edit has made one puzzle of another. The game goes with it, unless the new one has its own.
 * @type {(old: Puzzle, puzzle: Puzzle) => void}
 */
export function succeed(old, puzzle) {
  const [{ edited, game, seconds }, there] = [kept(old.key), kept(puzzle.key)];
  const carried = !there.game && old.size === puzzle.size;
  keep(old, { draft: undefined });
  keep(puzzle, { edited: there.edited || !there.packed, ...(carried && { game, seconds }) });
  if (edited && old.key !== puzzle.key && (carried || !game)) forget(old.key);
}
