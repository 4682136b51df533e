/**
 * Brings a walkthrough to life, and returns a function that lets go of it.
 * @param {HTMLElement} root
 * @param {{address?: boolean}} [options] With `address`, the page's #fragment follows the step.
 */
export function mount(root, { address = false } = {}) {
  const one = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const ticked = (/** @type {string} */ selector) => one(selector).matches(":checked");
  const mounted = new AbortController();
  const until = { signal: mounted.signal };
  // The stops are the start, each step followed by its moments, and the end.
  const stops = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-over]"))];
  const steps = stops.filter((stop) => !stop.matches(".moment"));
  const stepOf = (/** @type {HTMLElement} */ stop) => /** @type {HTMLElement} */ (stop.closest("ol > li, section"));
  const pieces = [...one(".pieces defs").children].slice(1);
  const entries = [.../** @type {HTMLTemplateElement} */ (one("template")).content.children];
  const [board, view, panel, key] = [".board", ".view", ".panel", "#known"].map(one);
  const last = stops.length - 1;
  let current = 0;

  /** @type {(from: Element[], numbers?: string) => Element[]} */
  const copies = (from, numbers = "") =>
    (numbers.match(/\d+/g) ?? []).map((number) => /** @type {Element} */ (from[+number].cloneNode(true)));

  /** Scrolls the text to the current stop, clear of the board or the buttons where these lie over it. */
  function reveal() {
    const stop = stops[current];
    const [text, grid, buttons] = [one("article"), view, panel].map((part) => part.getBoundingClientRect());
    const below = grid.right > text.left + 1;
    const top = below ? grid.height + buttons.height + 8 : 8;
    const room = innerHeight - top - (!below && buttons.right > text.left + 1 ? buttons.height : 16);
    const fits = stepOf(stop).offsetHeight <= room;
    const place = (fits ? stepOf(stop) : (stop.closest(".inferences > li") ?? stop)).getBoundingClientRect();
    if (current === 0) scrollTo(0, 0);
    else if (below || (!fits && !panel.contains(key))) scrollBy(0, place.top - top);
    else if (place.top < top || place.bottom > top + room) scrollBy(0, place.top - top - Math.max(0, (room - place.height) / 3));
  }

  /** Scrolls a board that is larger than its frame to the step's conclusion. */
  function pan() {
    const mark = (board.querySelector(".placed, .removed, .fails") ?? board.querySelector(".lit"))?.getBoundingClientRect();
    const frame = view.getBoundingClientRect();
    if (mark) view.scrollBy(mark.x - frame.x + (mark.width - frame.width) / 2, mark.y - frame.y + (mark.height - frame.height) / 2);
  }

  function show(/** @type {number} */ index) {
    stepOf(stops[current]).removeAttribute("aria-current");
    stops[current].classList.remove("now");
    current = index;
    const stop = stops[current];
    const step = stepOf(stop);
    step.setAttribute("aria-current", "step");
    stop.classList.add("now");
    for (const layer of ["under", "over"]) {
      one(".board ." + layer).replaceChildren(...copies(pieces, stop.dataset[layer]).flatMap((piece) => [...piece.children]));
    }
    board.classList.toggle("final", current === last);
    key.replaceChildren(...copies(entries, stop.dataset.key));
    // A small screen has no room for the key beside the board, so there it follows the words.
    const small = getComputedStyle(one("#more")).display !== "none";
    (small ? (stop.closest(".inferences > li") ?? step) : panel).append(key);
    const part = stop === step ? "" : "." + (current - stops.indexOf(step));
    one("#where").textContent = current === 0 ? "Puzzle" : current === last ? "End" : `${steps.indexOf(step)}${part} of ${steps.length - 2}`;
    for (const id of ["#first", "#back"]) one(id).setAttribute("aria-disabled", String(current === 0));
    for (const id of ["#next", "#last"]) one(id).setAttribute("aria-disabled", String(current === last));
    pan();
  }

  function go(/** @type {number} */ index) {
    show(index);
    reveal();
    try {
      if (address) history.replaceState(null, "", "#" + stops[current].id);
    } catch {
      // A sandboxed frame has no history of its own.
    }
  }

  /** The next stop in a direction: a whole step, or else the next moment of one that has any. */
  function onward(/** @type {number} */ way, /** @type {boolean} */ whole) {
    const isMoment = (/** @type {number} */ index) => stops[index]?.matches(".moment");
    const skipped = (/** @type {number} */ index) => (whole ? isMoment(index) : !isMoment(index) && isMoment(index + 1));
    let index = current + way;
    while (skipped(index)) index += way;
    return Math.max(0, Math.min(last, index));
  }

  /** @type {Record<string, (whole: boolean) => number>} */
  const moves = { first: () => 0, back: (whole) => onward(-1, whole), next: (whole) => onward(1, whole), last: () => last };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", k: "back", K: "back", ArrowRight: "next", j: "next", J: "next", End: "last" };
  const move = (/** @type {string} */ name, /** @type {MouseEvent | KeyboardEvent} */ event) =>
    go(moves[name](event.shiftKey || !ticked("#slowly")));
  for (const name of Object.keys(moves)) one("#" + name).onclick = (event) => move(name, event);
  addEventListener("keydown", (event) => {
    const elsewhere = event.target instanceof Element && event.target.closest("textarea, select, input:not([type=checkbox]), [role=tab], dialog");
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey || elsewhere || !root.offsetParent) return;
    event.preventDefault();
    move(keys[event.key], event);
  }, until);
  one("article").onclick = (event) => {
    const target = /** @type {Element} */ (event.target);
    const link = target.closest("a")?.hash;
    const index = stops.findIndex((stop) => (link ? "#" + stop.id === link : stop === target.closest("[data-over]")));
    if (index < 0 || (!link && (index === 0 || !getSelection()?.isCollapsed))) return;
    event.preventDefault();
    go(index);
  };
  one("#more").onclick = () => one("#more").setAttribute("aria-expanded", String(panel.classList.toggle("open")));
  one(".options").onchange = () => {
    board.classList.toggle("every-mark", ticked("#marks"));
    view.classList.toggle("zoomed", ticked("#zoom"));
    pan();
  };

  let beforePrinting = 0;
  addEventListener("beforeprint", () => {
    beforePrinting = current;
    show(0);
  }, until);
  addEventListener("afterprint", () => show(beforePrinting), until);
  matchMedia("(orientation: portrait)").addEventListener("change", () => current && root.offsetParent && go(current), until);

  // Tooltips name the clues only where the shapes themselves are in the picture.
  one(".board .clues").replaceWith(...one("#clues").cloneNode(true).childNodes);
  panel.hidden = false;
  root.classList.add("live");
  show(0);
  if (address) {
    const follow = () => {
      show(Math.max(0, stops.findIndex((stop) => "#" + stop.id === location.hash)));
      if (current) reveal();
    };
    // The browser would put the page back where it was, or the step under the board.
    history.scrollRestoration = "manual";
    addEventListener("hashchange", follow, until);
    addEventListener("load", () => requestAnimationFrame(follow), until);
    follow();
  }
  return () => mounted.abort();
}
