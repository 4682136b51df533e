// Choosing cells, by pointer and by arrow keys.

/** @import {Board} from "./board.js" */
import { range, set } from "./dom.js";
import { CELL } from "./ink.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const HOLD_MS = 500;

export class Selection {
  /** @type {Set<number>} In the order that they were chosen. */
  cells = new Set();
  cursor = 0;
  /** Whether a tap adds to the selection, as a click does with Ctrl. */
  several = false;

  /**
   * @param {Board} board
   * @param {(cell: number) => number[]} alike The cells that a double click or a long press on this one takes.
   */
  constructor(board, alike = (cell) => [cell]) {
    this.board = board;
    /** @type {{adding: boolean, cell: number, x: number, y: number} | null} */
    let drag = null;
    let hold = 0;
    const release = () => {
      drag = null;
      clearTimeout(hold);
    };
    /** @param {MouseEvent} event */
    const keeps = (event) => this.several || event.ctrlKey || event.metaKey || event.shiftKey;
    set(board.picture, {
      tabindex: 0,
      "aria-multiselectable": true,
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        const cell = this.#at(event.clientX, event.clientY);
        if (event.button || !event.isPrimary) return;
        if (cell === null) return this.choose([]);
        const before = keeps(event) ? [...this.cells] : [];
        const adding = !this.cells.has(cell) || (!keeps(event) && this.cells.size > 1);
        drag = { adding: adding || !keeps(event), cell, x: event.clientX, y: event.clientY };
        this.choose(adding ? [...before, cell] : before.filter((other) => other !== cell), cell);
        board.picture.setPointerCapture(event.pointerId);
        hold = setTimeout(() => this.choose([...before, ...alike(cell)], cell), HOLD_MS);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        if (!drag || !event.isPrimary) return;
        // A quick stroke skips cells, so the way between is walked. Corners are missed, so that it can go diagonally.
        const { x, y, adding, cell: first } = drag;
        const strides = Math.ceil(Math.hypot(event.clientX - x, event.clientY - y) / 4);
        for (const part of range(strides).map((stride) => (stride + 1) / strides)) {
          const cell = this.#at(x + (event.clientX - x) * part, y + (event.clientY - y) * part, 0.45);
          if (cell === null || cell === this.cursor) continue;
          clearTimeout(hold);
          this.choose(adding ? [...this.cells, first, cell] : [...this.cells].filter((other) => other !== cell), cell);
        }
        Object.assign(drag, { x: event.clientX, y: event.clientY });
      },
      onpointerup: release,
      onpointercancel: release,
      oncontextmenu: (/** @type {Event} */ event) => drag && event.preventDefault(),
      ondblclick: (/** @type {MouseEvent} */ event) => {
        const cell = this.#at(event.clientX, event.clientY);
        if (cell !== null) this.choose([...(keeps(event) ? this.cells : []), ...alike(cell)], cell);
      },
      onfocus: () => !this.cells.size && board.picture.matches(":focus-visible") && this.choose([this.cursor]),
    });
  }

  /** @type {(cells: number[], cursor?: number) => void} */
  choose(cells, cursor = this.cursor) {
    [this.cells, this.cursor] = [new Set(cells), cursor];
    this.board.select(this.cells);
    set(this.board.picture, { "aria-activedescendant": this.board.cells[cursor].id });
  }

  /**
   * Act on a key, and say whether it was one of the selection's.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const [size, arrow, control] = [this.board.puzzle.size, ARROWS[event.key], event.ctrlKey || event.metaKey];
    if (arrow && !event.altKey) {
      const [down, across] = this.cells.size ? arrow : [0, 0];
      const [row, column] = [Math.floor(this.cursor / size) + down + size, this.cursor + across + size];
      const cell = (row % size) * size + (column % size);
      this.choose([...(control || event.shiftKey || this.several ? this.cells : []), cell], cell);
      this.board.picture.focus({ preventScroll: true });
    } else if (control && event.key.toLowerCase() === "a") this.choose(event.shiftKey ? [] : range(size * size));
    else if (control && event.key === "i") this.choose(range(size * size).filter((cell) => !this.cells.has(cell)));
    else if (event.key === "Escape") this.choose([]);
    else return false;
    return true;
  }

  /**
   * The cell at a point of the window, if the point is within `reach` cells of its centre.
   * @type {(x: number, y: number, reach?: number) => number | null}
   */
  #at(x, y, reach = 1) {
    const size = this.board.puzzle.size;
    const point = new DOMPoint(x, y).matrixTransform(this.board.picture.getScreenCTM()?.inverse());
    const [column, row] = [Math.floor(point.x / CELL), Math.floor(point.y / CELL)];
    const near = Math.hypot(point.x / CELL - column - 0.5, point.y / CELL - row - 0.5) < reach;
    return near && row >= 0 && row < size && column >= 0 && column < size ? row * size + column : null;
  }
}
