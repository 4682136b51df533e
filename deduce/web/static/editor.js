// The view in which a puzzle is written as TOML, beside its picture.

/** @import {Puzzle} from "./replies.js" */
import { Board, cellName } from "./board.js";
import { checking } from "./checking.js";
import { button, caution, choice, field, fill, h, p, row, set } from "./dom.js";
import { ask } from "./engine.js";
import { waiting } from "./reading.js";
import { Selection } from "./selection.js";
import { keep, kept, succeed } from "./shelf.js";
import { catalogue } from "./work.js";

const PAUSE_MS = 200;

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
  let [timer, read, reading] = [0, puzzle.toml, Promise.resolve()];
  let selection = draw();

  function draw() {
    const board = new Board(puzzle).blank(true);
    const chosen = new Selection(board);
    set(board.picture, { onkeydown: (event) => chosen.press(event) && event.preventDefault() });
    fill(easel, board.element);
    return chosen;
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
    selection = draw();
  }

  /**
   * Change the text as typing would, so that the browser's own undo takes it back.
   * @type {(words: string, from: number) => void}
   */
  function type(words, from) {
    text.focus();
    text.setSelectionRange(from, text.value.length);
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
  const adding = row(field("Select cells in order, and add a rule on them", types), button("Add", addRule));
  const tools = h("div", { class: "adding" }, adding, summary);
  const side = h("div", { class: "bench" }, h("h1", { class: "unseen" }, "Edit"), text, trouble, checker.element);
  fill(view, h("div", { class: "desk" }, h("div", { class: "easel" }, easel, tools), side));
  text.value = kept(puzzle.key).draft ?? puzzle.toml;
  settle();

  const rules = (await catalogue(signal))?.rules ?? [];
  const describe = () => fill(summary, ...withCode(rules[types.selectedIndex]?.summary ?? ""));
  set(fill(types, ...rules.map(({ type }) => h("option", { selected: type === "killer-cage" }, type))), {
    onchange: describe,
  });
  describe();
}
