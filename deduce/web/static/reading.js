// The view that sets each sentence of the source beside what deduce made of it.

/** @import {Line, Puzzle, Rule} from "./replies.js" */
import { Board } from "./board.js";
import { caution, counted, drawn, fill, h, list } from "./dom.js";

/** @param {Puzzle} puzzle */
export function heading({ title, author }) {
  return h("div", { class: "titles" }, h("h1", {}, title), author && h("span", { class: "faint" }, `by ${author}`));
}

/**
 * A puzzle as it starts, for a view that has nothing more to show yet.
 * @type {(puzzle: Puzzle, ...beside: HTMLElement[]) => HTMLElement}
 */
export function waiting(puzzle, ...beside) {
  const easel = h("div", { class: "easel" }, new Board(puzzle).blank().element);
  return h("div", { class: "desk" }, easel, h("div", {}, heading(puzzle), ...beside));
}

/** @param {Rule[]} rules */
export function ruleList(rules) {
  const items = rules.map(({ swatch, text }) => h("li", {}, swatch && drawn(h("span"), swatch), text));
  return h("ul", { class: "plain" }, ...items);
}

/** @param {Puzzle} puzzle */
export function unreadNotice({ unread, undrawn, packed }) {
  const lack = undrawn && "Some drawings are missing from the picture too. ";
  const link = h("a", { href: `#rules/${packed}` }, "See what is missing");
  return (
    unread > 0 && caution(h("b", {}, "Not read whole. "), "Help leaves out what deduce could not read. ", lack, link)
  );
}

/** @type {(line: Line, board: Board) => HTMLElement} */
function beside({ said, status, rules, drawn }, board) {
  const cells = rules.flatMap((rule) => rule.cells);
  const [light, dim] = [() => board.show({ cells }), () => board.show()];
  const source =
    drawn && board.puzzle.fog ? h("details", {}, h("summary", {}, "A drawing, maybe under fog"), said) : said;
  const made = { read: ruleList(rules), unread: h("b", {}, "Not read"), remark: "Nothing further" }[status];
  const pointing = { onpointerenter: light, onpointerleave: dim, onfocus: light, onblur: dim, tabindex: 0 };
  return h(
    "tr",
    { class: status, ...(cells.length > 0 && pointing) },
    board.puzzle.reading.some((line) => line.said) &&
      h("td", {}, source || h("i", { class: "faint" }, "The grid itself")),
    h("td", {}, made),
  );
}

/** @type {(view: HTMLElement, puzzle: Puzzle) => void} */
export function reading(view, puzzle) {
  const board = new Board(puzzle).blank();
  const edit = h("a", { href: `#edit/${puzzle.packed}` }, "Correct the reading");
  const verdict = puzzle.unread
    ? caution(
        h("b", {}, `${counted(puzzle.unread, "thing")} not read. `),
        "Each may be a rule that help leaves out. ",
        edit,
      )
    : h("div", { class: "welcome" }, h("b", {}, "Read whole. "), "If something is not as the setter meant: ", edit);
  const titles = [...(puzzle.reading.some((line) => line.said) ? ["The source says"] : []), "deduce applies"];
  const columns = titles.map((text) => h("th", { scope: "col" }, text));
  const lines = puzzle.reading.map((line) => beside(line, board));
  const table = h("table", { class: "reading" }, h("thead", {}, h("tr", {}, ...columns)), h("tbody", {}, ...lines));
  const notes = !puzzle.prose &&
    puzzle.notes && [
      h("h2", {}, "Notes"),
      h("p", { class: "prose" }, puzzle.notes),
      h("p", { class: "faint" }, "Notes are only shown: no rule comes from them."),
    ];
  const warnings = puzzle.warnings.length > 0 && caution(list(puzzle.warnings));
  const text = h("div", {}, heading(puzzle), verdict, warnings, table, ...(notes || []));
  fill(view, h("div", { class: "desk" }, h("div", { class: "easel" }, board.element), text));
}
