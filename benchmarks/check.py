"""Times `deduce.check` on a corpus file, and holds each answer against the solution recorded there.

python benchmarks/check.py CORPUS_FOLDER variants.jsonl [--every N] [--time-limit SECONDS]
"""

import argparse
import json
import re
import time
from pathlib import Path

import deduce


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("file")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth line")
    parser.add_argument("--time-limit", type=float, default=60)
    args = parser.parse_args()
    times, unknown, wrong, refused = [], 0, 0, 0
    for number, line in list(enumerate((args.folder / args.file).read_text().splitlines(), 1))[:: args.every]:
        entry = json.loads(line)
        try:
            puzzle = deduce.load(entry.get("puzzle") or entry["input"])
        except deduce.PuzzleError:
            refused += 1
            continue
        began = time.process_time()
        result = deduce.check(puzzle, time_limit=args.time_limit)
        times.append(time.process_time() - began)
        agrees = result.solutions == 1 and matches(result.grids[0], entry.get("solution"))
        unknown += result.solutions is None
        wrong += result.solutions is not None and not agrees
        if not agrees or times[-1] > 2:
            types = " ".join(sorted({rule.type for rule in puzzle.rules}))
            print(f"line {number}: solutions {result.solutions}, {times[-1]:.1f} s, size {puzzle.grid.size}, {types}")
    times.sort()
    print(f"{len(times)} checked, {refused} not read, {unknown} unknown, {wrong} at odds with the corpus")
    print(
        f"CPU seconds: median {times[len(times) // 2]:.3f}, 90% {times[len(times) * 9 // 10]:.3f}, sum {sum(times):.1f}"
    )


def matches(grid, solution):
    found = "".join(str(digit) for row in grid for digit in row)
    return not solution or found == re.sub(r"\D", "", str(solution))


if __name__ == "__main__":
    main()
