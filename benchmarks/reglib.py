"""Runs each technique alone on the positions of HoDoKu's regression library that are filed under it.

    python benchmarks/reglib.py CORPUS [--verify] [--misses]

CORPUS is a folder with hodoku-reglib.txt. A technique makes every step that it finds in the position, and is
then run again, until it finds none. No other technique helps. The table counts the case's eliminations and
placements that were made.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import deduce
from deduce.checker.replay import Replay
from deduce.core.registry import installed
from deduce.plugin import Deduction, Grave, Rectangle, State, Words
from deduce.solve.certificate import certificate
from deduce.solve.loop import Options, start

#: By the library's codes, the techniques that look for such a case. A sub-form goes with its code unless listed.
COVERED = {
    "0000 0002": "hidden-single",
    "0003": "naked-single",
    "0100": "pointing",
    "0101": "claiming",
    "0110 0200": "naked-pair",
    "0111 0201": "naked-triple",
    "0202": "naked-quad",
    "0210": "hidden-pair",
    "0211": "hidden-triple",
    "0212": "hidden-quad",
    "0300": "x-wing",
    "0301": "swordfish",
    "0302": "jellyfish",
    "0310 0320": "finned-x-wing",
    "0311 03111 0321 03211": "finned-swordfish",
    "0312 03121 0322 03221": "finned-jellyfish",
    "0400": "skyscraper",
    "0401 0404": "two-string-kite",
    "0402 0405": "empty-rectangle",
    "0403": "turbot-fish",
    "0500 0501": "simple-colouring",
    "0600 0607": "unique-rectangle-1",
    "0601 0604 0608": "unique-rectangle-2",
    "0602": "unique-rectangle-3",
    "0603": "unique-rectangle-4",
    "0606": "hidden-rectangle",
    "0610": "bug-plus-one",
    "0701": "x-chain",
    "0702": "xy-chain",
    "0703": "remote-pair",
    "0706 0707 0708": "aic",
    "0709 0710 0711": "grouped-aic",
    "0709-2 0710-3 0710-4 0711-3 0711-4 0903": "als-chain",
    "0800": "xy-wing",
    "0801": "xyz-wing",
    "0803": "w-wing",
    "0901": "als-xz",
    "0902": "als-xy-wing",
    "1101": "sue-de-coq",
}
TECHNIQUE_OF = {code: name for codes, name in COVERED.items() for code in codes.split()}


class Case(NamedTuple):
    line: int
    code: str
    givens: str
    #: Sets of candidates: placed while solving, and removed; then those that the step removes, and places.
    solved: int
    gone: int
    removed: int
    placed: int


def candidates(triples: str) -> int:
    return sum({1 << (int(r) - 1) * 81 + (int(c) - 1) * 9 + int(d) - 1 for d, r, c in triples.split()})


def cases(corpus: Path) -> Iterator[Case]:
    for number, line in enumerate((corpus / "hodoku-reglib.txt").read_text("latin-1").splitlines(), 1):
        if line.startswith(":"):
            _, code, _, grid, *sets = line.split(":")[:7]
            givens, solved = "", 0
            for before, mark in zip("." + grid, grid, strict=False):
                if before == "+":
                    solved |= 1 << len(givens) * 9 + int(mark) - 1
                givens += "" if mark == "+" else "." if before == "+" else mark
            yield Case(number, code, givens, solved, *map(candidates, sets))


def check(replay: Replay, state: State, step: Deduction) -> None:
    """Word a step and check its certificate. Raises if it does not hold."""
    step.say(Words(state.board, state.candidates, state.placed, step.removed, step.placed))
    replay.live = state.candidates
    unique = any(isinstance(citation, Rectangle | Grave) for citation in step.cites)
    labels = {"technique": "", "difficulty": step.difficulty, "what_if": False, "assumes_unique": unique}
    replay.take(labels | certificate(state.model, step))


def attempt(case: Case, name: str, verify: bool) -> tuple[int, int, bool]:
    """How many changes the case expects, how many the technique does not make, and whether it makes any step."""
    puzzle, find = deduce.load(case.givens), installed().techniques[name].find
    state, replay = start(puzzle, Options(time_limit=None, assume_unique=True)), Replay(puzzle)
    state.change(case.gone, case.solved)
    fired = any(isinstance(step, Deduction) for step in find(state))

    def lacking() -> int:
        return (case.removed & state.candidates | case.placed & ~state.placed).bit_count()

    wanted = lacking()
    while lacking():
        removed = placed = 0
        for step in find(state):
            if isinstance(step, Deduction) and (step.removed & ~removed or step.placed & ~placed):
                removed, placed = removed | step.removed, placed | step.placed
                if verify:
                    check(replay, state, step)
        if not removed | placed:
            break
        state.change(removed, placed)
    return wanted, lacking(), fired


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--verify", action="store_true", help="also check every step's certificate")
    parser.add_argument("--misses", action="store_true", help="list the cases that fall short")
    args = parser.parse_args()
    totals: dict[str, Counter[str]] = {name: Counter() for name in COVERED.values()}
    others, baits, taken = Counter(), 0, 0
    for case in cases(args.corpus):
        name = TECHNIQUE_OF.get(case.code) or TECHNIQUE_OF.get(case.code.split("-")[0])
        if name is None:
            others[case.code.split("-")[0]] += 1
            continue
        wanted, lacking, fired = attempt(case, name, args.verify)
        if case.code.endswith("-x"):
            baits, taken = baits + 1, taken + fired
            continue
        totals[name].update(cases=1, whole=not lacking, wanted=wanted, found=wanted - lacking)
        if lacking and args.misses:
            print(f"line {case.line}, {case.code}: {name} misses {lacking} of {wanted}")
    print("| Technique | Cases | Found whole | Eliminations | Found |\n| --- | --- | --- | --- | --- |")
    for name, total in [*totals.items(), ("All", sum(totals.values(), Counter()))]:
        share = total["found"] / total["wanted"]
        print(f"| {name} | {total['cases']} | {total['whole']} | {total['wanted']} | {share:.1%} |")
    print(f"\nCases where the technique must not fire: {baits}; it fired in {taken}.")
    print(f"Cases of other techniques: {others.total()}, with the codes {', '.join(sorted(others))}.")


if __name__ == "__main__":
    main()
