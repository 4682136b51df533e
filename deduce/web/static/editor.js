// The view in which a puzzle is written as TOML, beside its picture.

/** @import {Puzzle} from "./replies.js" */
import { Board, cellName } from "./board.js";
import { checking } from "./checking.js";
import { button, caution, choice, field, fill, h, p, range, row, set } from "./dom.js";
import { ask } from "./engine.js";
import { digitOf } from "./keypad.js";
import { waiting } from "./reading.js";
import { Selection } from "./selection.js";
import { keep, kept, succeed } from "./shelf.js";
import { catalogue } from "./work.js";

const PAUSE_MS = 200;
const GIVENS = /^givens\s*=\s*("{3}|'{3}|"|')[^]*?\1\n?/m;

/** @type {(givens: number[], size: number) => string} */
export function givensBlock(givens, size) {
  const rows = range(size).map((n) => givens.slice(n * size, (n + 1) * size).map((digit) => digit || "."));
  return `givens = """\n${rows.map((digits) => digits.join(size > 9 ? " " : "")).join("\n")}\n"""\n`;
}

/** @param {string} text */
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

/**
 * Each edit that reads as a puzzle becomes the open one, which `adopt` is told.
 * @type {(view: HTMLElement, puzzle: Puzzle, signal: AbortSignal, adopt: (puzzle: Puzzle) => void) => Promise<void>}
 */
export async function editor(view, puzzle, signal, adopt) {
  const { edited, solved } = kept(puzzle.key);
  if (!puzzle.fog || edited || solved) return edit(view, puzzle, signal, adopt);
  const warning = caution(
    p("The editor shows everything that the fog hides."),
    button("Edit anyway", () => edit(view, puzzle, signal, adopt)),
  );
  fill(view, waiting(puzzle, warning));
}

/** @type {typeof editor} */
async function edit(view, puzzle, signal, adopt) {
  const plainly = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const text = h("textarea", { class: "code", "aria-label": "The puzzle as TOML", ...plainly, oninput: edited });
  const [easel, trouble] = [h("div"), h("div", { role: "status" })];
  const [types, summary] = [choice([]), h("p", { class: "faint" })];
  let [timer, read, reading, givens] = [0, puzzle.toml, Promise.resolve(), puzzle.givens];
  let selection = draw();

  /** @param {Selection} [old] */
  function draw(old) {
    const [board, hadFocus] = [new Board(puzzle).blank(true), easel.contains(document.activeElement)];
    const chosen = new Selection(board);
    if (old?.board.puzzle.size === puzzle.size) chosen.choose([...old.cells], old.cursor);
    board.picture.addEventListener(
      "keydown",
      (event) => (chosen.press(event) || give(event)) && event.preventDefault(),
    );
    fill(easel, board.element);
    if (hadFocus) board.picture.focus({ preventScroll: true });
    return chosen;
  }

  /**
   * A digit that is typed on the picture becomes a given.
   * @param {KeyboardEvent} event
   */
  function give(event) {
    const digit = ["Backspace", "Delete"].includes(event.key) ? 0 : digitOf(event, puzzle.size) || null;
    if (digit === null || digit > puzzle.size || trouble.textContent) return false;
    givens = givens.map((given, cell) => (selection.cells.has(cell) ? digit : given));
    const { 0: old = "", index = 0 } = GIVENS.exec(text.value) ?? {};
    type(givensBlock(givens, puzzle.size), index, index + old.length);
    selection.board.picture.focus({ preventScroll: true });
    return true;
  }

  function edited() {
    keep(puzzle, { draft: text.value });
    clearTimeout(timer);
    timer = setTimeout(settle, PAUSE_MS);
  }

  /** Readings wait their turn: to cancel one would cost the engine its warm start. */
  const settle = () => (reading = reading.then(reread));

  async function reread() {
    if (text.value === read || signal.aborted) return;
    checker.clear();
    const reply = await ask({ ask: "read", text: (read = text.value) }, { signal }).catch(() => null);
    if (!reply || signal.aborted) return;
    fill(trouble, reply.error && caution(reply.error));
    set(text, { "aria-invalid": Boolean(reply.error) });
    easel.classList.toggle("stale", Boolean(reply.error));
    if (reply.error) return;
    succeed(puzzle, reply);
    adopt((puzzle = reply));
    if (text.value !== read) keep(puzzle, { draft: text.value });
    if (text.value === read || givens.length !== puzzle.givens.length) givens = puzzle.givens;
    selection = draw(selection);
  }

  /**
   * Change the text as typing would, so that the browser's own undo takes it back.
   * @type {(words: string, from: number, to?: number) => void}
   */
  function type(words, from, to = text.value.length) {
    text.focus({ preventScroll: true });
    text.setSelectionRange(from, to);
    if (!document.execCommand("insertText", false, words)) text.setRangeText(words);
    edited();
  }

  function addRule() {
    const cells = [...selection.cells].map((cell) => cellName(cell, puzzle.size)).join(" ");
    type(`\n\n[[rule]]\ntype = "${types.value}"\n${cells && `cells = "${cells}"\n`}`, text.value.trimEnd().length);
    text.scrollTop = text.scrollHeight;
  }

  const current = () => settle().then(() => (trouble.textContent ? null : puzzle));
  const checker = checking(
    current,
    () => selection.board,
    (toml) => type(toml, 0),
    signal,
  );
  const adding = row(field("Select cells, then type a given or add a rule on them", types), button("Add", addRule));
  const tools = h("div", { class: "adding" }, adding, summary);
  const side = h("div", { class: "bench" }, h("h1", { class: "unseen" }, "Edit"), text, trouble, checker.element);
  fill(view, h("div", { class: "desk" }, h("div", { class: "easel" }, easel, tools), side));
  text.value = kept(puzzle.key).draft ?? puzzle.toml;
  settle();

  const rules = (await catalogue())?.rules ?? [];
  const describe = () => fill(summary, ...withCode(rules[types.selectedIndex]?.summary ?? ""));
  set(fill(types, ...rules.map(({ type }) => h("option", { selected: type === "killer-cage" }, type))), {
    onchange: describe,
  });
  describe();
}
