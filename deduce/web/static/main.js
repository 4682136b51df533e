// Opens puzzles, and shows the view that the address names: "#play/…" holds the view and the whole puzzle.

/** @import {Puzzle} from "./replies.js" */
import { button, caution, fill, find, h, isTyping, p, set } from "./dom.js";
import { editor } from "./editor.js";
import { home } from "./home.js";
import { play } from "./play.js";
import { reading } from "./reading.js";
import { share } from "./share.js";
import { shelve } from "./shelf.js";
import { walkthrough } from "./walkthrough.js";
import { attempt, complain } from "./work.js";

/** @typedef {{text: string} | {file: File} | {puzzle: string}} Source */

const VIEWS = new Map([
  ["play", { label: "Play", show: play }],
  ["rules", { label: "Rules", show: reading }],
  ["walkthrough", { label: "Walkthrough", show: walkthrough }],
  ["edit", { label: "Edit", show: editor }],
]);
/** More than any puzzle may have, so that the engine refuses a longer one in its own words. */
const MOST_READ = 1_100_000;
const view = find("#view");
/** @type {Puzzle | null} */
let puzzle = null;
let leaving = new AbortController();

/** @param {Source} source */
async function read(source) {
  if (!("file" in source)) {
    const cut = "text" in source ? { text: source.text.slice(0, MOST_READ) } : source;
    return attempt("Reading the puzzle", { ask: "read", ...cut }, leaving.signal);
  }
  const bytes = await source.file
    .slice(0, MOST_READ)
    .arrayBuffer()
    .catch(() => null);
  if (!bytes) return { error: `${source.file.name} cannot be read. Is it a folder?` };
  const file = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return attempt("Reading the puzzle", { ask: "read", file, name: source.file.name }, leaving.signal);
}

/** @param {{error: string, address?: string}} reply */
function refuse({ error, address }) {
  if (!find("#refusal")) return complain(address ? `${error} ${address}` : error);
  const link = address && p(h("a", { href: address, target: "_blank", rel: "noreferrer" }, address));
  fill(find("#refusal"), caution(p(error), link));
}

/** @type {(source: Source, tab?: string) => Promise<void>} */
async function open(source, tab) {
  const reply = await read(source);
  if (!reply) return;
  if (reply.error) return refuse(reply);
  puzzle = reply;
  location.hash = `${tab ?? "play"}/${reply.packed}`;
}

/** @param {string} current */
function drawTabs(current) {
  document.title = puzzle && current ? `${puzzle.title} · deduce` : "deduce";
  const shown = current ? puzzle : null;
  if (!shown) return void fill(find("#tabs"));
  const links = [...VIEWS].map(([name, { label }]) => {
    const badge = name === "rules" && shown.unread && h("b", { class: "badge", title: "Not read" }, `${shown.unread}`);
    return h(
      "a",
      { href: `#${name}/${shown.packed}`, "aria-current": name === current ? "page" : undefined },
      label,
      badge,
    );
  });
  fill(
    find("#tabs"),
    ...links,
    button("Share", () => share(shown), { class: "quiet" }),
  );
}

/** @param {Puzzle} edited */
function adopt(edited) {
  puzzle = edited;
  history.replaceState(null, "", `#edit/${edited.packed}`);
  drawTabs("edit");
}

/** @param {Event} [change] */
async function route(change) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name, packed] = location.hash.slice(1).split("/");
  const wanted = VIEWS.get(name);
  for (const gone of document.querySelectorAll("dialog, .trouble")) gone.remove();
  const reply = wanted && packed && (packed === puzzle?.packed ? puzzle : await read({ puzzle: packed }));
  if (signal.aborted) return;
  const isOpen = wanted && reply && !reply.error;
  set(view, { "data-view": isOpen ? name : "home" });
  scrollTo(0, 0);
  if (isOpen) shelve((puzzle = reply));
  drawTabs(isOpen ? name : "");
  if (isOpen) wanted.show(view, reply, signal, adopt);
  else home(view, signal, open);
  if (reply?.error) refuse(reply);
  if (change) view.focus({ preventScroll: true });
}

addEventListener("hashchange", route);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open({ file });
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && view.dataset.view === "home" && !isTyping(event)) open({ text });
});
route();
