// The engine's picture of a puzzle, with a player's writing and selection laid over it.

/** @import {Overlay, Puzzle} from "./replies.js" */
/** @import {Entry} from "./game.js" */
import { drawn, fill, find, h, range, set, svg } from "./dom.js";
import { CELL, colours, outline, squares, writing, COLOURS } from "./ink.js";

/** @type {(cell: number, size: number) => string} */
export const cellName = (cell, size) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;

export class Board {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const size = puzzle.size;
    this.puzzle = puzzle;
    this.element = drawn(h("div", { class: "sheet" }), puzzle.svg);
    this.picture = /** @type {SVGSVGElement} */ (this.element.firstElementChild);
    const places = puzzle.givens.map((_, cell) => {
      return { x: (cell % size) * CELL, y: Math.floor(cell / size) * CELL, width: CELL, height: CELL };
    });
    this.veils = puzzle.fog ? places.map((place) => svg("rect", { ...place, fill: "#fff" })) : [];
    this.cells = places.map((place, cell) => svg("rect", { ...place, id: cellName(cell, size), role: "gridcell" }));
    const centres = places.map(({ x, y }) => ({ transform: `translate(${x + CELL / 2} ${y + CELL / 2})` }));
    this.tints = centres.map((centre) => svg("g", centre));
    this.texts = centres.map((centre) => svg("g", centre));
    this.layers = {
      under: find(".beneath", this.picture),
      colours: svg("g", { class: "colours" }, ...this.tints),
      looked: svg("path", { class: "looked" }),
      wrong: svg("path", { class: "wrong" }),
      selection: svg("path", { class: "selection" }),
      writing: svg("g", { class: "writing" }, ...this.texts),
      over: svg("g", { class: "above" }),
    };
    const [, ...above] = Object.values(this.layers);
    for (const part of [...this.picture.children, ...above]) set(part, { "aria-hidden": true });
    const rows = range(size).map((n) => svg("g", { role: "row" }, ...this.cells.slice(n * size, (n + 1) * size)));
    this.picture.append(svg("mask", { id: "veil", class: "veil" }, ...this.veils), ...above, ...rows);
    set(this.picture, { role: "grid", "aria-label": "The grid" });
  }

  /**
   * Show the givens in these cells, and the player's entries.
   * @type {(lit: Set<number>, entries?: Entry[]) => void}
   */
  write(lit, entries = []) {
    const { size, givens, groups, labelled, clues } = this.puzzle;
    const isGiven = givens.map((given, cell) => given > 0 && lit.has(cell));
    const digits = givens.map((given, cell) => (isGiven[cell] ? given : (entries[cell]?.digit?.[0] ?? 0)));
    const seen = digits.map(() => /** @type {Set<number>} */ (new Set()));
    for (const group of groups) for (const a of group) for (const b of group) if (a !== b) seen[a].add(digits[b]);
    digits.forEach((digit, cell) => {
      const { corner = [], centre = [], colour = [] } = entries[cell] ?? {};
      const look = { digit, given: isGiven[cell], corner, centre, seen: seen[cell], labelled: labelled.includes(cell) };
      fill(this.tints[cell], colour.length && colours(colour));
      fill(this.texts[cell], ...writing(look, size));
      const marks = [centre.length && `centre ${centre.join(" ")}`, corner.length && `corner ${corner.join(" ")}`];
      const words = [
        cellName(cell, size),
        ...(digit ? [`${isGiven[cell] ? "given " : ""}${digit}`, seen[cell].has(digit) && "repeated"] : marks),
        ...colour.map((number) => COLOURS[number - 1].name),
        lit.has(cell) ? clues[cell] : "fog",
      ];
      set(this.cells[cell], { "aria-label": words.filter(Boolean).join(", ") });
    });
    const lifted = this.element.matches(".thin") ? new Set(this.puzzle.fog?.lit) : lit;
    this.veils.forEach((veil, cell) => veil.classList.toggle("lifted", lifted.has(cell)));
  }

  /** Show the puzzle as it starts, or with its fog so thin that all can be seen. */
  blank(thin = false) {
    this.element.classList.toggle("thin", thin);
    this.write(new Set(this.puzzle.fog && !thin ? this.puzzle.fog.lit : range(this.cells.length)));
    return this;
  }

  /** @param {Set<number>} cells */
  select(cells) {
    set(this.layers.selection, { d: outline(cells, this.puzzle.size) });
    this.cells.forEach((element, cell) => set(element, { "aria-selected": cells.has(cell) }));
  }

  /**
   * Draw help on the grid, in place of any that is there.
   * @param {Overlay & {wrong?: number[]}} overlay
   */
  show({ cells = [], wrong = [], covered = [], under = "", over = "" } = {}) {
    set(this.layers.looked, { d: squares(cells, this.puzzle.size) });
    set(this.layers.wrong, { d: squares(wrong, this.puzzle.size) });
    drawn(this.layers.under, under);
    drawn(this.layers.over, over);
    this.texts.forEach((text, cell) => text.classList.toggle("covered", covered.includes(cell)));
  }
}
