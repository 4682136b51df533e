// The dialog that gives a puzzle away: as a link to this app or to another site, or as a file.

/** @import {Puzzle} from "./replies.js" */
import { button, caution, dialog, field, fill, h, row } from "./dom.js";
import { work } from "./work.js";

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {Puzzle} puzzle */
export function share({ packed, title, toml }) {
  const closed = new AbortController();
  const [link, notes] = [h("input", { readonly: true }), h("div", { role: "status" })];
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);

  /** @type {(address: string, warnings: string[]) => Promise<void>} */
  async function offer(address, warnings) {
    link.value = address;
    link.select();
    const copying = navigator.clipboard?.writeText(address) ?? Promise.reject();
    const outcome = await copying.then(() => "Copied.").catch(() => "Copy the link from the box.");
    fill(notes, h("p", {}, h("b", {}, outcome)), ...warnings.map((warning) => caution(warning)));
  }

  const here = new URL(`#play/${packed}`, location.href).href;
  const local =
    "This address opens only where “deduce serve” runs, or pasted into deduce. A SudokuPad link opens anywhere.";
  /** @param {string} to */
  const convert = (to) => work("Converting", { ask: "convert", puzzle: packed, to }, closed.signal);
  /** @param {string} site */
  const linkTo = (site) => convert(site).then((made) => made && offer(made.text, made.warnings));
  link.value = here;
  const box = dialog(
    "Share",
    h("p", { class: "faint" }, "A link holds the whole puzzle, and none of your progress."),
    row(
      button("Copy a link", () => offer(here, isLocal ? [local] : []), { class: "primary" }),
      button("For SudokuPad", () => linkTo("sudokupad")),
      button("For f-puzzles", () => linkTo("fpuzzles")),
    ),
    field("Link", link),
    notes,
    row(
      button("Save as TOML", () => download(`${title}.toml`, toml)),
      button("Save the picture", () => convert("svg").then((made) => made && download(`${title}.svg`, made.text))),
    ),
  );
  box.addEventListener("close", () => closed.abort());
}
