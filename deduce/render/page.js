/** Brings a walkthrough to life, and returns a function that lets go of it. With `address`, each step has its own. */
export function mount(root, { address = false } = {}) {
  const mounted = new AbortController();
  const listen = (type, handler) => addEventListener(type, handler, { signal: mounted.signal });
  const byId = (id) => root.querySelector("#" + id);
  const stops = [...root.querySelectorAll("[data-over]")];
  const board = root.querySelector(".board");
  const last = stops.length - 1;
  let current = 0;

  function draw(layer, numbers) {
    const pieces = numbers.split(" ").filter(Boolean).flatMap((number) => [...byId("p" + number).children]);
    board.querySelector(layer).replaceChildren(...pieces.map((piece) => piece.cloneNode(true)));
  }

  function reveal(stop) {
    // On a narrow screen the board stays over the text, so the step must come to rest below it.
    const stage = byId("stage").getBoundingClientRect();
    const place = stop.getBoundingClientRect();
    const covered = stage.right > place.left + 1 ? stage.height : 0;
    if (current === 0) scrollTo(0, 0);
    else if (covered) scrollBy(0, place.top - covered - 6);
    else if (place.top < 0 || place.bottom > innerHeight - 40) scrollBy(0, place.top - Math.max(8, (innerHeight - place.height) / 3));
  }

  function show(index, scroll = true) {
    stops[current].removeAttribute("aria-current");
    current = Math.max(0, Math.min(last, index));
    const stop = stops[current];
    stop.setAttribute("aria-current", "step");
    draw(".under", stop.dataset.under);
    draw(".over", stop.dataset.over);
    board.classList.toggle("final", current === last);
    const known = stop.querySelector(".known")?.cloneNode(true);
    known?.removeAttribute("hidden");
    byId("known").replaceChildren(known ?? "");
    byId("where").textContent = current === 0 ? "Puzzle" : current === last ? "End" : `${current} of ${last - 1}`;
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", current === 0);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === last);
    if (scroll) reveal(stop);
  }

  function go(index, scroll = true) {
    show(index, scroll);
    if (!address) return;
    try {
      history.replaceState(null, "", "#" + stops[current].id);
    } catch {
      // A sandboxed frame has no history of its own.
    }
  }

  function followAddress() {
    const index = !address ? current : stops.findIndex((stop) => "#" + stop.id === location.hash);
    show(Math.max(0, index), index > 0);
  }

  const moves = { first: () => 0, back: () => current - 1, next: () => current + 1, last: () => last };
  const keys = { Home: "first", ArrowLeft: "back", k: "back", ArrowRight: "next", j: "next", End: "last" };
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => go(move()));
  listen("keydown", (event) => {
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!root.offsetParent || event.target.closest?.("textarea, select, input:not([type=checkbox]), [role=tab]")) return;
    event.preventDefault();
    go(moves[keys[event.key]]());
  });
  stops.forEach((stop, index) =>
    stop.addEventListener("click", (event) => {
      event.preventDefault();
      go(index, false);
    }),
  );
  byId("marks").addEventListener("change", (event) => board.classList.toggle("every-mark", event.target.checked));
  listen("hashchange", followAddress);
  listen("load", followAddress);

  let beforePrinting = 0;
  listen("beforeprint", () => {
    beforePrinting = current;
    show(0, false);
  });
  listen("afterprint", () => show(beforePrinting, false));

  // Tooltips name the clues only where the shapes themselves are in the picture.
  board.querySelector(".clues").replaceWith(...byId("clues").cloneNode(true).children);
  for (const control of root.querySelectorAll("nav, .key")) control.hidden = false;
  root.classList.add("live");
  followAddress();
  return () => mounted.abort();
}
