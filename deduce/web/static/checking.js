// Checks a draft: no, one or several solutions, and what to do about it.

/** @import {Board} from "./board.js" */
/** @import {Child} from "./dom.js" */
/** @import {Diagnosis, Puzzle} from "./replies.js" */
import { button, caution, counted, fill, h, list, p, range, row } from "./dom.js";
import { longer, SECONDS, work } from "./work.js";

const HEADLINES = ["No solution", "One solution", "Several solutions"];

/**
 * Draw solutions on the board. A cell in which two differ has both digits, as marks.
 * @type {(board: Board, grids: number[][]) => number}
 */
function draw(board, [first, second = first]) {
  const cells = range(first.length).filter((cell) => first[cell] !== second[cell]);
  const entries = first.map((digit, cell) =>
    cells.includes(cell) ? { centre: [digit, second[cell]] } : { digit: [digit] },
  );
  board.write(new Set(range(first.length)), entries);
  board.show({ cells });
  return cells.length;
}

/**
 * @param {() => Promise<Puzzle | null>} current The draft, if its text reads as a puzzle.
 * @param {() => Board} board
 * @param {(toml: string) => void} replace
 * @param {AbortSignal} signal
 */
export function checking(current, board, replace, signal) {
  const report = h("div", { class: "advice", "aria-live": "polite" });
  let job = new AbortController();

  /** @type {(wanted: {unneeded?: boolean, suggest?: boolean}, seconds: number) => Promise<void>} */
  async function check(wanted, seconds) {
    const puzzle = await current();
    if (!puzzle) return void fill(report, p("Mend the text first."));
    const request = { ask: "check", puzzle: puzzle.packed, seconds, ...wanted };
    /** @type {Diagnosis | null} */
    const found = await work("Searching", request, AbortSignal.any([signal, job.signal]));
    if (!found) return;
    const { solutions, grids, answers, unfinished } = found;
    const rest = h("div");
    const showSolution = () => (draw(board(), grids), fill(rest, ...answers.map((line) => p(line))));
    board().show(solutions ? { cells: found.cells } : { wrong: found.cells });
    const differing = solutions === 2 && draw(board(), grids);
    fill(
      report,
      h("h2", {}, solutions === null ? "Not known" : HEADLINES[solutions]),
      ...found.warnings.map((warning) => caution(warning)),
      differing && p(`Two of them are on the grid. They differ in ${counted(differing, "cell")}.`),
      differing === 0 && p("Two of them have the same digits, and differ in the rest of the answer."),
      differing === 0 && list(answers),
      rest,
      ...conflict(found),
      ...advice(found),
      unfinished && p(solutions === null && grids[0] ? "Time ran out after one solution was found." : "Time ran out."),
      row(
        unfinished && longer(seconds, (more) => check(wanted, more)),
        grids.length === 1 && button("Show the solution", showSolution),
        solutions === 1 && !wanted.unneeded && button("Find spare clues", () => check({ unneeded: true }, seconds)),
        solutions && !wanted.suggest && button("Suggest a clue", () => check({ suggest: true }, seconds)),
      ),
    );
    report.scrollIntoView({ block: "nearest" });
  }

  /** @type {(found: Diagnosis) => Child[]} */
  function advice({ unneeded, suggestions, unfinished }) {
    const offers = (suggestions ?? []).map(({ add, toml, rating }) => {
      const words = h("span", {}, `Add ${add.join(" and ")}. `, h("span", { class: "faint" }, rating));
      return h(
        "li",
        {},
        words,
        button("Use this", () => replace(toml)),
      );
    });
    return [
      unneeded?.length && p("Any one of these could go, and the solution would stay unique:"),
      unneeded && (list(unneeded) || (!unfinished && p("Every clue is needed."))),
      suggestions && (offers.length ? h("ul", { class: "offers" }, ...offers) : p("There is no clue to suggest.")),
    ];
  }

  function clear() {
    job.abort();
    job = new AbortController();
    fill(report);
  }

  const start = button("Check the puzzle", () => check({}, SECONDS), { class: "primary" });
  return { element: h("section", { "aria-label": "Check" }, row(start), report), clear };
}

/** @type {(found: Diagnosis) => Child[]} */
function conflict({ conflict, argument }) {
  if (!conflict) return [];
  const blame = conflict.length > 1 ? "These clues cannot all hold:" : "This clue cannot be met:";
  const why = argument.length > 0 && h("details", {}, h("summary", {}, "Why"), list(argument, "ol"));
  return [p(conflict.length ? blame : "The rows, columns and regions alone cannot be filled."), list(conflict), why];
}
