// The view of the whole solve. Its picture, text and stepping are the saved page's own.

/** @import {Puzzle, Rating} from "./replies.js" */
import { button, drawn, fill, find, h, p, row } from "./dom.js";
import { mount } from "./page.js";
import { heading, waiting } from "./reading.js";
import { keep, kept } from "./shelf.js";
import { longer, SECONDS, work } from "./work.js";

const UNFINISHED = {
  stuck: "deduce gets stuck on this puzzle.",
  timeout: "Time ran out before deduce finished.",
  contradiction: "This puzzle has no solution.",
};

/** @type {{packed: string, full: boolean, seconds: number, html: string, rating: Rating} | null} */
let latest = null;

/** @param {Rating} rating */
export function ratingLine({ status, band, score }) {
  const points = h("span", {}, `${status === "solved" ? "score" : "score at least"} ${score?.toFixed(1)}`);
  const first = status === "solved" ? h("b", { class: `band ${band}` }, band) : h("b", {}, UNFINISHED[status]);
  return h("p", { class: "rating" }, first, score && points);
}

/** @type {(view: HTMLElement, puzzle: Puzzle, signal: AbortSignal) => Promise<void>} */
export async function walkthrough(view, puzzle, signal) {
  const packed = puzzle.packed;
  let unmount = () => {};
  const bookmark = () => latest?.full === false && keep(puzzle, { step: find("li[aria-current]", view)?.id });
  addEventListener("pagehide", bookmark, { signal });
  signal.addEventListener("abort", () => (bookmark(), unmount()));

  /** @type {(full: boolean, seconds: number) => Promise<void>} */
  async function explain(full, seconds) {
    const reply = await work("Solving", { ask: "explain", puzzle: packed, full, seconds }, signal);
    if (reply) latest = { packed, full, seconds, ...reply };
    if (!signal.aborted) show();
  }

  function show() {
    const hadFocus = view.contains(document.activeElement);
    unmount();
    if (latest?.packed !== packed) {
      const again = button("Solve it", () => explain(false, SECONDS));
      return void fill(view, waiting(puzzle, p("The solve was stopped."), again));
    }
    const { full, seconds, html, rating } = latest;
    const every = button("Every step", () => explain(!full, seconds), { "aria-pressed": full });
    const again = rating.status === "timeout" && longer(seconds, (more) => explain(full, more));
    const page = drawn(h("div"), html);
    fill(view, h("div", { class: "masthead" }, heading(puzzle), ratingLine(rating), row(again, every)), page);
    unmount = mount(find(".walkthrough", page));
    if (!full) find(`a[href="#${kept(puzzle.key).step}"]`, page)?.click();
    if (hadFocus) view.focus({ preventScroll: true });
  }

  if (latest?.packed === packed) return show();
  fill(view, waiting(puzzle));
  await explain(false, SECONDS);
}
