"""Counts the words of walkthroughs, checks that each is still a proof, and times the shortening.

    python benchmarks/words.py [FOLDER]                   the founding puzzles, or any folder of TOML files
    python benchmarks/words.py FILE.jsonl --every 10      a sample of a corpus

A word is whatever stands between spaces, so "r1c1 = 5" is three. Everything that `deduce explain` prints is
counted, from the title to the rating, apart from the lines of its grids.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import process_time

import deduce
from deduce.render.layout import lay_out
from deduce.render.saved import to_json
from deduce.render.text import Text
from deduce.walkthrough import Walkthrough

FOUNDING = Path(__file__).parent.parent / "tests" / "data" / "founding"


def words(text: str) -> int:
    return sum(len(line.split()) for line in text.splitlines() if not line.startswith(("    +-", "    | ")))


def puzzles(source: Path, every: int) -> Iterator[tuple[str, str, deduce.Puzzle]]:
    """Each puzzle with its family and its name."""
    if source.is_dir():
        for file in sorted(source.glob("*.toml"))[::every]:
            yield file.stem.split("-")[0], file.stem, deduce.load(file)
    else:
        for number, line in list(enumerate(source.read_text().splitlines(), 1))[::every]:
            entry = json.loads(line)
            yield source.stem, f"line {number}", deduce.load(entry.get("input") or entry["puzzle"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", nargs="?", type=Path, default=FOUNDING)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--time-limit", type=float, default=20, metavar="SECONDS")
    args = parser.parse_args()
    counts: dict[str, list[tuple[int, int]]] = {}
    print(f"{'puzzle':22}{'status':14}{'steps':>6}{'told':>6}{'words':>7}{'full':>7}{'solve s':>9}{'shorten s':>11}")
    for family, name, puzzle in puzzles(args.source, args.every):
        began = process_time()
        trace = deduce.explain(puzzle, time_limit=args.time_limit)
        solved = process_time()
        walkthrough = Walkthrough(trace)
        text = lay_out(walkthrough, Text())
        times = f"{solved - began:9.2f}{process_time() - solved:11.2f}"
        short, full = words(text), words(trace.render(full=True))
        verdict = deduce.verify(to_json(walkthrough.proof()))
        steps = f"{len(trace.steps):6}{len(walkthrough.passages):6}"
        print(f"{name:22}{trace.status:14}{steps}{short:7}{full:7}{times}{'' if verdict else f'  {verdict.message}'}")
        counts.setdefault(family, []).append((short, full))
    for family, pairs in counts.items():
        shorts, fulls = zip(*pairs, strict=True)
        print(f"{family}: median {median(shorts):.0f}, most {max(shorts)}; median with --full {median(fulls):.0f}")


if __name__ == "__main__":
    main()
