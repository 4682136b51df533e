// What a player can ask for: a hint, a check, or the rating. Each press tells a little more, and no more.

/** @import {Child} from "./dom.js" */
/** @import {Game} from "./game.js" */
/** @import {Hint, Rating, Verdict} from "./replies.js" */
/** @import {Selection} from "./selection.js" */
import { button, caution, counted, fill, h, list, p, row } from "./dom.js";
import { ratingLine } from "./walkthrough.js";
import { longer, SECONDS, work } from "./work.js";

/** @type {Record<string, string>} */
const NO_HINT = {
  stuck: "deduce finds no step from here.",
  timeout: "Time ran out before a step was found.",
  contradiction: "This grid cannot be finished.",
  misread: "The next step would go against the setter’s solution, so deduce must have misread a rule.",
};
const MOST_MISTAKES = 5;

export class Help {
  /** @type {(() => void) | null} What the next press of Hint shows. */
  #more = null;
  /** @type {() => boolean} Whether what is on show is still about the grid as it stands. */
  #holds = () => true;
  #asking = "";
  #card = h("div", { class: "advice", "aria-live": "polite", tabindex: -1 });

  /**
   * @param {Game} game
   * @param {Selection} selection
   * @param {AbortSignal} signal
   * @param {(solved: boolean) => void} onSolved
   */
  constructor(game, selection, signal, onSolved) {
    this.game = game;
    this.selection = selection;
    this.board = selection.board;
    this.signal = signal;
    this.onSolved = onSolved;
    this.digits = `${game.digits}`;
    const asks = h(
      "div",
      { class: "asks", onmousedown: (event) => event.preventDefault() },
      button("Hint", () => this.hint(), { class: "primary", title: "Key: H" }),
      button("Check", () => this.check(), { title: "Key: K" }),
      button("How hard?", () => this.rate()),
    );
    this.element = h("section", { class: "help", "aria-label": "Help" }, this.#card, asks);
  }

  /** The grid has changed. A full one is checked, though where it is wrong is told only on request. */
  follow() {
    const digits = this.game.digits;
    if (!this.#holds()) this.#close();
    if (`${digits}` === this.digits) return;
    this.digits = `${digits}`;
    this.onSolved(false);
    if (digits.every(Boolean)) this.check();
  }

  /** With a rule unread there is often no step to find, so the first look is a short one. */
  async hint(seconds = this.game.puzzle.unread ? SECONDS / 4 : SECONDS) {
    if (this.#more) return this.#more();
    /** @type {Hint | Verdict | null} */
    const hint = await this.#ask("Looking for a hint", { ask: "hint", seconds });
    if (!hint) return;
    if ("mistakes" in hint) return this.#judge(hint, seconds);
    const again = hint.status === "timeout" && longer(seconds, (more) => (this.#close(), this.hint(more)));
    const instead = hint.status === "hint" ? [] : [again, button("Reveal a cell", () => this.#reveal())];
    if (hint.nudges.length && hint.steps.length) this.#nudge(hint, 0, instead);
    else this.#say("No hint", [p(NO_HINT[hint.status]), this.#doubt()], instead);
  }

  /** Where logic gives out, the solution can still give the player a digit of their choosing. */
  async #reveal() {
    const again = button("Reveal it", () => this.#reveal());
    const [cell, ...others] = [...this.selection.cells].filter((cell) => !this.game.digits[cell]);
    if (cell === undefined || others.length) return this.#say("Which cell?", [p("Select one empty cell.")], [again]);
    const reply = await this.#ask("Finding the solution", { ask: "solution" });
    if (reply?.solution.length) this.game.place([[cell, reply.solution[cell]]]);
    else if (reply) this.#say("Nothing to reveal", [p("deduce found no one solution."), this.#doubt()]);
  }

  async check(seconds = SECONDS) {
    const verdict = await this.#ask("Checking your grid", { ask: "mistakes", seconds });
    if (verdict) this.#judge(verdict, seconds);
  }

  async rate(seconds = SECONDS) {
    /** @type {Rating | null} */
    const rating = await this.#ask("Rating", { ask: "rate", seconds });
    const again = rating?.status === "timeout" && longer(seconds, (more) => this.rate(more));
    if (rating)
      this.#say("How hard?", [ratingLine(rating), rating.time && p(`Time: ${rating.time}.`), this.#doubt()], [again]);
  }

  /**
   * A reply about the digits as they stand when it comes, since the player may go on meanwhile.
   * @type {(label: string, request: object) => Promise<any>}
   */
  async #ask(label, request) {
    // A second press must not start the work afresh.
    if (this.#asking === label) return null;
    this.#asking = label;
    const position = this.game.position;
    const reply = await work(label, { ...request, ...position }, this.signal);
    if (this.#asking === label) this.#asking = "";
    return reply && `${position.digits}` !== `${this.game.digits}` ? this.#ask(label, request) : reply;
  }

  /** @type {(hint: Hint, index: number, instead?: Child[]) => void} */
  #nudge(hint, index, instead = []) {
    const nudge = hint.nudges[index];
    const more = () => (hint.nudges[index + 1] ? this.#nudge(hint, index + 1) : this.#step(hint, 0));
    const body = [nudge.lead && p(nudge.lead), list(nudge.bullets), ...hint.warnings.map((text) => caution(text))];
    this.#say(
      `Hint ${index + 1} of 3`,
      body,
      [button(index ? "Show the reasoning" : "Tell me more", more), ...instead],
      more,
    );
    this.board.show(nudge);
  }

  /** @type {(hint: Hint, index: number) => void} */
  #step(hint, index) {
    const [step, count] = [hint.steps[index], hint.steps.length];
    const onward = index + 1 < count ? () => this.#step(hint, index + 1) : null;
    const body = [
      ...step.lines.map((line, at) => p(!at && h("b", {}, `${step.heading}. `), line)),
      list(step.inferences),
      step.lesson && h("p", { class: "faint" }, step.lesson),
    ];
    const actions = [
      onward && button("Next step", onward),
      !onward && hint.placed.length > 0 && button("Write it in", () => this.game.place(hint.placed)),
      index + 3 < count && button("Last step", () => this.#step(hint, count - 1)),
      index > 0 && button("Back", () => this.#step(hint, index - 1)),
    ];
    this.#say(`Hint 3 of 3${count > 1 ? ` · step ${index + 1} of ${count}` : ""}`, body, actions, onward);
    this.board.show(step);
  }

  /** @type {(verdict: Verdict, seconds: number) => void} */
  #judge({ status, mistakes, bySetter }, seconds) {
    const doubt = !bySetter && this.#doubt();
    if (status === "solved") {
      this.onSolved(true);
      this.#say("Solved!", [p("Every digit is right."), doubt], [button("How hard was it?", () => this.rate())]);
      return this.board.element.classList.add("solved");
    }
    if (status === "right") this.#say("So far, so good", [p("Nothing in your grid is wrong."), doubt]);
    else if (status === "broken") this.#say("No solution", [p("The puzzle itself has no solution."), doubt]);
    else if (status === "wrong") {
      const show = () => this.#point(mistakes);
      this.#say("Something is wrong", [p("Your grid has a mistake in it.")], [button("Show me where", show)], show);
    } else {
      const text = "No clue is plainly broken, but time ran out before your grid was fully checked.";
      this.#say("Not sure", [p(text)], [longer(seconds, (more) => this.check(more))]);
    }
    this.#until(() => this.game.position);
  }

  /** @param {Verdict["mistakes"]} mistakes */
  #point(mistakes) {
    const [game, digits] = [this.game, this.game.digits];
    const wrong = mistakes.flatMap((mistake) => mistake.cells);
    const stands = () => wrong.some((cell) => digits[cell] && game.entries[cell].digit?.[0] === digits[cell]);
    const rewind = stands() && game.past.length > 0 && button("Undo back to before it", () => game.undo(stands));
    const texts = mistakes.slice(0, MOST_MISTAKES).map((mistake) => mistake.text);
    const rest = mistakes.length > MOST_MISTAKES && p("The rest are marked on the grid.");
    this.#say(counted(mistakes.length, "mistake"), [texts[1] ? list(texts) : p(texts[0]), rest], [rewind]);
    this.#until(() => game.position);
    this.board.show({ wrong });
  }

  #doubt() {
    return (
      this.game.puzzle.unread > 0 && h("p", { class: "faint" }, "deduce goes only by the rules that it could read.")
    );
  }

  /**
   * Show a card. It stays while marks are made, and goes when a digit changes.
   * @type {(title: string, body: Child[], actions?: Child[], more?: (() => void) | null) => void}
   */
  #say(title, body, actions = [], more = null) {
    const hadFocus = this.#card.contains(document.activeElement);
    const close = button("×", () => this.#close(), { class: "close", "aria-label": "Close the help" });
    fill(this.#card, h("h2", {}, title), h("div", { class: "told" }, ...body), row(...actions), close);
    if (hadFocus) this.#card.querySelector("button")?.focus({ preventScroll: true });
    this.#more = more;
    this.#until(() => this.game.digits);
    this.board.show();
  }

  #close() {
    if (this.#card.contains(document.activeElement)) this.board.picture.focus({ preventScroll: true });
    fill(this.#card);
    this.#more = null;
    this.board.show();
    this.board.element.classList.remove("solved");
  }

  /** @param {() => unknown} changes */
  #until(changes) {
    const was = JSON.stringify(changes());
    this.#holds = () => JSON.stringify(changes()) === was;
  }
}
