// Writing in the selected cells, by buttons and by keys.

/** @import {Game, Mode} from "./game.js" */
/** @import {Selection} from "./selection.js" */
import { button, h, isTyping, range, set, svg } from "./dom.js";
import { MODES } from "./game.js";
import { COLOURS } from "./ink.js";

const ICONS = {
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  undo: "M8 5 3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  redo: "m16 5 5 5-5 5M21 10H10a5 5 0 0 0 0 10h3",
  several: "M3 3h9v9h9v9H3zM3 12h9v9M18 3v6M15 6h6",
};
/** The keys for each mode, and for the digits from 10 up. In a grid that has a 12, C writes that. */
const [MODE_KEYS, HIGH_KEYS] = ["zxcv", "abcdefg"];

/** @type {(path: string) => SVGElement} */
const icon = (d) => svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));

/**
 * The mode that Shift and Ctrl stand for, while they are held.
 * @type {(event: KeyboardEvent) => Mode | null}
 */
function heldMode(event) {
  // Windows hides Shift on the number pad, and sends the key's other meaning.
  const isHidden = /^Numpad\d/.test(event.code) && event.key.length > 1 && event.getModifierState("NumLock");
  const [shift, control] = [event.shiftKey || isHidden, event.ctrlKey || event.metaKey];
  return control ? (shift ? "colour" : "centre") : shift ? "corner" : null;
}

/**
 * The digit of a key, or 0. It goes by the key's place, since Shift makes another character of it.
 * @type {(event: KeyboardEvent, size: number) => number}
 */
export function digitOf({ key, code, ctrlKey, metaKey }, size) {
  const high = ctrlKey || metaKey ? -1 : [...HIGH_KEYS].indexOf(key.toLowerCase());
  return high >= 0 && high + 10 <= size ? high + 10 : Number(/^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1] ?? 0);
}

/**
 * @param {Game} game
 * @param {Selection} selection
 * @param {AbortSignal} signal
 */
export function keypad(game, selection, signal) {
  const size = game.puzzle.size;
  /** @type {{chosen: Mode, held: Mode | null}} */
  const modes = { chosen: "digit", held: null };
  const mode = () => modes.held ?? modes.chosen;

  /** @param {number} value */
  function write(value) {
    if (value <= (mode() === "colour" ? COLOURS.length : size)) game.toggle([...selection.cells], mode(), value);
  }
  const erase = () => game.erase([...selection.cells], mode());

  function toggleSeveral() {
    selection.several = !selection.several;
    set(several, { "aria-pressed": selection.several });
  }

  /** @param {Partial<typeof modes>} change */
  function shift(change) {
    Object.assign(modes, change);
    const colouring = mode() === "colour";
    element.dataset.mode = mode();
    switches.forEach((each, index) => set(each, { "aria-pressed": MODES[index] === mode() }));
    digits.forEach((each, index) => {
      const disabled = index >= (colouring ? COLOURS.length : size);
      set(each, { disabled, "aria-label": (colouring && COLOURS[index]?.name) || `${index + 1}` });
    });
  }

  const digits = range(Math.max(size, COLOURS.length)).map((index) => {
    const title = index > 8 && `Key: ${HIGH_KEYS[index - 9].toUpperCase()}`;
    const key = button(h("span", {}, `${index + 1}`), () => write(index + 1), { title });
    key.style.setProperty("--paint", COLOURS[index]?.paint ?? "none");
    return key;
  });
  const switches = MODES.map((chosen, index) => {
    const title = `Key: ${MODE_KEYS[index].toUpperCase()}`;
    return button(chosen[0].toUpperCase() + chosen.slice(1), () => shift({ chosen }), { title });
  });
  /** @type {(name: keyof typeof ICONS, label: string, action: () => unknown) => HTMLElement} */
  const tool = (name, label, action) => button(icon(ICONS[name]), action, { "aria-label": label, title: label });
  const several = set(tool("several", "Select several", toggleSeveral), { "aria-pressed": false });
  const tools = [tool("undo", "Undo", () => game.undo()), tool("redo", "Redo", () => game.redo()), several];
  const element = h(
    "section",
    // A click here leaves the focus on the grid, where the keys go on working.
    { class: size > 9 ? "pad wide" : "pad", "aria-label": "Keypad", onmousedown: (event) => event.preventDefault() },
    h("div", { class: "digits" }, ...digits),
    h("div", { class: "modes", role: "group", "aria-label": "What to write" }, ...switches),
    h("div", { class: "tools" }, ...tools, tool("erase", "Erase", erase)),
  );

  /** @param {KeyboardEvent} event */
  function press(event) {
    const [key, control] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    const digit = digitOf(event, size);
    const isOnControl = event.target instanceof Element && event.target.closest("button, a, summary");
    if (event.target instanceof Element && event.target.matches(".rules:focus-visible, .told:focus-visible"))
      return false;
    if (digit) write(digit);
    else if (key === "backspace" || key === "delete") erase();
    else if (control && (key === "y" || (key === "z" && event.shiftKey))) game.redo();
    else if (control && key === "z") game.undo();
    else if (control) return selection.press(event);
    else if (key === " " && !isOnControl) shift({ chosen: MODES[(MODES.indexOf(modes.chosen) + 1) % MODES.length] });
    else if (key.length === 1 && MODE_KEYS.includes(key)) shift({ chosen: MODES[MODE_KEYS.indexOf(key)] });
    else if (key === "m") toggleSeveral();
    else return selection.press(event);
    return true;
  }

  /** @param {KeyboardEvent} event */
  function listen(event) {
    if (isTyping(event) || event.altKey) return;
    if (heldMode(event) !== modes.held) shift({ held: heldMode(event) });
    if (event.type === "keydown" && press(event)) event.preventDefault();
  }
  addEventListener("keydown", listen, { signal });
  addEventListener("keyup", listen, { signal });
  addEventListener("blur", () => shift({ held: null }), { signal });
  shift({});
  return element;
}
