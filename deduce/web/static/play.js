// The view in which a puzzle is played.

/** @import {Puzzle} from "./replies.js" */
import { Board } from "./board.js";
import { button, caution, dialog, fill, h, isTyping, range, row } from "./dom.js";
import { Game, MODES } from "./game.js";
import { Help } from "./help.js";
import { keypad } from "./keypad.js";
import { heading, ruleList, unreadNotice } from "./reading.js";
import { Selection } from "./selection.js";
import { keep, kept, watch } from "./shelf.js";
import { isBusy, SECONDS, work } from "./work.js";

const KEYS = {
  Arrows: "Move. With Shift or Ctrl, add to the selection",
  "Z, X, C, V": "Write digits, corner marks, centre marks or colours. Space goes round them",
  "Shift + digit": "A corner mark",
  "Ctrl + digit": "A centre mark. With Shift too, a colour",
  "A to G": "The digits from 10 up",
  Delete: "Erase",
  "Ctrl + Z, Ctrl + Y": "Undo, redo",
  "Ctrl + A, Ctrl + I": "Select all, or all the others. Escape selects none",
  M: "Keep adding to the selection",
  "Double click, or hold": "Select the cells that are like this one",
  "H, K": "A hint, and then more of it; check for mistakes",
};

/** @param {number} seconds */
export const clockTime = (seconds) =>
  new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^00:0?|^0/, "");

function showKeys() {
  const entries = Object.entries(KEYS).flatMap(([keys, job]) => [h("dt", {}, keys), h("dd", {}, job)]);
  dialog("Keys", h("dl", { class: "keys" }, ...entries));
}

/** @type {(game: Game, cell: number) => number[]} */
function alike(game, cell) {
  const [digits, entries] = [game.digits, game.entries];
  const mode = [MODES[3], MODES[2], MODES[1]].find((mode) => entries[cell][mode]);
  return range(digits.length).filter((other) => {
    if (digits[cell] || !mode) return other === cell || (digits[cell] && digits[other] === digits[cell]);
    const isShowing = mode === "colour" || !digits[other];
    return isShowing && entries[cell][mode]?.every((value) => entries[other][mode]?.includes(value));
  });
}

/** @type {(view: HTMLElement, puzzle: Puzzle, signal: AbortSignal) => void} */
export function play(view, puzzle, signal) {
  const [board, game] = [new Board(puzzle), new Game(puzzle, changed)];
  const selection = new Selection(board, (cell) => alike(game, cell));
  const [clock, fogNote] = [h("span", { class: "clock", role: "timer", "aria-label": "Time" }), h("div")];
  const spoken = h("div", { class: "unseen", role: "status" });
  let [seconds, solved] = [0, false];
  restore();
  const help = new Help(game, selection, signal, (now) => keep(puzzle, { solved: (solved = now) }));

  function restore() {
    const there = kept(puzzle.key);
    Object.assign(game, there.game, { solution: there.solution });
    [seconds, solved] = [there.seconds ?? 0, there.solved ?? false];
    fill(clock, clockTime(seconds));
    draw();
  }

  function draw() {
    board.write(game.lit, game.entries);
    const isBlind = puzzle.fog && game.solution?.length === 0;
    const again = button("Search for longer", () => findSolution(SECONDS * 10), { class: "quiet" });
    fill(fogNote, isBlind && caution("deduce found no one solution to go by, so any digit lifts the fog. ", again));
  }

  function changed() {
    keep(puzzle, { game: game.saved });
    draw();
    fill(spoken, board.cells[selection.cursor].getAttribute("aria-label"));
    help.follow();
    if (puzzle.fog && !game.solution && !isBusy()) findSolution();
  }

  /** Only a right digit lifts fog. If this is cancelled, the next move asks again. */
  async function findSolution(limit = SECONDS) {
    const reply = await work("Preparing the fog", { ask: "solution", puzzle: puzzle.packed, seconds: limit }, signal);
    if (!reply) return;
    keep(puzzle, { solution: (game.solution = reply.solution) });
    draw();
  }

  function restart() {
    game.restart();
    keep(puzzle, { seconds: (seconds = 0) });
    fill(clock, clockTime(seconds));
  }

  const ticking = setInterval(() => {
    if (solved || document.hidden || !document.hasFocus()) return;
    fill(clock, clockTime(++seconds));
    if (seconds % 5 === 0) keep(puzzle, { seconds });
  }, 1000);
  const stop = () => keep(puzzle, { seconds });
  addEventListener("pagehide", stop, { signal });
  signal.addEventListener("abort", () => (clearInterval(ticking), stop()));
  watch(puzzle.key, restore, signal);

  /** @type {Record<string, (() => unknown) | undefined>} */
  const shortcuts = { h: () => help.hint(), k: () => help.check(), "?": showKeys };
  /** @param {KeyboardEvent} event */
  const isPlain = (event) => !(isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  addEventListener("keydown", (event) => isPlain(event) && shortcuts[event.key.toLowerCase()]?.(), { signal });

  const sentences = ruleList(puzzle.rules);
  const notes = puzzle.notes && h("p", { class: puzzle.prose ? "prose" : "prose faint" }, puzzle.notes);
  const rules = h(
    "section",
    { class: "rules", "aria-label": "Rules", tabindex: 0 },
    unreadNotice(puzzle),
    fogNote,
    // The clues are drawn afresh, and not always in the look that the setter's words give them.
    ...(puzzle.prose ? [notes, h("h2", {}, "As deduce draws and reads them"), sentences] : [sentences, notes]),
  );
  const quiet = { class: "quiet" };
  const extras = row(clock, button("Restart", restart, quiet), button("Keys", showKeys, { class: "quiet keys-only" }));
  const side = h(
    "div",
    { class: "side" },
    heading(puzzle),
    rules,
    help.element,
    keypad(game, selection, signal),
    extras,
  );
  fill(view, h("div", { class: "play" }, board.element, side), spoken);
  if (puzzle.fog && !game.solution) findSolution();
}
