// The types of what the engine sends. Cells are numbered from 0, row by row. Only `svg`, `swatch`, `html`, `under`
// and `over` are markup, which the engine has escaped: every other string goes into the page as text.

/**
 * @typedef {object} Puzzle
 * @property {string} packed The source, as requests and links hold it.
 * @property {string} key The same for the same puzzle, however it is written.
 * @property {string} title
 * @property {string} author
 * @property {string} notes
 * @property {string} toml
 * @property {number} size
 * @property {number[]} givens
 * @property {number[][]} groups The rows, columns and regions.
 * @property {{lit: number[], triggers: [number[], number[]][]} | null} fog
 * @property {string} svg
 * @property {number[]} labelled The cells with a cage's total in their corner.
 * @property {string[]} clues What is drawn in each cell, in words.
 * @property {Rule[]} rules
 * @property {Line[]} reading
 * @property {boolean} prose Whether the notes state the rules.
 * @property {number} unread
 * @property {boolean} undrawn Whether the picture lacks some of the source's drawings.
 * @property {string[]} warnings
 */

/** @typedef {{text: string, swatch: string, cells: number[]}} Rule */

/**
 * A sentence or drawing of the source, with what was made of it.
 * @typedef {object} Line
 * @property {string} said
 * @property {"read" | "unread" | "remark"} status
 * @property {Rule[]} rules
 * @property {boolean} drawn
 */

/**
 * @typedef {object} Verdict
 * @property {"solved" | "right" | "wrong" | "unknown" | "broken"} status
 * @property {{text: string, cells: number[]}[]} mistakes
 * @property {boolean} [bySetter] Whether it goes by the setter's solution, since some rules were not read.
 */

/**
 * Help that is drawn on the grid. The player's marks give way to it in the cells that are `covered`.
 * @typedef {{cells?: number[], covered?: number[], under?: string, over?: string}} Overlay
 */

/** @typedef {Overlay & {heading: string, lines: string[], inferences: string[], lesson: string}} Step */

/**
 * @typedef {object} Hint
 * @property {"hint" | "stuck" | "timeout" | "contradiction" | "misread"} status
 * @property {(Overlay & {lead: string, bullets: string[]})[]} nudges The first two levels.
 * @property {Step[]} steps
 * @property {[number, number][]} placed
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Rating
 * @property {"solved" | "stuck" | "timeout" | "contradiction"} status
 * @property {string} band
 * @property {number | null} score
 * @property {string} time
 */

/**
 * @typedef {object} Diagnosis
 * @property {0 | 1 | 2 | null} solutions
 * @property {number[][]} grids
 * @property {string[]} answers
 * @property {string[] | null} conflict
 * @property {string[]} argument
 * @property {string[] | null} unneeded
 * @property {number[]} cells Where the clues of `conflict` or `unneeded` are.
 * @property {{add: string[], toml: string, rating: string}[] | null} suggestions
 * @property {boolean} unfinished
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Catalogue
 * @property {{title: string, packed: string, svg: string}[]} examples
 * @property {{type: string, summary: string}[]} rules
 * @property {string[]} bands
 * @property {string[]} techniques
 */

export {};
