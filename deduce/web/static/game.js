// What a player has written, and how to take it back.

/** @import {Puzzle} from "./replies.js" */
import { range } from "./dom.js";

/** @typedef {"digit" | "corner" | "centre" | "colour"} Mode */
/** @typedef {{[mode in Mode]?: number[]}} Entry A cell's writing. It has at most one digit, which hides its marks. */
/** @typedef {[cell: number, entry: Entry][]} Move What some cells are to hold. */
/** @typedef {{entries: Entry[], past: Move[], future: Move[]}} Saved */

/** @type {Mode[]} */
export const MODES = ["digit", "corner", "centre", "colour"];
const MOST_SAVED = 1000;

export class Game {
  /**
   * @param {Puzzle} puzzle
   * @param {() => void} changed
   */
  constructor(puzzle, changed) {
    this.puzzle = puzzle;
    this.changed = changed;
    /** @type {Entry[]} */
    this.entries = puzzle.givens.map(() => ({}));
    /** @type {Move[]} */
    this.past = [];
    /** @type {Move[]} */
    this.future = [];
    /** @type {number[] | undefined} */
    this.solution = undefined;
  }

  /** @returns {Saved} */
  get saved() {
    return { entries: this.entries, past: this.past.slice(-MOST_SAVED), future: this.future.slice(-MOST_SAVED) };
  }

  /** The cells that are clear of fog. With no one solution any digit lifts it; until that is known, none does. */
  get lit() {
    const { fog, givens } = this.puzzle;
    const lit = new Set(fog ? fog.lit : range(givens.length));
    /** @param {number} cell */
    const isFilled = (cell) => {
      const digit = this.entries[cell].digit?.[0];
      const right = givens[cell] || (this.solution && (this.solution[cell] || digit));
      return (givens[cell] && lit.has(cell)) || (digit && digit === right);
    };
    for (let before = -1; fog && before < lit.size;) {
      before = lit.size;
      for (const [needed, cells] of fog.triggers) if (needed.every(isFilled)) cells.forEach((cell) => lit.add(cell));
    }
    return lit;
  }

  /** The givens that can be seen, and 0 elsewhere. */
  get givens() {
    const lit = this.lit;
    return this.puzzle.givens.map((given, cell) => (lit.has(cell) ? given : 0));
  }

  get digits() {
    return this.givens.map((given, cell) => given || (this.entries[cell].digit?.[0] ?? 0));
  }

  /** The grid as the engine takes it. */
  get position() {
    const digits = this.digits;
    /** @param {Mode} mode */
    const marks = (mode) => this.entries.map((entry, cell) => (!digits[cell] && entry[mode]) || []);
    return { puzzle: this.puzzle.packed, digits, centre: marks("centre"), corner: marks("corner") };
  }

  /**
   * Write a value in the cells that can take it, or rub it out if they all have it.
   * @type {(cells: number[], mode: Mode, value: number) => void}
   */
  toggle(cells, mode, value) {
    const taken = mode === "colour" ? [] : mode === "digit" ? this.givens : this.digits;
    const open = cells.filter((cell) => !taken[cell]);
    const everywhere = open.every((cell) => this.entries[cell][mode]?.includes(value));
    this.#write(open, mode, (values) => {
      const others = mode === "digit" ? [] : values.filter((other) => other !== value);
      return everywhere ? others : [...others, value].sort((a, b) => a - b);
    });
  }

  /**
   * Rub out what this mode writes or, if none of that shows, the next kind that does.
   * @type {(cells: number[], mode: Mode) => void}
   */
  erase(cells, mode) {
    const [givens, digits] = [this.givens, this.digits];
    for (const kind of [mode, MODES[0], MODES[2], MODES[1], MODES[3]]) {
      const hidden = kind === "colour" ? [] : kind === "digit" ? givens : digits;
      const showing = cells.filter((cell) => this.entries[cell][kind] && !hidden[cell]);
      if (showing.length) return this.#write(showing, kind, () => []);
    }
  }

  /** @param {[cell: number, digit: number][]} placed */
  place(placed) {
    this.#make(placed.map(([cell, digit]) => [cell, { ...this.entries[cell], digit: [digit] }]));
  }

  restart() {
    this.#make(this.entries.flatMap((entry, cell) => (Object.keys(entry).length ? [[cell, {}]] : [])));
  }

  /**
   * Take back one move, and then more for as long as `further` says.
   * @param {() => boolean} [further]
   */
  undo(further = () => false) {
    do this.#replay(this.past, this.future);
    while (this.past.length && further());
    this.changed();
  }

  redo() {
    this.#replay(this.future, this.past);
    this.changed();
  }

  /** @type {(cells: number[], mode: Mode, change: (values: number[]) => number[]) => void} */
  #write(cells, mode, change) {
    this.#make(
      cells.map((cell) => {
        const { [mode]: old = [], ...rest } = this.entries[cell];
        const values = change(old);
        return [cell, values.length ? { ...rest, [mode]: values } : rest];
      }),
    );
  }

  /** @param {Move} move */
  #make(move) {
    if (!move.length) return;
    this.future = [move];
    this.redo();
  }

  /** @type {(from: Move[], to: Move[]) => void} */
  #replay(from, to) {
    const move = from.pop();
    if (!move) return;
    to.push(move.map(([cell]) => [cell, this.entries[cell]]));
    for (const [cell, entry] of move) this.entries[cell] = entry;
  }
}
