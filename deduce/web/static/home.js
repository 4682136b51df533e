// The first view: paste a puzzle, pick one, go on with one, or order one.

/** @import {Source} from "./main.js" */
import { button, drawn, fill, h, p, row } from "./dom.js";
import { givensBlock } from "./editor.js";
import { ordering } from "./ordering.js";
import { clockTime } from "./play.js";
import { forget, shelved } from "./shelf.js";
import { catalogue } from "./work.js";

const BLANK = `title = "My puzzle"\nsize = 9\n${givensBlock(Array(81).fill(0), 9)}`;
const MOST_SHOWN = 6;

/**
 * The puzzles that this browser has opened.
 * @returns {HTMLElement}
 */
function recent(most = MOST_SHOWN) {
  const section = h("section", { class: "recent" });
  const all = shelved();
  const items = all.slice(0, most).map(({ key, title, packed, game, edited, solved, seconds }) => {
    const state = solved ? `solved in ${clockTime(seconds ?? 0)}` : game ? clockTime(seconds ?? 0) : edited && "draft";
    const link = h("a", { href: `#${edited && !game ? "edit" : "play"}/${packed}` }, title);
    const remove = () => {
      if ((game || edited) && !confirm(`Forget “${title}”, and your work on it?`)) return;
      forget(key);
      section.replaceWith(recent(most));
    };
    const cross = button("×", remove, { class: "quiet", "aria-label": `Forget ${title}` });
    return h("li", {}, link, h("span", { class: "faint" }, state), cross);
  });
  const rest = all.length > most && button("Show all", () => section.replaceWith(recent(Infinity)), { class: "quiet" });
  return items.length ? fill(section, h("h2", {}, "Go on with"), h("ul", {}, ...items), rest) : section;
}

/** @type {(view: HTMLElement, signal: AbortSignal, open: (source: Source, tab?: string) => unknown) => Promise<void>} */
export async function home(view, signal, open) {
  const placeholder = "A SudokuPad or f-puzzles link, 81 digits, or TOML";
  const text = h("textarea", { rows: 3, placeholder, spellcheck: "false", "aria-label": "A puzzle’s link or text" });
  const submit = () => (text.value.trim() ? open({ text: text.value }) : text.focus());
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || (text.value.includes("\n") && !event.ctrlKey)) return;
    event.preventDefault();
    submit();
  });
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) open({ file: picker.files[0] });
    picker.value = "";
  });
  const opener = h(
    "section",
    { class: "opener" },
    h("h1", {}, "Stuck on a sudoku?"),
    p("Paste it here and play on. deduce reads the rules, variants too, and helps only as much as you ask."),
    text,
    h("div", { id: "refusal", role: "alert" }),
    row(
      button("Open", submit, { class: "primary" }),
      button("Open a file", () => picker.click()),
      button("Write one", () => open({ text: BLANK }, "edit")),
      h("span", { class: "faint keys-only" }, "or drop a file anywhere"),
    ),
    picker,
  );
  const page = h("div", { class: "home" }, opener, recent());
  fill(view, page);

  const installed = await catalogue();
  if (!installed) return;
  const tiles = installed.examples.map(({ title, packed, svg }) => {
    const picture = drawn(h("div", { "aria-hidden": true }), svg);
    return h("li", {}, h("a", { href: `#play/${packed}` }, picture, title));
  });
  const examples = h("section", {}, h("h2", {}, "Or try one of these"), h("ul", { class: "tiles" }, ...tiles));
  page.append(
    examples,
    ordering(installed, signal, (text) => open({ text })),
  );
}
