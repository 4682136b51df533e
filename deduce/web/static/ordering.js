// The form that makes a puzzle to order.

/** @import {Catalogue} from "./replies.js" */
import { button, caution, choice, field, fill, h, p, range, row } from "./dom.js";
import { shelved } from "./shelf.js";
import { attempt, longer, SECONDS } from "./work.js";

/** The rules that are on show before any is added. */
const USUAL = ["killer-cage", "thermometer", "arrow", "kropki", "xv", "renban", "whispers"];

/** @type {(installed: Catalogue, signal: AbortSignal, open: (text: string) => unknown) => HTMLElement} */
export function ordering({ rules, bands, techniques, examples }, signal, open) {
  const size = choice(range(13).map((n) => [`${n + 4}`, `${n + 4} × ${n + 4}`]));
  size.value = "9";
  const band = choice([["", "any"], ...bands.map((name) => [name])]);
  const needs = choice([["", "any"], ...techniques.map((name) => [name])]);
  const others = choice([["", "more…"], ...rules.flatMap(({ type }) => (USUAL.includes(type) ? [] : [[type]]))]);
  const models = new Map([...shelved(), ...examples].map(({ packed = "", title = "" }) => [packed, title]));
  const like = choice([["", "none"], ...models]);
  like.addEventListener("change", () => (size.disabled = like.value !== ""));
  const outcome = h("div", { role: "status" });

  /** @type {(name: string, checked?: boolean) => HTMLElement} */
  function chip(name, checked = false) {
    const title = rules.find(({ type }) => type === name)?.summary;
    return h("label", { class: "chip", title }, h("input", { type: "checkbox", value: name, checked }), name);
  }
  const chips = h("fieldset", { class: "row" }, h("legend", {}, "Rules"), ...USUAL.map((name) => chip(name)), others);
  others.setAttribute("aria-label", "Another rule");
  others.addEventListener("change", () => {
    const name = others.value;
    if (name && ![...chips.querySelectorAll("input")].some((box) => box.value === name))
      others.before(chip(name, true));
    others.value = "";
  });

  /** @param {number} seconds */
  async function make(seconds) {
    const chosen = [...chips.querySelectorAll("input")].flatMap((box) => (box.checked ? box.value : []));
    const order = { size: Number(size.value), rules: chosen, band: band.value, needs: needs.value };
    fill(outcome);
    const made = await attempt(
      "Making a puzzle",
      { ask: "generate", ...order, puzzle: like.value || undefined, seconds },
      signal,
    );
    if (made?.error) fill(outcome, caution(made.error));
    else if (made?.unmet) {
      const nearest = made.toml && button("Play the nearest", () => open(made.toml));
      fill(outcome, caution(p(made.unmet), row(nearest, longer(seconds, make))));
    } else if (made) open(made.toml);
  }

  return h(
    "section",
    { class: "order" },
    h("h2", {}, "Or have one made to order"),
    chips,
    row(
      field("Size", size),
      field("Difficulty", band),
      field("Hardest step", needs),
      field("With the rules of", like),
      button("Make a puzzle", () => make(SECONDS * 4), { class: "primary" }),
    ),
    outcome,
  );
}
